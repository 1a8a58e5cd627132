package dryrun

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// reader answers from a snapshot the few reads that a pass makes through a client.Reader.
type reader struct {
	cluster *snapshot.Snapshot
	service parts.Service
}

// Get reads a namespace's metadata. The only other read asks whether a CRD is being deleted, and finds that it is not.
func (r reader) Get(ctx context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	if into.GetObjectKind().GroupVersionKind().Kind != "Namespace" {
		return nil
	}
	into.SetName(key.Name)
	namespace, err := r.cluster.Get(ctx, snapshot.Namespaces, "", key.Name)
	if err != nil {
		return client.IgnoreNotFound(err) // Helm and Argo CD make a missing one.
	}
	into.SetLabels(namespace.GetLabels())
	into.SetAnnotations(namespace.GetAnnotations())
	into.SetDeletionTimestamp(namespace.GetDeletionTimestamp())
	return nil
}

// List reads the objects of one of the service's kinds. Those that the user may not see are left out.
func (r reader) List(ctx context.Context, into client.ObjectList, options ...client.ListOption) error {
	list, untyped := into.(*unstructured.UnstructuredList)
	index := slices.IndexFunc(r.service.Kinds, func(kind *parts.Kind) bool { return untyped && kind.Name+"List" == list.GetKind() })
	if index < 0 {
		return fmt.Errorf("a dry run cannot list %s", into.GetObjectKind().GroupVersionKind())
	}
	asked := (&client.ListOptions{}).ApplyOptions(options)
	items, err := r.cluster.List(ctx, snapshot.Resource(r.service.Name, r.service.Kinds[index].Plural), asked.Namespace)
	if apierrors.IsForbidden(err) && asked.Namespace == metav1.NamespaceAll {
		return nil
	}
	for _, item := range items {
		switch {
		case asked.FieldSelector != nil && !asked.FieldSelector.Matches(fields.Set{"metadata.name": item.GetName()}):
		case asked.UnsafeDisableDeepCopy != nil:
			list.Items = append(list.Items, item)
		default:
			list.Items = append(list.Items, *item.DeepCopy())
		}
	}
	return err
}

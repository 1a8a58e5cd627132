// Package readonly makes a Kubernetes dynamic client of anything that can get and list objects.
package readonly

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
)

// Source holds objects. An empty namespace stands for all, or for none.
type Source interface {
	Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (*unstructured.Unstructured, error)
	List(ctx context.Context, resource schema.GroupVersionResource, namespace string) ([]unstructured.Unstructured, error)
}

// Client returns a client that has only Get and List. A list is one page, and selects by labels and by name.
func Client(source Source) dynamic.Interface { return client{source} }

type client struct{ source Source }

func (c client) Resource(resource schema.GroupVersionResource) dynamic.NamespaceableResourceInterface {
	return objects{source: c.source, resource: resource}
}

type objects struct {
	// ResourceInterface is nil, so that a write or a watch is a fault that no test can miss.
	dynamic.ResourceInterface
	source    Source
	resource  schema.GroupVersionResource
	namespace string
}

func (o objects) Namespace(namespace string) dynamic.ResourceInterface {
	o.namespace = namespace
	return o
}

func (o objects) Get(ctx context.Context, name string, _ metav1.GetOptions, _ ...string) (*unstructured.Unstructured, error) {
	object, err := o.source.Get(ctx, o.resource, o.namespace, name)
	return object.DeepCopy(), err
}

func (o objects) List(ctx context.Context, options metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	byLabels, err := labels.Parse(options.LabelSelector)
	if err != nil {
		return nil, err
	}
	items, err := o.named(ctx, options.FieldSelector)
	if err != nil {
		return nil, err
	}
	list := &unstructured.UnstructuredList{}
	for _, item := range items {
		if byLabels.Matches(labels.Set(item.GetLabels())) {
			list.Items = append(list.Items, *item.DeepCopy())
		}
	}
	return list, nil
}

// named gets an object that a selector names, so that no more is read than was asked for.
func (o objects) named(ctx context.Context, selector string) ([]unstructured.Unstructured, error) {
	byFields, err := fields.ParseSelector(selector)
	if err != nil {
		return nil, err
	}
	name, exact := byFields.RequiresExactMatch("metadata.name")
	if !exact {
		return o.source.List(ctx, o.resource, o.namespace)
	}
	switch object, err := o.source.Get(ctx, o.resource, o.namespace, name); {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return []unstructured.Unstructured{*object}, nil
	}
}

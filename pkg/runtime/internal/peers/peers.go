// Package peers finds the other objects of a service that have to do with an object's resource.
package peers

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Peers looks around one object.
type Peers struct {
	request.Parser
	// Live asks the API server. Cache holds only what this instance watches, packed.
	Live, Cache client.Reader
	Listings    *Listings
	// Self is the object, and Lookup follows references for it.
	Self   *unstructured.Unstructured
	Lookup refs.Lookup
}

func (p Peers) newList(kind *parts.Kind) *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(schema.GroupVersionKind{Group: p.Service.Group(), Version: "v1alpha1", Kind: kind.Name + "List"})
	return list
}

// Cached returns a namespace's objects of the kind; those of every namespace if it is empty.
// They are the cache's own copies, which are packed and must not be changed.
func (p Peers) Cached(ctx context.Context, namespace string) []unstructured.Unstructured {
	list := p.newList(p.Kind)
	if err := p.Cache.List(ctx, list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil // The namespace is not one that this instance watches.
	}
	return list.Items
}

// everyShare is Cached with the objects that --watch-selectors leaves to other instances.
func (p Peers) everyShare(ctx context.Context, namespace string) ([]unstructured.Unstructured, error) {
	if p.Options.WatchSelector == nil {
		return p.Cached(ctx, namespace), nil
	}
	namespaces := []string{namespace}
	if namespace == "" && len(p.Options.WatchNamespaces) > 0 {
		namespaces = p.Options.WatchNamespaces
	}
	var all []unstructured.Unstructured
	for _, namespace := range namespaces {
		list := p.newList(p.Kind)
		if err := p.Live.List(ctx, list, client.InNamespace(namespace)); err != nil {
			return nil, err
		}
		all = append(all, list.Items...)
	}
	return all, nil
}

// Leaving returns the namespace's objects of the kind that are being deleted, with the ids and names
// by which a cycle may hold them without a reference. There are none in a kind that has no cycles.
func (p Peers) Leaving(ctx context.Context) (leaving []refs.Key, values []string, err error) {
	if !slices.ContainsFunc(p.Kind.Updates, func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Drain == parts.DrainCycles
	}) {
		return nil, nil, nil
	}
	objects, err := p.everyShare(ctx, p.Self.GetNamespace())
	for _, cached := range objects {
		if cached.GetDeletionTimestamp() == nil {
			continue
		}
		peer := packed.Unpack(&cached)
		leaving = append(leaving, p.keyOf(peer))
		if rec, err := record.Read(peer, p.Kind); err == nil {
			values = slices.AppendSeq(values, maps.Values(rec.Identity))
		}
		expanded := substitution.Applied(p.Kind, tree.Of(peer))
		for _, field := range p.Kind.Fields {
			if value := expanded.Get(field.Path); field.Required && field.Immutable && value.IsString() {
				values = append(values, value.Text())
			}
		}
	}
	return leaving, values, outcome.KubernetesError("listing the objects that are being deleted with this one", err)
}

func (p Peers) keyOf(object *unstructured.Unstructured) refs.Key {
	return refs.Key{Service: p.Service.Name, Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName()}
}

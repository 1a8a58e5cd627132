package refs

import (
	"cmp"
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/lazywatch"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Watcher reads targets. It starts to watch a kind when something first refers to it, so a
// controller needs no other service's CRDs to start, and --watch-selectors hides no target.
type Watcher struct {
	client     dynamic.Interface
	namespaces []string
	changed    func(Key)
	watches    lazywatch.Set[Key, *targetCache]
}

type targetCache = lazywatch.Cache[unstructured.Unstructured]

// NewWatcher returns a watcher of the given namespaces, or of all if there are none.
// It calls changed when something that a reference may depend on has changed.
func NewWatcher(client dynamic.Interface, namespaces []string, changed func(Key)) *Watcher {
	return &Watcher{client: client, namespaces: namespaces, changed: changed}
}

// Start lets watches run until ctx ends.
func (w *Watcher) Start(ctx context.Context) error {
	w.watches.Run(ctx)
	return nil
}

// Lookup implements Lookup. Until a watch has caught up, it asks the API server.
func (w *Watcher) Lookup(ctx context.Context, key Key, plural string) Target {
	resource := w.client.Resource(Resource(key.Service, plural))
	if cache := w.cache(key, resource); cache != nil && cache.Synced() {
		return Target{Object: view(cache.Get(key.Namespace, key.Name)), Watched: true}
	}
	object, err := resource.Namespace(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return Target{Err: client.IgnoreNotFound(err)}
	}
	return Target{Object: tree.Of(object)}
}

// Resource returns where the API server keeps a service's kind.
func Resource(service, plural string) schema.GroupVersionResource {
	group := parts.Service{Name: service}.Group()
	return schema.GroupVersionResource{Group: group, Version: "v1alpha1", Resource: plural}
}

// cache returns the watch that covers key; nil if there can be none.
func (w *Watcher) cache(key Key, resource dynamic.NamespaceableResourceInterface) *targetCache {
	scope := Key{Service: key.Service, Kind: key.Kind}
	if len(w.namespaces) > 0 {
		if !slices.Contains(w.namespaces, key.Namespace) {
			return nil
		}
		scope.Namespace = key.Namespace
	}
	return w.watches.Use(scope, func() *targetCache {
		return lazywatch.NewCache(lazywatch.Source[unstructured.Unstructured]{
			What:    "the kind " + scope.Service + "/" + scope.Kind + ", which objects refer to",
			Objects: resource.Namespace(scope.Namespace),
			Paged:   true,
			Keep: func(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
				_, err := packed.Pack(object) // It packs in place.
				return object, err
			},
			Changed: func(before, after *unstructured.Unstructured) { w.notify(scope, before, after) },
		})
	})
}

func (w *Watcher) notify(scope Key, before, after *unstructured.Unstructured) {
	if before == nil || after == nil || matters(view(before), view(after)) {
		object := cmp.Or(after, before)
		w.changed(Key{Service: scope.Service, Kind: scope.Kind, Namespace: object.GetNamespace(), Name: object.GetName()})
	}
}

// matters leaves out the changes that retries make, or objects in a cycle would wake each other for ever.
func matters(before, after tree.Value) bool {
	values := func(object tree.Value) tree.Value {
		return object.WithField("metadata", tree.Value{}).Without("status.conditions").Without("status.ownership")
	}
	a, b := summarize(before), summarize(after)
	a.waiting, b.waiting = a.waiting && a.usable, b.waiting && b.usable
	early := record.EarlyFields(after)
	return a != b || SelectorOf(before) != SelectorOf(after) || !slices.Equal(record.EarlyFields(before), early) ||
		(b.usable || b.ready || len(early) > 0) && !values(before).Equal(values(after))
}

func view(object *unstructured.Unstructured) tree.Value {
	if object == nil {
		return tree.Value{}
	}
	return tree.Of(packed.Unpack(object))
}

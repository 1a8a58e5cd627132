package refs

import (
	"context"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Watcher reads targets. It starts to watch a kind when something first refers to it, so a
// controller needs no other service's CRDs to start, and --watch-selectors hides no target.
type Watcher struct {
	client     dynamic.Interface
	namespaces []string
	changed    func(Key)

	mutex     sync.Mutex
	lifetime  context.Context
	informers map[Key]toolscache.SharedIndexInformer
}

// NewWatcher returns a watcher of the given namespaces, or of all if there are none.
// It calls changed when something that a reference may depend on has changed.
func NewWatcher(client dynamic.Interface, namespaces []string, changed func(Key)) *Watcher {
	return &Watcher{client: client, namespaces: namespaces, changed: changed, informers: map[Key]toolscache.SharedIndexInformer{}}
}

// Start lets watches run until ctx ends.
func (w *Watcher) Start(ctx context.Context) error {
	w.mutex.Lock()
	w.lifetime = ctx
	w.mutex.Unlock()
	<-ctx.Done()
	return nil
}

// Lookup implements Lookup. Until a watch has caught up, it asks the API server.
func (w *Watcher) Lookup(ctx context.Context, key Key, plural string) Target {
	resource := w.client.Resource(schema.GroupVersionResource{Group: parts.Service{Name: key.Service}.Group(), Version: "v1alpha1", Resource: plural})
	if informer := w.informer(key, resource); informer != nil && informer.HasSynced() {
		item, _, err := informer.GetStore().GetByKey(key.Namespace + "/" + key.Name)
		return Target{Object: view(item), Err: err, Watched: true}
	}
	object, err := resource.Namespace(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return Target{Err: client.IgnoreNotFound(err)}
	}
	return Target{Object: tree.Of(object)}
}

// informer returns the watch that covers key; nil if there can be none.
func (w *Watcher) informer(key Key, resource dynamic.NamespaceableResourceInterface) toolscache.SharedIndexInformer {
	scope := Key{Service: key.Service, Kind: key.Kind}
	if len(w.namespaces) > 0 {
		if !slices.Contains(w.namespaces, key.Namespace) {
			return nil
		}
		scope.Namespace = key.Namespace
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if informer := w.informers[scope]; informer != nil || w.lifetime == nil {
		return informer
	}
	objects := resource.Namespace(scope.Namespace)
	informer := toolscache.NewSharedIndexInformer(packed.Paged(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return objects.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return objects.Watch(ctx, options)
		},
	}), &unstructured.Unstructured{}, 0, nil)
	// These fail only on an informer that has started or stopped.
	_ = informer.SetTransform(packed.Pack)
	_ = informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, _ *toolscache.Reflector, err error) {
		logr.FromContextOrDiscard(ctx).V(1).Info("Cannot watch a kind that objects refer to", "service", key.Service, "kind", key.Kind, "cause", err.Error())
	})
	_, _ = informer.AddEventHandler(w.handler(scope))
	go informer.RunWithContext(w.lifetime)
	w.informers[scope] = informer
	return informer
}

func (w *Watcher) handler(scope Key) toolscache.ResourceEventHandler {
	notify := func(item any) {
		if name, err := toolscache.DeletionHandlingObjectToName(item); err == nil {
			w.changed(Key{Service: scope.Service, Kind: scope.Kind, Namespace: name.Namespace, Name: name.Name})
		}
	}
	return toolscache.ResourceEventHandlerFuncs{AddFunc: notify, DeleteFunc: notify, UpdateFunc: func(before, after any) {
		if matters(view(before), view(after)) {
			notify(after)
		}
	}}
}

// matters leaves out the changes that retries make, or objects in a cycle would wake each other for ever.
func matters(before, after tree.Value) bool {
	values := func(object tree.Value) tree.Value {
		return object.WithField("metadata", tree.Value{}).Without("status.conditions").Without("status.ownership")
	}
	a, b := summarize(before), summarize(after)
	a.waiting, b.waiting = a.waiting && a.usable, b.waiting && b.usable
	return a != b || SelectorOf(before) != SelectorOf(after) || (b.usable || b.ready) && !values(before).Equal(values(after))
}

func view(item any) tree.Value {
	if object, ok := item.(*unstructured.Unstructured); ok {
		return tree.Of(packed.Unpack(object))
	}
	return tree.Value{}
}

package startup

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
)

func cacheOptions(group string, opts *options.Options) cache.Options {
	isOurs := func(object runtime.Object) bool { return object.GetObjectKind().GroupVersionKind().Group == group }
	strip := cache.TransformStripManagedFields()
	result := cache.Options{
		DefaultTransform: func(item any) (any, error) {
			if object, ok := item.(runtime.Object); ok && isOurs(object) {
				return packed.Pack(item)
			}
			return strip(item)
		},
		DefaultNamespaces: map[string]cache.Config{},
	}
	for _, namespace := range opts.WatchNamespaces {
		result.DefaultNamespaces[namespace] = cache.Config{}
	}
	// ByObject would say this too, but needs every CRD to exist when the cache is made.
	result.NewInformer = func(all toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
		if !isOurs(example) {
			return toolscache.NewSharedIndexInformer(all, example, resync, indexers)
		}
		source := toolscache.ToListerWatcherWithContext(all)
		if opts.WatchSelector != nil {
			source = selecting(source, opts.WatchSelector)
		}
		return toolscache.NewSharedIndexInformer(packed.Paged(source), example, resync, indexers)
	}
	return result
}

func selecting(source toolscache.ListerWatcherWithContext, selector labels.Selector) toolscache.ListerWatcherWithContext {
	return &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
			opts.LabelSelector = selector.String()
			return source.ListWithContext(ctx, opts)
		},
		WatchFuncWithContext: func(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
			opts.LabelSelector = selector.String()
			return source.WatchWithContext(ctx, opts)
		},
	}
}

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
)

func cacheOptions(group string, opts *options.Options) cache.Options {
	result := cache.Options{
		DefaultTransform:  cache.TransformStripManagedFields(),
		DefaultNamespaces: map[string]cache.Config{},
	}
	for _, namespace := range opts.WatchNamespaces {
		result.DefaultNamespaces[namespace] = cache.Config{}
	}
	if opts.WatchSelector != nil {
		// ByObject would say this too, but needs every CRD to exist when the cache is made.
		result.NewInformer = func(source toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
			if example.GetObjectKind().GroupVersionKind().Group == group {
				source = selecting(toolscache.ToListerWatcherWithContext(source), opts.WatchSelector)
			}
			return toolscache.NewSharedIndexInformer(source, example, resync, indexers)
		}
	}
	return result
}

func selecting(source toolscache.ListerWatcherWithContext, selector labels.Selector) toolscache.ListerWatcher {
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

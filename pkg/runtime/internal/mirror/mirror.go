// Package mirror reads a few objects from the API server, or from a watch that starts on first use.
package mirror

import (
	"context"
	"fmt"
	"sync"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	toolscache "k8s.io/client-go/tools/cache"
)

// Freshness says where objects are read.
type Freshness int

const (
	// Live asks the API server.
	Live Freshness = iota
	// Watched asks the API server only until a watch has caught up.
	Watched
	// Guessed takes whatever a watch has seen, and so must never lead to a call to AWS.
	Guessed
)

// Mirror reads some objects of type T. It starts to watch them when they are first read.
type Mirror[T any] struct {
	what     string
	objects  dynamic.ResourceInterface
	fields   string
	informer toolscache.SharedIndexInformer
	// wanted is closed by the first read.
	wanted chan struct{}
	want   func()
}

// New returns a mirror of the objects that a field selector picks. what names them in errors.
func New[T any](what string, objects dynamic.ResourceInterface, fields string, changed func()) *Mirror[T] {
	m := &Mirror[T]{what: what, objects: objects, fields: fields, wanted: make(chan struct{})}
	m.want = sync.OnceFunc(func() { close(m.wanted) })
	m.informer = toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.FieldSelector = fields
			return objects.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.FieldSelector = fields
			return objects.Watch(ctx, options)
		},
	}, &unstructured.Unstructured{}, 0, nil)
	// These fail only on an informer that has started or stopped.
	_ = m.informer.SetTransform(func(item any) (any, error) {
		if object, ok := item.(*unstructured.Unstructured); ok {
			return decode[T](object)
		}
		return item, nil
	})
	_ = m.informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, _ *toolscache.Reflector, err error) {
		logr.FromContextOrDiscard(ctx).V(1).Info("Cannot watch "+what, "cause", err.Error())
	})
	_, _ = m.informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(any) { changed() }, UpdateFunc: func(any, any) { changed() }, DeleteFunc: func(any) { changed() },
	})
	return m
}

// Run watches, from the first read until ctx ends.
func (m *Mirror[T]) Run(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-m.wanted:
		m.informer.RunWithContext(ctx)
	}
}

// List returns objects that must not be changed. There are none if their CRD is not installed.
func (m *Mirror[T]) List(ctx context.Context, freshness Freshness) ([]*T, error) {
	m.want()
	var items []*T
	if freshness == Guessed || freshness == Watched && m.informer.HasSynced() {
		for _, item := range m.informer.GetStore().List() {
			items = append(items, item.(*T))
		}
		return items, nil
	}
	list, err := m.objects.List(ctx, metav1.ListOptions{FieldSelector: m.fields})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", m.what, err)
	}
	for _, object := range list.Items {
		item, err := decode[T](&object)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %s: %w", m.what, object.GetName(), err)
		}
		items = append(items, item)
	}
	return items, nil
}

func decode[T any](object *unstructured.Unstructured) (*T, error) {
	object.SetManagedFields(nil)
	item := new(T)
	return item, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, item)
}

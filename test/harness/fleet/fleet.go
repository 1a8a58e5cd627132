// Package fleet makes many small objects of one kind, and follows them with a single watch.
package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/world"
)

const (
	creators     = 16
	pollInterval = 10 * time.Millisecond
)

// NoStatus is the obstacle of an object that no controller has reported on.
const NoStatus = "no status for its generation"

// Fleet is the objects of one kind in one namespace.
type Fleet struct {
	Kind    Kind
	objects dynamic.ResourceInterface

	mu    sync.Mutex
	ready map[string]bool
	// unready says why, for each of the other objects.
	unready map[string]string
	uids    map[string]types.UID
}

// Watch follows a namespace's objects until ctx ends. The kind's CRD must be installed.
func Watch(ctx context.Context, w *world.World, kind Kind, namespace string) (*Fleet, error) {
	config, err := clientcmd.BuildConfigFromFlags("", w.Kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	resource := schema.GroupVersionResource{Group: kind.Group(), Version: "v1alpha1", Resource: kind.Plural}
	f := &Fleet{
		Kind: kind, objects: client.Resource(resource).Namespace(namespace),
		ready: map[string]bool{}, unready: map[string]string{}, uids: map[string]types.UID{},
	}
	informer := dynamicinformer.NewFilteredDynamicInformer(client, resource, namespace, 0, nil, nil).Informer()
	if err := informer.SetTransform(keepReadiness); err != nil {
		return nil, err
	}
	if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(item any) { f.note(item, true) },
		UpdateFunc: func(_, item any) { f.note(item, true) },
		DeleteFunc: func(item any) { f.note(item, false) },
	}); err != nil {
		return nil, err
	}
	go informer.RunWithContext(ctx)
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return nil, fmt.Errorf("watching %s: %w", kind.Plural, ctx.Err())
	}
	return f, nil
}

// Group is the kind's API group.
func (k Kind) Group() string { return parts.Service{Name: k.Service}.Group() }

// readiness is all that is kept of an object.
type readiness struct {
	metav1.ObjectMeta
	// obstacle is empty if the object is Ready.
	obstacle string
}

func keepReadiness(item any) (any, error) {
	object, ok := item.(*unstructured.Unstructured)
	if !ok {
		return item, nil
	}
	kept := &readiness{
		ObjectMeta: metav1.ObjectMeta{Name: object.GetName(), UID: object.GetUID(), ResourceVersion: object.GetResourceVersion()},
		obstacle:   NoStatus,
	}
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "conditions")
	conditions, _ := field.([]any)
	for _, entry := range conditions {
		if c, _ := entry.(map[string]any); c["type"] == "Ready" && c["observedGeneration"] == object.GetGeneration() {
			if kept.obstacle = ""; c["status"] != "True" || object.GetDeletionTimestamp() != nil {
				kept.obstacle = fmt.Sprint(c["reason"], ": ", c["message"])
			}
		}
	}
	return kept, nil
}

func (f *Fleet) note(item any, exists bool) {
	if gone, ok := item.(cache.DeletedFinalStateUnknown); ok {
		item = gone.Obj
	}
	object := item.(*readiness)
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.ready, object.Name)
	delete(f.unready, object.Name)
	if delete(f.uids, object.Name); exists {
		f.uids[object.Name] = object.UID
	}
	switch {
	case exists && object.obstacle == "":
		f.ready[object.Name] = true
	case exists:
		f.unready[object.Name] = object.obstacle
	}
}

// State returns what the watch has last shown of a name. The UID is empty if there is no such object.
func (f *Fleet) State(name string) (uid types.UID, ready bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.uids[name], f.ready[name]
}

// Obstacle says why an object is not Ready.
func (f *Fleet) Obstacle(name string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.unready[name]
}

// WaitReady waits until there are exactly n objects, all Ready.
func (f *Fleet) WaitReady(ctx context.Context, n int) error {
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(context.Context) (bool, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		return len(f.ready) == n && len(f.unready) == 0, nil
	})
	if err == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var some strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f.unready))[:min(5, len(f.unready))] {
		fmt.Fprintf(&some, "\n  %s: %s", name, f.unready[name])
	}
	return fmt.Errorf("%d %s are Ready and %d are not, want %d and 0: %w%s", len(f.ready), f.Kind.Plural, len(f.unready), n, context.Cause(ctx), &some)
}

// Create creates objects with a value for TagKey, several at a time.
func (f *Fleet) Create(ctx context.Context, tag string, names ...string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(creators)
	for _, name := range names {
		group.Go(func() error {
			_, err := f.CreateOne(ctx, name, name, tag)
			return err
		})
	}
	return group.Wait()
}

// Manifest returns, as JSON, an object whose resource, if the kind has names, has resourceName.
func (k Kind) Manifest(name, resourceName, tag string) []byte {
	const manifest = `{"apiVersion": "%s/v1alpha1", "kind": %q, "metadata": {"name": %q}, "spec": {%s, "tags": {%q: %q}}}`
	return fmt.Appendf(nil, manifest, k.Group(), k.Name, name, k.spec(resourceName), TagKey, tag)
}

// CreateOne creates the object of a Manifest.
func (f *Fleet) CreateOne(ctx context.Context, name, resourceName, tag string) (types.UID, error) {
	object := &unstructured.Unstructured{}
	err := object.UnmarshalJSON(f.Kind.Manifest(name, resourceName, tag))
	if err == nil {
		object, err = f.objects.Create(ctx, object, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
	}
	if err != nil {
		return "", err
	}
	return object.GetUID(), nil
}

// Edit gives an object another value for TagKey.
func (f *Fleet) Edit(ctx context.Context, name, tag string) error {
	_, err := f.objects.Patch(ctx, name, types.MergePatchType, fmt.Appendf(nil, `{"spec": {"tags": {%q: %q}}}`, TagKey, tag), metav1.PatchOptions{})
	return err
}

// Delete asks for an object's deletion, and doesn't wait.
func (f *Fleet) Delete(ctx context.Context, name string) error {
	return f.objects.Delete(ctx, name, metav1.DeleteOptions{})
}

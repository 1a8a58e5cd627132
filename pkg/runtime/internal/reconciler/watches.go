package reconciler

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// watches implements cluster.Watched. Each read first asks for the object to be woken by a change.
type watches struct {
	*reconciler
	self   refs.Key
	object metav1.Object
	locate func(context.Context) (*destination, error)
}

// Namespace asks the API server only for a namespace that is too new for the cache.
func (w *watches) Namespace(ctx context.Context) (metav1.Object, error) {
	namespace, key := cluster.NewNamespace(), client.ObjectKey{Name: w.self.Namespace}
	namespaces, own := w.namespaces[key.Name]
	if !own {
		namespaces = w.namespaces[metav1.NamespaceAll]
	}
	if namespaces.Get(ctx, key, namespace) == nil {
		return namespace, nil
	}
	return namespace, w.manager.GetAPIReader().Get(ctx, key, namespace)
}

// Lookup withholds the target of a reference if people who may not use this object's role can edit it.
func (w *watches) Lookup(ctx context.Context, key refs.Key, plural string) refs.Target {
	w.graph.Add(w.self, key)
	target := w.lookup(ctx, key, plural)
	if !target.Object.Exists() {
		return target
	}
	own := w.object.GetAnnotations()[core.AnnotationRoleSelector]
	if err := w.roles.CheckTrust(ctx, own, refs.SelectorOf(target.Object)); err != nil {
		return refs.Target{Err: err, Watched: target.Watched}
	}
	return target
}

func (w *watches) Secret(ctx context.Context, name types.NamespacedName) (*corev1.Secret, error) {
	w.secretUsers.Use(w.self, name)
	secret := &corev1.Secret{}
	return secret, w.manager.GetAPIReader().Get(ctx, name, secret)
}

// ConfigMap withholds one that people who may not use this object's role can edit, as Lookup does.
func (w *watches) ConfigMap(ctx context.Context, name types.NamespacedName) (*corev1.ConfigMap, error) {
	w.configMapUsers.Use(w.self, name)
	configMap := &corev1.ConfigMap{}
	if err := w.manager.GetAPIReader().Get(ctx, name, configMap); err != nil {
		return nil, err
	}
	return configMap, w.roles.CheckConfigMap(ctx, w.object, configMap)
}

func (w *watches) Location(ctx context.Context) (core.ResourceMetadata, error) {
	found, err := w.locate(ctx)
	if err != nil {
		return core.ResourceMetadata{}, err
	}
	return core.ResourceMetadata{OwnerAccountID: found.ID, Region: found.Region, Partition: found.Partition}, nil
}

func (w *watches) Defaults(ctx context.Context) (defaults.Values, error) {
	return w.defaultsSource.Current(ctx, w.self, w.kind)
}

func (w *watches) Referring(ctx context.Context) ([]refs.Key, error) {
	return w.referrers.Holding(ctx, w.self)
}

// Restart forgets the Secrets, ConfigMaps and defaults that the last pass read.
func (w *watches) Restart() {
	w.secretUsers.Forget(w.self)
	w.configMapUsers.Forget(w.self)
	w.defaultsSource.Forget(w.self)
}

package runtimetest

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func newCluster(config Config, checkAlive func() error) client.Client {
	// The client adds the kinds that it meets to its scheme, so each needs its own.
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme) // An empty scheme has nothing to clash with.
	// The default tracker also records who manages each field, which is slow, and which nothing here reads.
	stored := clienttesting.NewObjectTracker(scheme, serializer.NewCodecFactory(scheme).UniversalDecoder())
	builder := fake.NewClientBuilder().WithScheme(scheme).WithObjectTracker(stored).
		WithObjects(
			&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: config.Namespace}},
			&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceSystem, UID: types.UID(config.ClusterID)}},
		)
	for _, service := range config.Services {
		for _, kind := range service.Kinds {
			crd := &unstructured.Unstructured{}
			crd.SetAPIVersion("apiextensions.k8s.io/v1")
			crd.SetKind("CustomResourceDefinition")
			crd.SetName(kind.Plural + "." + service.Group())
			builder.WithObjects(crd).WithStatusSubresource(empty(service, kind.Name)).
				WithIndex(empty(service, kind.Name), "metadata.name", func(o client.Object) []string { return []string{o.GetName()} })
		}
	}
	// Controllers only ever patch.
	return builder.WithInterceptorFuncs(interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
			if copyOut(stored, key, o) {
				return nil
			}
			return c.Get(ctx, key, o, options...)
		},
		Patch: func(ctx context.Context, c client.WithWatch, o client.Object, patch client.Patch, options ...client.PatchOption) error {
			if err := checkAlive(); err != nil {
				return err
			}
			return c.Patch(ctx, o, patch, options...)
		},
		SubResourcePatch: func(
			ctx context.Context, c client.Client, part string, o client.Object, patch client.Patch, options ...client.SubResourcePatchOption,
		) error {
			if err := checkAlive(); err != nil {
				return err
			}
			return c.SubResource(part).Patch(ctx, o, patch, options...)
		},
	}).Build()
}

// copyOut reads a custom object without the fake client's trip through JSON, which takes a fifth of a simulation's time.
func copyOut(stored clienttesting.ObjectTracker, key client.ObjectKey, into client.Object) bool {
	resource, _ := meta.UnsafeGuessKindToResource(into.GetObjectKind().GroupVersionKind())
	found, _ := stored.Get(resource, key.Namespace, key.Name) // The client then gives the error.
	source, isCustom := found.(*unstructured.Unstructured)
	target, wantsCustom := into.(*unstructured.Unstructured)
	if isCustom && wantsCustom {
		*target = *source
	}
	return isCustom && wantsCustom
}

func empty(service parts.Service, kind string) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetGroupVersionKind(schema.GroupVersionKind{Group: service.Group(), Version: "v1alpha1", Kind: kind})
	return o
}

// Create adds an object to the namespace.
func (c *Controller) Create(ctx context.Context, o *unstructured.Unstructured) error {
	o.SetNamespace(c.config.Namespace)
	o.SetUID(uuid.NewUUID())
	o.SetGeneration(1)
	o.SetCreationTimestamp(metav1.NewTime(c.config.Clock.Now()))
	if c.kindOf(o) != nil {
		c.objects = append(c.objects, &object{ref: o.DeepCopy()})
	} else if o.GroupVersionKind().Group != "" {
		return fmt.Errorf("no controller runs for %s", o.GroupVersionKind())
	}
	return c.write(ctx, o, func() error { return c.Client.Create(ctx, o) })
}

// Patch edits an object.
func (c *Controller) Patch(ctx context.Context, o *unstructured.Unstructured, patch client.Patch) error {
	return c.write(ctx, o, func() error {
		if err := c.Client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil {
			return err
		}
		before := tree.Of(o).Field("spec").JSON()
		if err := c.Client.Patch(ctx, o, patch); err != nil || tree.Of(o).Field("spec").JSON() == before {
			return err
		}
		o.SetGeneration(o.GetGeneration() + 1)
		return c.Client.Update(ctx, o)
	})
}

// Delete asks for an object's deletion.
func (c *Controller) Delete(ctx context.Context, o *unstructured.Unstructured) error {
	return c.write(ctx, o, func() error { return c.Client.Delete(ctx, o) })
}

// write makes a user's change, and wakes the objects that it concerns.
func (c *Controller) write(ctx context.Context, changed *unstructured.Unstructured, change func() error) error {
	if err := change(); err != nil {
		return err
	}
	if err := c.encodeSecret(ctx, changed); err != nil {
		return err
	}
	for _, o := range c.objects {
		if o.ref.GetUID() == changed.GetUID() {
			o.due = c.config.Clock.Now()
			o.pace.NoteInputs(string(uuid.NewUUID()))
		}
	}
	c.wakeUsersOf(ctx, changed)
	return nil
}

// encodeSecret moves stringData into data, as the API server does.
func (c *Controller) encodeSecret(ctx context.Context, o *unstructured.Unstructured) error {
	secret := &corev1.Secret{Data: map[string][]byte{}}
	if o.GetAPIVersion() != "v1" || o.GetKind() != "Secret" {
		return nil
	}
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(o), secret); err != nil {
		return client.IgnoreNotFound(err)
	}
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	for key, text := range secret.StringData {
		secret.Data[key] = []byte(text)
	}
	secret.StringData = nil
	return c.Client.Update(ctx, secret)
}

type event struct {
	about types.UID
	text  string
}

type eventLog []event

// Eventf implements events.EventRecorder.
func (l *eventLog) Eventf(about, _ runtime.Object, eventType, reason, _, format string, args ...any) {
	if o, ok := about.(*corev1.ObjectReference); ok {
		*l = append(*l, event{o.UID, eventType + " " + reason + ": " + fmt.Sprintf(format, args...)})
	}
}

// Events returns those about an object, each as "Normal Created: created arn:...".
func (c *Controller) Events(about metav1.Object) []string {
	var texts []string
	for _, e := range slices.DeleteFunc(slices.Clone(c.events), func(e event) bool { return e.about != about.GetUID() }) {
		texts = append(texts, e.text)
	}
	return texts
}

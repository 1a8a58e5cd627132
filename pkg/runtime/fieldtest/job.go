package fieldtest

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const (
	account   = "111122223333"
	region    = "us-west-2"
	namespace = "default"
)

// job resolves an object as the reconciler does, in a cluster where each target and Secret
// exists and holds its own name.
func (s *subject) job(ctx context.Context, object tree.Value) (engine.Job, error) {
	job := engine.Job{Owner: tags.Owner("cluster", namespace, "object"), Store: noStore{}}
	desired := object.Without("spec.connection")
	if tagging := s.kind.Tagging; tagging != nil {
		own, err := tags.FromSpec(object, tagging.Fields)
		if err != nil {
			return job, err
		}
		job.Tags = own.Tags
		for _, path := range tagging.Fields {
			desired = desired.Without(path)
		}
	}
	resolved, referenceErr := refs.Resolver{Kind: s.kind, Namespace: namespace, Lookup: s.target}.Resolve(ctx, desired)
	spec, schemaErr := s.kind.Schema(resolved.Desired.Field("spec"))
	get := func(_ context.Context, name types.NamespacedName) (*corev1.Secret, error) {
		secret := &corev1.Secret{Data: map[string][]byte{}}
		// The key is one of the texts in spec.
		for _, text := range spec.Strings() {
			secret.Data[text] = []byte(name.Name)
		}
		return secret, nil
	}
	read, secretErr := secrets.Resolver{Kind: s.kind, Namespace: namespace, Get: get}.Resolve(ctx, tree.Object().WithField("spec", spec))
	job.Desired, job.Secrets = read.Desired, read.Values
	return job, errors.Join(referenceErr, schemaErr, secretErr)
}

var readyObject = tree.MustParse(`{"status": {"conditions": [{"type": "ACK.ResourceSynced", "status": "True"}]}}`)

func (s *subject) target(_ context.Context, key refs.Key, _ string) refs.Target {
	object := readyObject
	for _, reference := range s.kind.References {
		object = object.With(reference.From, tree.String(key.Name))
	}
	return refs.Target{Object: object}
}

type noStore struct{}

func (noStore) SaveRecord(context.Context, plan.Record) error   { return nil }
func (noStore) SaveIntent(context.Context, *engine.State) error { return nil }

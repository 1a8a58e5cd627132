package fieldtest

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	account   = "111122223333"
	region    = "us-west-2"
	namespace = "default"
)

// request resolves an object as a controller does, in a cluster where each target and Secret
// exists and holds its own name.
func (s *subject) request(ctx context.Context, object tree.Value) (*request.Request, error) {
	req := &request.Request{Owner: tags.Owner("cluster", namespace, "object")}
	desired := object.Without("spec.connection")
	if tagging := s.kind.Tagging; tagging != nil {
		own, err := tags.FromSpec(object, tagging.Fields, func(string) bool { return false })
		if err != nil {
			return req, err
		}
		req.Tags = own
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
	req.Spec = request.Spec{Desired: read.Desired, Secrets: read}
	return req, errors.Join(referenceErr, schemaErr, secretErr)
}

var readyObject = tree.MustParse(`{"status": {"conditions": [{"type": "ACK.ResourceSynced", "status": "True"}]}}`)

func (s *subject) target(_ context.Context, key refs.Key, _ string) refs.Target {
	object := readyObject
	for _, reference := range s.kind.References {
		object = object.With(reference.From, tree.String(key.Name))
	}
	return refs.Target{Object: object}
}

// cluster holds one object, with no other beside it, and stores nothing.
type cluster struct {
	request *request.Request
	target  remote.Target
	outcome *outcome.Outcome
}

func (c *cluster) Request(context.Context) (*request.Request, error) { return c.request, nil }
func (c *cluster) Target(context.Context) (remote.Target, error)     { return c.target, nil }
func (c *cluster) Report(_ context.Context, result engine.Result)    { *c.outcome = result.Outcome }

func (*cluster) Policy() gate.Policy                                       { return nil }
func (*cluster) Holder(context.Context, identity.Resource) (string, error) { return "", nil }

func (*cluster) HolderOfOtherKind(context.Context, identity.Resource) (string, error) { return "", nil }
func (*cluster) Predecessor(context.Context, identity.Resource) (*identity.Predecessor, error) {
	return nil, nil
}
func (*cluster) Namesakes(context.Context, tree.Value) ([]*record.Record, error) { return nil, nil }
func (*cluster) Heir(context.Context, *record.Record) (*identity.Heir, error)    { return nil, nil }
func (*cluster) Referrers(context.Context) ([]string, error)                     { return nil, nil }
func (*cluster) Leaving(context.Context) ([]string, error)                       { return nil, nil }
func (*cluster) SaveApplied(context.Context, *record.Record) error               { return nil }
func (*cluster) SaveIntent(context.Context, *record.Record) error                { return nil }
func (*cluster) SaveAdoption(context.Context, *record.Record, map[tree.Path]tree.Value) error {
	return nil
}

func (*cluster) Export(context.Context, *parts.Export, func() (map[string]string, error)) error {
	return nil
}

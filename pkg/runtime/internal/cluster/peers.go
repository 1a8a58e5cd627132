package cluster

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/peers"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Cached returns the cache's own copies of a namespace's objects, which are packed and must not be changed.
func (k *Kind) Cached(ctx context.Context, namespace string) []unstructured.Unstructured {
	return peers.Peers{Parser: k.Parser, Cache: k.Cache}.Cached(ctx, namespace)
}

func (o *Object) peers() peers.Peers {
	return peers.Peers{Parser: o.Parser, Live: o.Live, Cache: o.Cache, Listings: &o.listings, Self: o.Latest(), Lookup: o.Lookup}
}

// Holder implements engine.Peers.
func (o *Object) Holder(ctx context.Context, resource identity.Resource) (string, error) {
	return o.peers().Holder(ctx, resource)
}

// HolderOfOtherKind implements engine.Peers.
func (o *Object) HolderOfOtherKind(ctx context.Context, resource identity.Resource) (string, error) {
	return o.peers().HolderOfOtherKind(ctx, resource)
}

// Predecessor implements engine.Peers.
func (o *Object) Predecessor(ctx context.Context, resource identity.Resource) (*identity.Predecessor, error) {
	found, err := o.peers().Predecessor(ctx, resource)
	if found != nil {
		o.Partner = found.Name
	}
	return found, err
}

// Namesakes implements engine.Peers.
func (o *Object) Namesakes(ctx context.Context, desired tree.Value) ([]*record.Record, error) {
	return o.peers().Namesakes(ctx, desired)
}

// Heir implements engine.Peers.
func (o *Object) Heir(ctx context.Context, rec *record.Record) (*identity.Heir, error) {
	found, err := o.peers().Heir(ctx, rec)
	// One that has the resource may yet wait to publish its connection details where this one's are.
	if found != nil && !found.Left {
		o.Partner = found.Name
	}
	return found, err
}

// Referrers implements engine.Peers.
func (o *Object) Referrers(ctx context.Context) ([]string, error) {
	keys, err := o.Referring(ctx)
	var names []string
	for _, key := range keys {
		names = append(names, key.String())
	}
	return names, outcome.KubernetesError("looking for objects that refer to this one", err)
}

// Leaving implements engine.Peers.
func (o *Object) Leaving(ctx context.Context) (values []string, err error) {
	o.GoingToo, values, err = o.peers().Leaving(ctx)
	return values, err
}

package runtimetest

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ResourceOwner returns the owner tag of an object's resource, as AWS has it now.
func (c *Controller) ResourceOwner(ctx context.Context, o *unstructured.Unstructured) (string, error) {
	_, seen, err := c.locate(ctx, o)
	if err != nil {
		return "", err
	}
	return seen.Owner(), nil
}

// RemoveOwnerTag takes the owner tag off an object's resource, outside any pass. The kind must have tags.
func (c *Controller) RemoveOwnerTag(ctx context.Context, o *unstructured.Unstructured) error {
	reader, seen, err := c.locate(ctx, o)
	if err != nil {
		return err
	}
	removal := plan.Action{Binding: reader.Kind.Tagging.Remove, TagKeys: []string{parts.OwnerTag}}
	_, err = reader.Approved().Send(ctx, seen, removal)
	return err
}

// locate reads an object's resource, which must exist.
func (c *Controller) locate(
	ctx context.Context, o *unstructured.Unstructured,
) (reader remote.Reader, _ *remote.Observation, _ error) {
	k := c.kindOf(o)
	opened, err := k.cluster.Open(ctx, o.DeepCopy(), surroundings{c, o}, &cluster.Memory{})
	if err != nil {
		return reader, nil, err
	}
	request, err := opened.Request(ctx)
	if err != nil {
		return reader, nil, err
	}
	spec, err := request.LikelySpec(ctx)
	if err != nil {
		return reader, nil, err
	}
	reader = remote.Reader{
		Kind: k.cluster.Kind, Request: parts.Request{Owner: request.Owner, Annotations: request.ForHooks},
		Identity: identity.Pinned(k.cluster.Kind, opened.Record.Identity, spec.Desired), Desired: spec.Desired,
		Secrets: spec.Secrets.Values,
	}
	if reader.Target, err = (placed{opened, k.account, c.checkAlive}).Target(ctx); err != nil {
		return reader, nil, err
	}
	seen, err := reader.Locate(ctx, opened.Record)
	if seen == nil && err == nil {
		err = fmt.Errorf("%s %s has no resource", o.GetKind(), o.GetName())
	}
	return reader, seen, err
}

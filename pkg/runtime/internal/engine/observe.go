package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// observation is what reads have shown of a resource.
type observation struct {
	parts.Reply
	// fields has spec and status at its root.
	fields tree.Value
	// tagsUnread is why the tags are unknown.
	tagsUnread error
}

func (o *observation) get(path tree.Path) tree.Value {
	if path == parts.PathARN && o.ARN != "" {
		return tree.String(o.ARN)
	}
	return o.fields.Get(path)
}

// remembered starts an observation from the handles in status.
func (r *run) remembered() *observation {
	return &observation{Reply: parts.Reply{ARN: r.state.Metadata.ARN}, fields: tree.Object().WithField("status", r.state.Status)}
}

func (r *run) hasHandles(o *observation) bool {
	return !slices.ContainsFunc(r.kind.Handles, func(path tree.Path) bool { return o.get(path).IsZero() })
}

// call runs one binding, adding what it learns to o. It sends the identity along with send.
func (r *run) call(ctx context.Context, binding *parts.Binding, o *observation, send tree.Value, request parts.Request) error {
	for _, path := range r.kind.Identity {
		if value := r.identity.Get(path); value.Exists() {
			send = send.With(path, value)
		}
	}
	target := r.job.Target
	request.Account, request.Region, request.Partition = target.Account, target.Region, target.Partition
	request.Owner, request.ForceDelete = r.job.Owner, r.job.ForceDelete
	x := &exchange.Exchange[parts.Request, parts.Reply]{
		Client: target.Client, Send: send, Desired: r.job.Desired, Observed: o.fields, Request: request, Reply: o.Reply,
	}
	if binding == r.kind.Create {
		x.Client = target.CreateClient
	}
	if err := binding.Run(ctx, x); err != nil {
		return err
	}
	o.fields, o.Reply = x.Observed, x.Reply
	return nil
}

func (r *run) read(ctx context.Context, binding *parts.Binding, o *observation) error {
	return r.call(ctx, binding, o, r.job.Desired, parts.Request{})
}

func notFound(binding *parts.Binding, err error) bool {
	return errors.Is(err, parts.ErrNotFound) || awserr.Has(err, binding.NotFound...)
}

// locate reads the resource that this object has or would have. It returns nil if AWS says
// that there is none.
func (r *run) locate(ctx context.Context) (*observation, error) {
	if known := r.remembered(); r.hasHandles(known) && (r.state.Metadata.OwnerAccountID != "" || r.kind.Find == nil) {
		found, err := r.readResource(ctx, known)
		// Handles that AWS no longer knows are confirmed by a search: a later create may have changed them.
		if found != nil || err != nil {
			return found, err
		}
	}
	if r.kind.Find == nil {
		return nil, nil
	}
	found := &observation{}
	if err := r.read(ctx, r.kind.Find, found); err != nil {
		if notFound(r.kind.Find, err) {
			return nil, nil
		}
		return nil, err
	}
	resource, err := r.readResource(ctx, found)
	if resource == nil && err == nil && !r.kind.Named() && !r.inState(found, r.lifecycle().Gone) {
		return nil, fmt.Errorf("%s finds the resource and %s does not show it yet", r.kind.Find.Operation, r.kind.Read.Operation)
	}
	return resource, err
}

// readResource reads the resource and its tags; nil if it is not there.
func (r *run) readResource(ctx context.Context, o *observation) (*observation, error) {
	if err := r.read(ctx, r.kind.Read, o); err != nil {
		if notFound(r.kind.Read, err) {
			return nil, nil
		}
		return nil, err
	}
	if r.inState(o, r.lifecycle().Gone) {
		return nil, nil
	}
	if tagging := r.kind.Tagging; tagging != nil && tagging.Read != nil {
		if err := r.read(ctx, tagging.Read, o); err != nil && !notFound(tagging.Read, err) {
			// Some services show no tags while a resource is coming or going.
			if r.settled(o) {
				return nil, err
			}
			o.tagsUnread = err
		}
	}
	return o, nil
}

// readParts runs the reads of the parts that wanted picks, and returns the errors by part.
func (r *run) readParts(ctx context.Context, o *observation, wanted func(parts.Update) bool) (map[parts.Update]error, error) {
	failed := map[parts.Update]error{}
	for _, update := range r.kind.Updates {
		if binding := update.Reader(); binding != nil && wanted(update) {
			if err := r.read(ctx, binding, o); err != nil && !notFound(binding, err) {
				failed[update] = err
			}
		}
	}
	spec, err := r.kind.Schema(o.fields.Field("spec"))
	o.fields = o.fields.WithField("spec", spec)
	return failed, err
}

func (r *run) lifecycle() parts.Lifecycle {
	if r.kind.Lifecycle == nil {
		return parts.Lifecycle{}
	}
	return *r.kind.Lifecycle
}

func (r *run) stateOf(o *observation) string {
	if r.kind.Lifecycle == nil {
		return ""
	}
	return o.get(r.kind.Lifecycle.State).Text()
}

func (r *run) inState(o *observation, states []string) bool {
	return slices.Contains(states, r.stateOf(o))
}

// settled reports whether the resource is in a ready state.
func (r *run) settled(o *observation) bool {
	return o.Busy == "" && (r.kind.Lifecycle == nil || r.inState(o, r.kind.Lifecycle.Ready))
}

// unsettled explains a resource that is not in a ready state.
func (r *run) unsettled(o *observation) Outcome {
	switch lifecycle := r.lifecycle(); {
	case r.inState(o, lifecycle.Failed):
		outcome := Stop(Terminal, ReasonFailed, "AWS reports the state %q", r.stateOf(o))
		if lifecycle.Cause != "" && o.get(lifecycle.Cause).Exists() {
			outcome.Message += ": " + o.get(lifecycle.Cause).Text()
		}
		return outcome
	case o.Busy != "":
		return Stop(Progressing, ReasonBusy, "%s", o.Busy)
	}
	return Stop(Progressing, ReasonBusy, "AWS reports the state %q", r.stateOf(o))
}

// chosen returns the values that AWS has and spec leaves out.
func (r *run) chosen(o *observation) tree.Value {
	chosen := o.fields
	for _, path := range r.planner.Policies().Leaves("spec", r.job.Desired.Field("spec")) {
		if path != "spec" {
			chosen = chosen.Without(path)
		}
	}
	for _, field := range r.kind.Fields {
		if field.Sensitive {
			chosen = chosen.Update(field.Path, func(tree.Value) tree.Value { return tree.Value{} })
		}
	}
	return chosen.Field("spec")
}

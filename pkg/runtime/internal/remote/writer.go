package remote

import (
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Writer changes a resource. Nothing else can, and only the gate of a pass should make one.
type Writer struct{ reader Reader }

// Approved returns a writer for the resource that r reads.
func (r Reader) Approved() Writer { return Writer{r} }

// Create is one attempt to make a resource.
type Create struct {
	Binding *parts.Binding
	Send    tree.Value
	Token   string
	Tags    map[string]string
	// SendBy, unless it is zero, is when it is too late to send.
	SendBy time.Time
}

// Create sends a create, never twice, and returns what the reply showed.
func (w Writer) Create(ctx context.Context, create Create) (*Observation, error) {
	r := w.reader
	r.Request.Token, r.Request.Tags = create.Token, create.Tags
	reply := &Observation{kind: r.Kind}
	err := r.call(ctx, create.Binding, reply, create.Send, exchange.Terms{MayWrite: true, Once: true, SendBy: create.SendBy})
	if err == nil && !r.Kind.Named() && !reply.HasHandles() {
		err = parts.ErrEmptyReply
	}
	return reply, err
}

// Send runs one action, and returns what the reply showed; nil if there was nothing to remove.
// A reply is no read, so o stays as it was.
func (w Writer) Send(ctx context.Context, o *Observation, action plan.Action) (*Observation, error) {
	r, reply := w.reader, *o
	r.Request.Tags, r.Request.TagKeys, r.Request.Changed = action.Tags, action.TagKeys, action.Paths
	switch err := r.call(ctx, action.Binding, &reply, r.Policies.Normalize(action.Send), exchange.Terms{MayWrite: true}); {
	case action.Removes && NotFound(action.Binding, err):
		return nil, nil
	case awserr.Has(err, action.Binding.Full...):
		return nil, parts.Full(err)
	case err != nil:
		return nil, Awaited(r.Kind, err)
	}
	return &reply, nil
}

// Run sends a binding that acts on the whole resource, such as its delete, and adds the reply to o.
func (w Writer) Run(ctx context.Context, binding *parts.Binding, o *Observation) error {
	return w.reader.call(ctx, binding, o, w.reader.Desired, exchange.Terms{MayWrite: true})
}

// Refused reports whether a write certainly changed nothing.
func Refused(err error) bool { return outcome.IsInvalid(err) || awserr.Refused(err) }

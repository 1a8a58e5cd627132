package engine

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Existing is a resource as an adoption would see it, with no object and no way to write.
type Existing struct {
	*remote.Observation
	pass *pass
}

// Find reads the resource that the values of adoption-fields name; nil if there is none.
func (e *Engine) Find(ctx context.Context, target remote.Target, fields map[tree.Path]string) (*Existing, error) {
	p := &pass{Engine: e, rec: &record.Record{}, req: &request.Request{}}
	search := remote.Search{
		Reader: remote.Reader{Kind: e.kind, Policies: e.planner.Policies(), Target: target, Guarded: true},
		Given:  fields, Partial: true,
	}
	seen, err := search.Run(ctx, p.rec)
	if seen == nil || err != nil {
		return nil, err
	}
	search.CompleteIdentity(seen)
	p.aws, p.seen = search.Reader, seen
	return &Existing{seen, p}, nil
}

// Resource names the resource, as the records of objects do.
func (x *Existing) Resource() identity.Resource { return x.pass.resource() }

// Value returns a field of the identity, or else what AWS reports at a path.
func (x *Existing) Value(path tree.Path) tree.Value {
	if value := x.pass.aws.Identity.Get(path); value.Exists() {
		return value
	}
	return x.Get(path)
}

// Fill reads the rest of the resource, in a session of its own, and returns the spec that the policy adopt would
// write, without tags. The warnings name the settings that could not be read.
func (x *Existing) Fill(ctx context.Context, target remote.Target) (tree.Value, []outcome.Event, error) {
	x.pass.aws.Target = target
	if tagging := x.pass.kind.Tagging; tagging != nil {
		x.pass.req.TagField = tagging.Fields[0]
	}
	// Nobody is there to wait for another try, and what spec leaves out is left alone.
	filled, err := fill(ctx, x.pass, func(error) bool { return true })
	if err != nil {
		return tree.Value{}, nil, err
	}
	return filled.desired, filled.warnings, nil
}

// Matches reports whether enforcing a spec would change nothing. It follows Fill, and calls nobody.
func (x *Existing) Matches(desired tree.Value) bool {
	in := x.pass.input()
	in.Desired, in.Observed = desired, x.pass.planner.WithPending(in.Observed)
	return len(x.pass.planner.Unmet(in)) == 0
}

package engine

import (
	"context"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// update brings the object's own resource to spec.
type update struct {
	*pass
	in   plan.Input
	todo plan.Plan
	// unread holds the errors of the parts that could not be read.
	unread []error
}

// planUpdate proposes an adoption even if it has no changes, and an update only if it has some.
func planUpdate(ctx context.Context, p *pass, action gate.Action) (step, error) {
	seen, lifecycle := p.seen, p.seen.Lifecycle()
	// A resource that is being changed can still be referred to.
	p.rec.Usable = seen.Settled() || p.rec.Usable && !seen.In(lifecycle.Failed) && !seen.In(lifecycle.Deleting)
	p.rec.Early = seen.Early
	if seen.In(lifecycle.Ready) {
		p.rec.Start = record.Start{}
	}
	p.followSent()
	if p.tasks().running() || !seen.TakesWrites() {
		return unguarded(func(ctx context.Context) (progress, error) {
			return finished(explain(p, ownership.NotSettled)), p.saveApplied(ctx, p.rec.Applied)
		}), nil
	}
	u := &update{pass: p}
	if err := u.readParts(ctx); err != nil {
		return step{}, err
	}
	u.todo = p.planner.Plan(u.in)
	// A removed field stays in the record until AWS has applied its reset.
	for _, field := range u.in.Coming {
		if !u.in.Desired.Get(field).Exists() {
			u.todo.Applied.Fields = append(u.todo.Applied.Fields, field)
		}
	}
	u.todo.Applied = u.todo.Applied.Sorted()
	if err := p.boundary().comeFirst(&u.todo); err != nil {
		return step{}, err
	}
	p.rec.ImmutableDiffers = len(u.todo.Immutable) > 0
	foreseen := u.todo.Foreseen()
	s := step{writes: describeWrites(foreseen), apply: u.apply, refused: u.refused}
	if len(foreseen) > 0 || action == gate.Adopt {
		s.propose = func(context.Context) ([]*gate.Proposal, error) {
			return p.proposal(action, u.in, p.planner.Changes(u.in, foreseen)), nil
		}
	}
	return s, nil
}

// readParts reads the parts that spec sets, or lately did.
func (u *update) readParts(ctx context.Context) error {
	needed := func(part parts.Update) bool { return u.planner.NeedsRead(part, u.spec.Desired, u.rec.Applied) }
	failed, err := u.aws.ReadParts(ctx, u.seen, needed)
	if err != nil {
		return err
	}
	u.in = u.withAnswer(u.input())
	u.in.Observed, u.in.Coming = u.planner.WithPending(u.in.Observed), u.planner.Unapplied(u.in, u.seen.Fields)
	for _, part := range failed {
		// What could not be read is not absent: leave that part alone.
		u.in.Held, u.unread = append(u.in.Held, part.Part.Paths()...), append(u.unread, part.Err)
	}
	u.keepStatus(u.seen)
	if len(failed) == 0 {
		u.rec.Chosen = u.chosen()
	}
	return nil
}

// chosen returns what AWS has for the fields that spec leaves out, the defaulted ones included.
func (u *update) chosen() tree.Value {
	object := tree.Object().WithField("spec", u.planner.Chosen(u.spec.Desired, u.seen.Fields))
	for path, value := range u.spec.Defaults {
		if u.seen.Get(path).Exists() {
			value = u.seen.Get(path)
		}
		object = object.With(path, value)
	}
	return object.Field("spec")
}

func (u *update) apply(ctx context.Context, writer remote.Writer) (progress, error) {
	// Without a write the record stays as it was, or taking back an edit would reset a field that was never sent.
	if u.req.Preview {
		return finished(u.summarize(sendings{})), nil
	}
	matched := u.planner.Matched(u.in, u.todo)
	u.todo.Applied.Matched = u.planner.Marks(u.in, matched)
	if err := u.saveApplied(ctx, u.todo.Applied); err != nil {
		return progress{}, err
	}
	u.rec.Applied = u.todo.Applied
	result := sender{u.pass, writer}.sendAll(ctx, u.todo.Actions)
	u.rec.Applied = plan.WithoutUnsent(u.rec.Applied, u.in.Applied, result.unsent, result.sent)
	u.noteWrites(result.accepted, matched)
	ending, faults := u.summarize(result), len(u.unread)+len(result.faults)
	terminal := ending.Phase == outcome.Terminal
	u.journal.standstill = u.seen.Settled() && (terminal || faults > 0 && faults == result.lasting)
	// A terminal fault is retried slowly, and the writes that were put off should not wait for that.
	if len(result.accepted) > 0 && (faults == 0 || u.tasks().running() || terminal && result.putOff) {
		return progress{ending, readAgain}, nil
	}
	if ending.Phase == outcome.Synced && u.seen.Export != nil {
		if err := u.export(ctx); err != nil {
			// The resource itself is whole, so its referrers go ahead.
			ending, u.journal.standstill = u.failure(err), true
		}
	}
	return finished(ending), nil
}

// noteWrites picks the drift out of the paths that were just written. A repaired field is unmarked
// until a read shows it right, so that a repair of several writes is announced once.
func (u *update) noteWrites(written, matched []tree.Path) {
	var untouched []tree.Path
	for _, field := range matched {
		repaired := slices.DeleteFunc(slices.Clone(written), func(path tree.Path) bool { return !path.Within(field) })
		if len(repaired) == 0 {
			untouched = append(untouched, field)
		} else if u.seen.Settled() { // Out of a failed state, fields are sent again though they have not changed.
			u.journal.drifted = append(u.journal.drifted, repaired...)
		}
	}
	u.rec.Applied.Matched = u.planner.Marks(u.in, untouched)
	u.journal.written = append(u.journal.written, written...)
}

func (u *update) refused(refusal outcome.Outcome) outcome.Outcome {
	found := u.summarize(sendings{})
	if found.Phase.IsFault() {
		found.Message += "; also, " + refusal.Message
		return found
	}
	refusal.Advisories = found.Advisories
	return refusal
}

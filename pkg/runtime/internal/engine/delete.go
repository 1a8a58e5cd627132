package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// deletion deletes the object's own resource. The object goes only once a read shows that none is left.
type deletion struct {
	*pass
	// first holds the writes that make way for the delete.
	first []plan.Action
}

func planDeletion(ctx context.Context, p *pass) (_ step, err error) {
	d := &deletion{pass: p}
	switch edit, err := d.pendingEdit(ctx); {
	case err != nil:
		return step{}, err
	case edit != nil:
		d.first = []plan.Action{*edit}
		return step{writes: describeWrites(d.first), propose: d.proposeEdit, apply: d.applyEdit}, nil
	}
	d.first, err = d.planDrain(ctx)
	return step{writes: append(describeWrites(d.first), p.kind.Delete.Operation), propose: d.propose, apply: d.apply}, err
}

func deleting(format string, args ...any) outcome.Outcome {
	return outcome.New(outcome.Progressing, outcome.ReasonDeleting, format, args...)
}

// propose covers the writes that make way for the delete too, so that a refusal leaves the resource whole.
func (d *deletion) propose(ctx context.Context) (proposals []*gate.Proposal, err error) {
	changes := append(d.planner.Changes(d.input(), d.first), plan.Change{Operation: d.kind.Delete.Operation})
	if proposals = d.proposal(gate.Delete, d.input(), changes); d.req.Preview {
		proposals[0].Data, err = d.foreseeDataFate(ctx)
	}
	return proposals, err
}

func (d *deletion) apply(ctx context.Context, writer remote.Writer) (progress, error) {
	end, heir := d.claimFate(d.req.Owner)
	if heir != "" {
		return finished(deleting("%s has just taken this %s over", heir, d.kind.Name)), nil
	}
	defer func() { end(d.isRecent(d.memory.deletedAt)) }()
	for _, action := range d.first {
		if err := (sender{d.pass, writer}).send(ctx, action); err != nil {
			return progress{}, err
		}
		d.journal.drained = true
	}
	// "Not found" for what a read has just shown may be lag, and proves no more than a read does.
	if err := writer.Run(ctx, d.kind.Delete, d.seen); err == nil {
		d.memory.deletedAt = d.now()
		d.keepStatus(d.seen)
		d.journal.add(outcome.Note("Deleted", "%s succeeded for %s", d.kind.Delete.Operation, d.resource()))
	} else if !remote.NotFound(d.kind.Delete, err) {
		return progress{}, remote.Awaited(d.kind, err)
	}
	var err error
	if d.seen, err = d.aws.Refresh(ctx, remote.Remembered(d.kind, d.rec)); d.seen == nil && err == nil {
		return progress{explain(d.pass, ownership.DeleteRecent), decideAgain}, nil
	}
	return finished(explain(d.pass, ownership.DeleteRecent)), nil
}

const awaitingEdit = "waiting for AWS to show a change that must come before the delete"

// pendingEdit returns the user's edit to a part that may run during deletion, so that a protection can
// be switched off once AWS has refused the delete; nil if there is none. It repairs no drift and resets
// nothing: a protection that someone else switched on must hold.
func (d *deletion) pendingEdit(ctx context.Context) (*plan.Action, error) {
	for _, part := range d.kind.Updates {
		name, may := plan.WhileDeleting(part)
		if !may || !d.seen.Settled() || !plan.EditedSinceSettled(d.rec.Applied, part, d.spec.Desired) {
			continue
		}
		if err := d.tasks().follow(ctx); err != nil {
			return nil, err
		}
		if d.tasks().running() {
			return nil, outcome.Stop(outcome.Progressing, outcome.ReasonDeleting, awaitingEdit)
		}
		if err := d.aws.ReadAllOf(ctx, d.seen, func(other parts.Update) bool { return other == part }); err != nil {
			return nil, err
		}
		for _, action := range d.planner.Plan(plan.Input{Desired: d.spec.Desired, Observed: d.seen.Fields, Held: d.spec.Held}).Actions {
			if action.Part == name && !action.Removes && !action.Finishes {
				return &action, nil
			}
		}
	}
	return nil, nil
}

// proposeEdit must pass as an edit too, or deleting the object would get round a denial.
func (d *deletion) proposeEdit(ctx context.Context) ([]*gate.Proposal, error) {
	asDelete, err := d.propose(ctx)
	return append(asDelete, d.proposal(gate.Update, d.input(), d.planner.Changes(d.input(), d.first))...), err
}

func (d *deletion) applyEdit(ctx context.Context, writer remote.Writer) (progress, error) {
	if err := (sender{d.pass, writer}).send(ctx, d.first[0]); err != nil {
		return progress{}, err
	}
	d.journal.written = append(d.journal.written, d.first[0].Paths...)
	return finished(deleting(awaitingEdit)), nil
}

// inUseError says what would make AWS refuse a delete.
type inUseError string

func (e inUseError) Error() string { return string(e) }

// planDrain returns the removals of the items that would make AWS refuse the delete, last collection first.
func (d *deletion) planDrain(ctx context.Context) ([]plan.Action, error) {
	drains := func(part parts.Update) bool {
		collection, ok := part.(*parts.Collection)
		return ok && collection.Drain != parts.DrainNone
	}
	// A failed read deletes nothing, not even the items of another collection.
	if err := d.aws.ReadAllOf(ctx, d.seen, drains); err != nil {
		return nil, err
	}
	leaving, err := d.cluster.Leaving(ctx)
	if err != nil {
		return nil, err
	}
	var actions []plan.Action
	for _, part := range slices.Backward(d.kind.Updates) {
		if !drains(part) {
			continue
		}
		collection := part.(*parts.Collection)
		if collection.Drain == parts.DrainListed {
			if others := d.planner.Unlisted(collection, d.spec.Desired, d.seen.Fields); len(others) > 0 {
				other := d.planner.Show(collection.Field+"[]", others[0]).Text()
				return nil, inUseError(fmt.Sprintf("it still has %s, which %s does not list", other, collection.Field))
			}
		}
		actions = append(actions, d.planner.Drain(collection, d.seen.Fields, slices.Concat(leaving, d.req.References.Leaving))...)
	}
	if len(actions) == 0 {
		return nil, nil
	}
	uses, err := d.aws.Uses(ctx, d.seen)
	if len(uses) > 0 {
		err = inUseError("it still has " + strings.Join(uses, ", "))
	}
	return actions, err
}

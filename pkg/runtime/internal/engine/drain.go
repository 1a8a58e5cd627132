package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// unprotect sends the user's edits to steps that may run during deletion, so that a protection can
// be switched off once AWS has refused the delete. It repairs no drift and resets nothing: a
// protection that someone else switched on must hold. It returns nil if the delete may follow at once.
func (r *run) unprotect(ctx context.Context, o *observation) *Outcome {
	after := func(err error) *Outcome {
		if err != nil {
			return new(blocked(err))
		}
		return new(Stop(Progressing, ReasonDeleting, "waiting for AWS to show a change that must come before the delete"))
	}
	for _, update := range r.kind.Updates {
		step, ok := update.(*parts.Step)
		if !ok || !step.WhileDeleting || !r.settled(o) || !r.state.Record.EditedSinceSettled(step, r.job.Desired) {
			continue
		}
		if err := r.followTask(ctx); err != nil || r.taskRuns() {
			return after(err)
		}
		unread, err := r.readParts(ctx, o, func(other parts.Update) bool { return other == update })
		if err = cmp.Or(err, unread[update]); err != nil {
			return after(err)
		}
		input := plan.Input{Desired: r.job.Desired, Observed: o.fields, Held: r.job.Held}
		for _, action := range r.planner.Plan(input).Actions {
			if action.Binding == step.Write {
				ctx, refusal := r.proposeDelete(ctx, o, action)
				if refusal == nil {
					// It must pass as an edit too, or deleting the object would get round a denial.
					ctx, refusal = r.propose(ctx, ActionUpdate, o, func() []plan.Change { return r.planner.Changes(r.input(o), []plan.Action{action}) })
				}
				if refusal != nil {
					return refusal
				}
				if err = r.send(ctx, o, action); err == nil {
					r.note(false, "Updated", "sent %s", listPaths(action.Paths))
				}
				return after(err)
			}
		}
	}
	return nil
}

// planDrain returns the removals of the items that would make AWS refuse the delete, last collection first.
func (r *run) planDrain(ctx context.Context, o *observation) ([]plan.Action, error) {
	drains := func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Drain != parts.DrainNone
	}
	unread, err := r.readParts(ctx, o, drains)
	if err != nil {
		return nil, err
	}
	// A failed read deletes nothing, not even the items of another collection.
	for _, update := range r.kind.Updates {
		if err := unread[update]; err != nil {
			return nil, err
		}
	}
	var actions []plan.Action
	for _, update := range slices.Backward(r.kind.Updates) {
		if !drains(update) {
			continue
		}
		collection := update.(*parts.Collection)
		if collection.Drain == parts.DrainListed {
			if others := r.planner.Unlisted(collection, r.job.Desired, o.fields); len(others) > 0 {
				return nil, inUseError(fmt.Sprintf("it still has %s, which %s does not list", others[0].Text(), collection.Field))
			}
		}
		actions = append(actions, r.planner.Drain(collection, o.fields, r.job.Leaving)...)
	}
	if len(actions) == 0 {
		return nil, nil
	}
	return actions, r.checkUnused(ctx, o)
}

// inUseError says what would make AWS refuse a delete.
type inUseError string

func (e inUseError) Error() string { return string(e) }

func (r *run) checkUnused(ctx context.Context, o *observation) error {
	var uses []string
	var fault error
	for _, use := range r.kind.InUse {
		scratch := *o
		if err := r.read(ctx, use.Read, &scratch); err != nil && !notFound(use.Read, err) {
			fault = cmp.Or(fault, err)
		}
		if len(scratch.UsedBy) > 0 {
			uses = append(uses, fmt.Sprintf("%s (%s)", use.What, scratch.UsedBy[0]))
		}
	}
	if len(uses) > 0 {
		return inUseError("it still has " + strings.Join(uses, ", "))
	}
	return fault
}

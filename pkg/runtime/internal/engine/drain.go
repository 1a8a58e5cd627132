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
// protection that someone else switched on must hold.
func (r *run) unprotect(ctx context.Context, o *observation) (sent bool, err error) {
	for _, update := range r.kind.Updates {
		step, ok := update.(*parts.Step)
		if !ok || !step.WhileDeleting || !r.settled(o) || !r.state.Record.EditedSinceSettled(step, r.job.Desired) {
			continue
		}
		if err := r.followTask(ctx); err != nil || r.taskRuns() {
			return true, err
		}
		unread, err := r.readParts(ctx, o, func(other parts.Update) bool { return other == update })
		if err = cmp.Or(err, unread[update]); err != nil {
			return false, err
		}
		input := plan.Input{Desired: r.job.Desired, Observed: o.fields, Held: r.job.Held}
		for _, action := range r.planner.Plan(input).Actions {
			if action.Binding == step.Write {
				if err = r.send(ctx, o, action); err == nil {
					r.note(false, "Updated", "sent %s", listPaths(action.Paths))
				}
				return true, err
			}
		}
	}
	return false, nil
}

// drain removes the items that would make AWS refuse the delete, last collection first.
func (r *run) drain(ctx context.Context, o *observation) error {
	drains := func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Drain != parts.DrainNone
	}
	unread, err := r.readParts(ctx, o, drains)
	if err != nil {
		return err
	}
	// A failed read deletes nothing, not even the items of another collection.
	for _, update := range r.kind.Updates {
		if err := unread[update]; err != nil {
			return err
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
				return inUseError(fmt.Sprintf("it still has %s, which %s does not list", others[0].Text(), collection.Field))
			}
		}
		actions = append(actions, r.planner.Drain(collection, o.fields, r.job.Leaving)...)
	}
	if len(actions) > 0 {
		if err := r.checkUnused(ctx, o); err != nil {
			return err
		}
	}
	for _, action := range actions {
		if err := r.send(ctx, o, action); err != nil {
			return err
		}
		r.accepted = append(r.accepted, action.Paths...)
	}
	return nil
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

package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ForceDeleteAnnotation asks for a resource to be emptied before it is deleted.
const ForceDeleteAnnotation = "services.k8s.aws/force-delete"

// Delete deletes the object's resource, if it is the object's. It releases the object only once
// a read shows that none is left.
func (e *Engine) Delete(ctx context.Context, job Job, state *State, memory *Memory) Outcome {
	r := &run{Engine: e, job: job, state: state, memory: memory}
	r.identity = r.pinnedIdentity()
	state.Ownership.Usable = false
	outcome := r.delete(ctx)
	outcome.Drained = len(r.accepted) > 0
	if name := r.claimName(); name != "" && outcome.Phase == Released {
		r.claims.expire(name, job.Owner, r.now())
	}
	return r.finish(outcome)
}

func (r *run) delete(ctx context.Context) Outcome {
	if outcome, ok := r.checkTarget(); !ok {
		return outcome
	}
	if !r.state.MayExist() && (r.kind.Tagging == nil || r.kind.Named() && r.lacksName()) {
		// With no status to go by, only the owner tag could make a resource ours.
		return Outcome{Phase: Released}
	}
	o, err := r.locate(ctx)
	switch {
	case !r.state.MayExist() && (awserr.Terminal(err) || isInvalid(err) && r.kind.Named()):
		// AWS or a hook refuses the name, so nothing of ours has it.
		return Outcome{Phase: Released}
	case err != nil:
		return blocked(err)
	case o == nil:
		return r.absent()
	}
	switch whose, outcome := r.judge(o); whose {
	case foreign:
		r.note(false, "Released", "the resource is not this object's, and stays in AWS")
		return Outcome{Phase: Released}
	case undecided:
		return outcome
	}
	r.bind(o)
	if r.inState(o, r.lifecycle().Scheduled) {
		return Outcome{Phase: Released}
	}
	if r.inState(o, r.lifecycle().Deleting) {
		if r.memory.deletedAt.IsZero() {
			r.memory.deletedAt = r.now()
		}
		return Stop(Progressing, ReasonDeleting, "AWS reports the state %q", r.stateOf(o))
	}
	if r.now().Before(r.memory.deletedAt.Add(r.window)) {
		return awaitingDelete(o)
	}
	if outcome := r.unprotect(ctx, o); outcome != nil {
		return *outcome
	}
	removals, err := r.planDrain(ctx, o)
	if err != nil {
		return blocked(err)
	}
	ctx, refusal := r.proposeDelete(ctx, o, removals...)
	if refusal != nil {
		return *refusal
	}
	for _, action := range removals {
		if err := r.send(ctx, o, action); err != nil {
			return blocked(err)
		}
		r.accepted = append(r.accepted, action.Paths...)
	}
	err = r.call(ctx, r.kind.Delete, o, r.job.Desired, parts.Request{})
	if err != nil && !notFound(r.kind.Delete, err) {
		return blocked(err)
	}
	// "Not found" for what a read has just shown may be lag, and proves no more than a read does.
	if err == nil {
		r.memory.deletedAt = r.now()
		r.keepStatus(o)
		r.note(false, "Deleted", "%s succeeded", r.kind.Delete.Operation)
	}
	if o, err = r.readResource(ctx, r.remembered()); o == nil && err == nil {
		return r.absent()
	}
	return awaitingDelete(o)
}

// awaitingDelete takes the latest observation; nil if that read failed.
func awaitingDelete(o *observation) Outcome {
	outcome := Stop(Progressing, ReasonDeleting, "waiting for AWS to finish deleting the resource")
	if o != nil && o.Busy != "" {
		outcome.Message += "; " + o.Busy
	}
	return outcome
}

// lacksName reports whether spec leaves out an identity field that it must have.
func (r *run) lacksName() bool {
	return len(r.namedIdentity(r.identity)) == 0 || slices.ContainsFunc(r.kind.Identity, func(path parts.Path) bool {
		return r.planner.Policies()[path].Required && !r.identity.Get(path).Exists()
	})
}

// absent decides whether a read that shows nothing can be believed.
func (r *run) absent() Outcome {
	intent := r.state.Ownership.Intent
	switch {
	case !r.memory.deletedAt.IsZero():
	case r.awaitingCreate():
		return Stop(Progressing, ReasonDeleting, "AWS does not show the resource, but it was created so lately that it may yet appear")
	case intent != nil && !r.createLeftNothing():
		return r.unconfirmed()
	}
	return Outcome{Phase: Released}
}

func blocked(err error) Outcome {
	outcome := Failure(err)
	_, outcome.Foreseen = errors.AsType[inUseError](err)
	outcome.Reason, outcome.InUse = ReasonDeletionBlocked, outcome.Foreseen || awserr.InUse(err)
	if awserr.NotEmpty(err) {
		outcome.Message = "the resource is not empty; empty it, or annotate this object with " + ForceDeleteAnnotation +
			`="true" to delete its contents too: ` + outcome.Message
	}
	return outcome
}

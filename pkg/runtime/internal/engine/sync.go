package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxRounds bounds how long one object holds a worker. The rest waits for the next run.
const maxRounds = 4

// Sync brings the resource to the job's spec, as far as it can without waiting, and updates state.
func (e *Engine) Sync(ctx context.Context, job Job, state *State, memory *Memory) Outcome {
	r := &run{Engine: e, job: job, state: state, memory: memory}
	r.job.Desired = e.planner.Policies().Normalize(job.Desired)
	r.identity = r.pinnedIdentity()
	if job.Preview {
		r.job.Store = previewStore{}
		if !state.MayExist() && !job.ReadOnly {
			// A preview lays claim to nothing, so deleting its object can never delete a resource.
			defer func(before State) { *state = before }(*state)
		}
	}
	outcome := r.sync(ctx)
	r.announceWrites()
	outcome.Repaired = len(r.drifted) > 0 || r.recreated
	return r.finish(outcome)
}

func (r *run) sync(ctx context.Context) Outcome {
	if outcome, ok := r.checkTarget(); !ok {
		return outcome
	}
	if slices.ContainsFunc(r.kind.Identity, func(path parts.Path) bool { return slices.Contains(r.job.Held, path) }) {
		return Outcome{Phase: Progressing, Reason: ReasonWaitingForReference}
	}
	if outcome, ok := r.checkIdentity(); !ok {
		return outcome
	}
	if r.job.ReadOnly {
		return r.observeOnly(ctx)
	}
	if err := r.checkSpecHasBoundary(); err != nil {
		return Failure(err)
	}
	if outcome, ok := r.checkNoLongerObserving(ctx); !ok {
		return outcome
	}
	if r.job.Adoption.Policy != "" && !r.state.MayExist() {
		if outcome, done := r.adopt(ctx); done {
			return outcome
		}
	}
	if r.job.Adoption.Inherited && r.state.Ownership.Bound {
		r.assumeSent()
	}
	if err := r.followTask(ctx); err != nil {
		return Failure(err)
	}
	readAt := r.now()
	r.firstSearch = r.neverSought()
	o, err := r.locate(ctx)
	r.firstSearch = false
	if err != nil {
		return Failure(err)
	}
	if o != nil && r.job.Defaults.Premise == Absent {
		return wrongPremise()
	}
	if o == nil {
		r.state.Ownership.Usable = false
		created, outcome := r.create(ctx, readAt)
		if created == nil {
			return outcome
		}
		if o, err = r.locate(ctx); err != nil {
			return Failure(err)
		}
		if o == nil {
			return Stop(Progressing, ReasonCreating, "waiting for AWS to show the new resource")
		}
	}
	for round := 1; ; round++ {
		outcome, wrote := r.converge(ctx, o)
		if !wrote || round == maxRounds {
			return outcome
		}
		if o, err = r.readResource(ctx, r.remembered()); err != nil {
			return Failure(err)
		}
		if o == nil {
			return outcome
		}
	}
}

// converge plans against one observation and sends what it can. If it wrote without fault, only
// another read can tell whether the resource is synced.
func (r *run) converge(ctx context.Context, o *observation) (outcome Outcome, wrote bool) {
	switch whose, outcome := r.judge(o); whose {
	case foreign:
		r.state.Ownership.HandedTo = cmp.Or(r.newOwner(o), r.state.Ownership.HandedTo)
		r.disown()
		return outcome, false
	case undecided:
		return outcome, false
	}
	// Where only the owner tag says that the resource is the object's, binding it is an adoption.
	// A preview binds nothing for good, and so can wait for the changes.
	reclaims := r.job.Preview && !r.state.MayExist()
	if !r.job.Preview && !r.state.MayExist() {
		if _, refusal := r.propose(ctx, ActionAdopt, o, func() []plan.Change { return nil }); refusal != nil {
			return *refusal, false
		}
	}
	r.bind(o)
	lifecycle := r.lifecycle()
	// A resource that is being changed can still be referred to.
	r.state.Ownership.Usable = r.settled(o) ||
		r.state.Ownership.Usable && !r.inState(o, lifecycle.Failed) && !r.inState(o, lifecycle.Deleting)
	if r.taskRuns() || !r.settled(o) && !slices.ContainsFunc(r.kind.Updates, func(update parts.Update) bool { return r.inState(o, during(update)) }) {
		if err := r.job.Store.SaveRecord(ctx, r.state.Record); err != nil {
			return storeFailure(err), false
		}
		return r.unsettled(o), false
	}

	unread, err := r.readParts(ctx, o, func(update parts.Update) bool {
		return r.planner.NeedsRead(update, r.job.Desired, r.state.Record)
	})
	if err != nil {
		return Failure(err), false
	}
	input := r.input(o)
	var faults []error
	for _, update := range r.kind.Updates {
		if err := unread[update]; err != nil {
			// What could not be read is not absent: leave that part alone.
			input.Held, faults = append(input.Held, update.Paths()...), append(faults, err)
		}
	}
	r.keepStatus(o)
	if len(faults) == 0 {
		r.state.Chosen = r.withDefaults(r.chosen(o), o)
	}
	input.Observed = r.withPending(input.Observed)
	todo := r.planner.Plan(input)
	if err := r.boundaryFirst(o, &todo); err != nil {
		return Failure(err), false
	}
	r.state.Ownership.ImmutableDiffers = len(todo.Immutable) > 0
	var refusal *Outcome
	if action := ActionUpdate; len(todo.Actions) > 0 || reclaims {
		if reclaims {
			action = ActionAdopt
		}
		ctx, refusal = r.propose(ctx, action, o, func() []plan.Change { return r.planner.Changes(input, todo.Actions) })
	}
	// Without a write the record stays as it was, or taking back an edit would reset a field that was never sent.
	var result execution
	if refusal == nil && !r.job.Preview {
		if result, err = r.apply(ctx, o, input, todo); err != nil {
			return storeFailure(err), false
		}
	}
	faults = append(faults, result.faults...)

	outcome = r.summarize(o, todo, result, faults)
	switch {
	case refusal == nil:
	case outcome.Phase == Terminal || outcome.Phase == Recoverable:
		outcome.Message += "; also, " + refusal.Message
	default:
		outcome = *refusal
	}
	outcome.Advisories = advisories(todo)
	return outcome, result.wrote && (len(faults) == 0 || r.taskRuns())
}

// apply stores a plan's record and sends its actions. An error is the store's, and nothing was sent.
func (r *run) apply(ctx context.Context, o *observation, input plan.Input, todo plan.Plan) (execution, error) {
	matched := r.matched(input, todo)
	r.noteMatched(todo.Record, matched)
	if err := r.job.Store.SaveRecord(ctx, todo.Record); err != nil {
		return execution{}, err
	}
	r.state.Record = todo.Record
	earlier := len(r.accepted)
	result := r.execute(ctx, o, todo.Actions)
	r.state.Record = r.state.Record.WithoutUnsent(input.Record, result.unsent, result.sent)
	r.noteRepairs(o, r.accepted[earlier:], matched)
	return result, nil
}

func advisories(todo plan.Plan) []string {
	var all []string
	for _, path := range todo.Inert {
		all = append(all, fmt.Sprintf("%s has no effect without the setting that it belongs to", path))
	}
	for _, path := range todo.Stuck {
		all = append(all, fmt.Sprintf("%s was removed from spec, and AWS cannot reset it, so it keeps its last value", path))
	}
	return all
}

func (r *run) summarize(o *observation, todo plan.Plan, result execution, faults []error) Outcome {
	var pending []parts.Path
	for _, action := range todo.Actions {
		pending = append(pending, action.Paths...)
	}
	switch {
	case len(faults) > 0:
		return Failure(faults...)
	case !r.settled(o):
		return r.unsettled(o)
	case len(todo.Immutable) > 0:
		return Stop(Terminal, ReasonInvalidSpec, "AWS cannot change %s once the resource exists, and has %s",
			listPaths(todo.Immutable), r.describeObserved(o, todo.Immutable[0]))
	case len(todo.Repeated) > 0:
		return Stop(Terminal, ReasonInvalidSpec, "%s twice, with different settings; keep one", strings.Join(todo.Repeated, " and "))
	case len(result.persisting) > 0:
		return Stop(Terminal, ReasonDifferencePersists,
			"AWS accepted %s and still reports another value; it will be sent again when spec or that value changes", listPaths(result.persisting))
	case len(pending) > 0:
		return Stop(Progressing, ReasonUpdating, "waiting for AWS to show the change to %s", listPaths(pending))
	case len(r.unapplied(o)) > 0:
		return Stop(Progressing, ReasonUpdating, "AWS has yet to apply the change to %s", listPaths(r.unapplied(o)))
	case len(r.job.Held)+len(r.job.Pending) > 0:
		return Outcome{Phase: Progressing, Reason: ReasonWaitingForReference}
	}
	return Stop(Synced, ReasonSynced, "AWS matches spec")
}

// describeObserved shows AWS's value of a field, unless it is unknown or may be sensitive.
func (r *run) describeObserved(o *observation, path parts.Path) string {
	secret := slices.ContainsFunc(r.kind.Fields, func(field parts.Field) bool {
		return field.Sensitive && (field.Path.Within(path) || path.Within(field.Path))
	})
	if secret || !o.get(path).Exists() {
		return "another value"
	}
	return fmt.Sprintf("%s for %s", o.get(path).JSON(), path)
}

func (r *run) input(o *observation) plan.Input {
	return plan.Input{
		Desired: r.job.Desired, Observed: o.fields, Tags: r.wantedTags(), ObservedTags: o.ObservedTags,
		Record: r.state.Record, Held: slices.Clone(r.job.Held), Pending: r.job.Pending, IgnoreDrift: r.job.IgnoreDrift, Resend: o.Resend,
		Defaulted: slices.Collect(maps.Keys(r.job.Defaults.Values)),
	}
}

func (r *run) wantedTags() map[string]string {
	if r.kind.Tagging == nil {
		return nil
	}
	tags := map[string]string{}
	maps.Copy(tags, r.job.Tags)
	tags[parts.OwnerTag] = r.job.Owner
	return tags
}

func during(update parts.Update) []string {
	switch part := update.(type) {
	case *parts.Step:
		return part.During
	case *parts.Collection:
		return part.During
	}
	return nil
}

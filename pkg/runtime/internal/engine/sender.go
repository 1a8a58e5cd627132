package engine

import (
	"context"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// sendings is what became of a plan's actions.
type sendings struct {
	faults []error
	// accepted lists the fields that AWS took a write for, persisting those whose writes it accepts to no effect,
	// and abandoned those whose change it had scheduled and did not make.
	accepted, persisting, abandoned []tree.Path
	// sent lists the actions that may have reached AWS, and unsent those that certainly changed nothing.
	sent, unsent []plan.Action
	// putOff is set when an action waits only for a read of what was accepted.
	putOff bool
	// lasting counts the faults that are refusals which have outlasted the consistency window.
	lasting int
}

// sender sends approved actions to the resource that was seen.
type sender struct {
	*pass
	writer remote.Writer
}

func (s sender) send(ctx context.Context, action plan.Action) error {
	reply, err := s.writer.Send(ctx, s.seen, action)
	if reply != nil {
		s.tasks().note(action.Part, reply)
		s.keepStatus(reply)
	}
	return err
}

// keepStatus keeps what a write has put in status, such as AWS's warnings, which no read would show.
func (s sender) keepStatus(reply *remote.Observation) {
	before, after := s.seen.Fields.Field("status"), reply.Fields.Field("status")
	for _, name := range slices.Concat(before.Keys(), after.Keys()) {
		path, value := tree.Path("status").Child(name), after.Field(name)
		isTask := s.kind.Task != nil && s.kind.Task.ID.Within(path)
		if !isTask && !value.Equal(before.Field(name)) {
			s.seen.Fields, s.rec.Status = s.seen.Fields.With(path, value), s.rec.Status.WithField(name, value)
		}
	}
}

// dispatch is the sending of one plan.
type dispatch struct {
	sender
	result sendings
	// remembered is what memory is to hold of accepted writes afterwards.
	remembered map[string]record.Sending
	// stopped holds the parts of which nothing more is sent.
	stopped map[string]bool
	// evicted holds the removals that have made room for items which have yet to be added.
	evicted []plan.Action
}

// sendAll sends the actions in order. A part that fails or waits holds up only itself, and the parts that need it.
func (s sender) sendAll(ctx context.Context, actions []plan.Action) sendings {
	d := &dispatch{sender: s, remembered: s.underWay(), stopped: map[string]bool{}}
	for queue := plan.SetApart(actions, s.keptApart()); len(queue) > 0; {
		queue = d.sendFirst(ctx, queue)
	}
	s.memory.sent = d.remembered
	return d.result
}

// sendFirst deals with the first action of a queue, and returns what is left to do.
func (d *dispatch) sendFirst(ctx context.Context, queue []plan.Action) []plan.Action {
	action, rest := queue[0], queue[1:]
	err := d.offer(ctx, action)
	if err == nil {
		return rest
	}
	if awserr.Full(err) {
		if reordered := d.makeRoom(queue); reordered != nil {
			return reordered
		}
		d.fail(action, err)
		d.putBack(ctx, action.Part)
		return rest
	}
	if action.Separable && len(action.Pieces) > 0 && faultsValue(err) {
		return slices.Concat(d.isolate(ctx, action, err), rest)
	}
	d.fail(action, err)
	if action.Adds && awserr.Refused(err) && !awserr.Throttled(err) {
		d.putBack(ctx, action.Part)
	}
	return rest
}

// offer sends an action unless something holds it back. It notes all but a failure.
func (d *dispatch) offer(ctx context.Context, action plan.Action) error {
	key := fingerprint(action, d.seen)
	before, repeat := d.memory.sent[key]
	if repeat {
		d.remembered[key] = before
	}
	if d.holdsBack(action, before) {
		return nil
	}
	if err := d.send(ctx, action); err != nil {
		return err
	}
	d.remembered[key] = record.Sending{Count: before.Count + 1, Last: d.now(), Wanted: d.wantedDigest(),
		Fields: action.Paths}
	d.rec.Applied = plan.After(d.rec.Applied, action)
	d.result.sent, d.result.accepted = append(d.result.sent, action), append(d.result.accepted, action.Paths...)
	d.noteRoom(action)
	delete(d.memory.refused, action.Part)
	return nil
}

// holdsBack reports whether an action is not to be sent now, and notes why.
func (d *dispatch) holdsBack(action plan.Action, before record.Sending) bool {
	result := &d.result
	switch {
	case d.stopped[action.Part], d.tasks().running():
	case action.Wait.For != "":
		result.putOff = result.putOff || action.Wait.Turn
	case len(result.accepted) > 0 && d.seen.Lifecycle().OneAtATime:
		result.putOff = true
	case d.tasks().failure(action.Part) != nil:
		result.faults = append(result.faults, d.tasks().failure(action.Part))
	case !d.seen.Settled() && !d.seen.In(action.During), before.Count > 0 && d.isRecent(before.Last):
	case !d.futile(before):
		return false
	default:
		if before.Progress == record.Promised {
			result.abandoned = append(result.abandoned, action.Paths...)
		} else {
			result.persisting = append(result.persisting, action.Paths...)
		}
		d.stopped[action.Part] = !action.Separable
		return true
	}
	result.unsent, d.stopped[action.Part] = append(result.unsent, action), true
	return true
}

// fail notes a write that AWS did not accept.
func (d *dispatch) fail(action plan.Action, err error) {
	if remote.Refused(err) {
		d.result.unsent = append(d.result.unsent, action)
	} else {
		d.result.sent = append(d.result.sent, action)
	}
	if action.Finishes && awserr.Terminal(err) {
		// AWS has nothing to finish, as after a finish whose reply was lost. Only the whole step is sure to be taken.
		d.rec.Applied = d.planner.Doubting(d.rec.Applied, action.Part)
	}
	if isRefusal(err) && d.refusedFor(action.Part) > d.window {
		d.result.lasting++
	}
	d.result.faults = append(d.result.faults, d.explainRefusal(action, err))
	d.stopped[action.Part] = !action.Separable || !faultsValue(err)
}

package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxSends is how often one write is sent while AWS accepts it and reports no change. The second
// covers someone undoing the first before we read it back.
const maxSends = 2

// lastSendAfter is when one more is sent, in case someone undid both and has since stopped.
const lastSendAfter = time.Hour

// sending is a write that AWS accepted and has yet to show.
type sending struct {
	count int
	last  time.Time
	// wanted is a digest of all that the user asked for at the time.
	wanted string
}

// futile reports whether there is no new reason to think that the write would take effect.
func (s sending) futile(now time.Time, wanted string) bool {
	return s.wanted == wanted && (s.count > maxSends || s.count == maxSends && now.Before(s.last.Add(lastSendAfter)))
}

type execution struct {
	wrote  bool
	faults []error
	// persisting lists fields whose writes AWS accepts to no effect.
	persisting []tree.Path
	// sent lists the actions that may have reached AWS, and unsent those that certainly changed nothing.
	sent, unsent []plan.Action
}

// execute sends the actions in order. A part that fails or waits holds up only itself.
func (r *run) execute(ctx context.Context, o *observation, actions []plan.Action) execution {
	var result execution
	sent := map[string]sending{}
	stopped := map[string]bool{}
	for _, action := range actions {
		key := fingerprint(action, o)
		before, repeat := r.memory.sent[key]
		if repeat {
			sent[key] = before
		}
		switch {
		case stopped[action.Part], result.wrote && r.lifecycle().OneAtATime, r.taskRuns():
			result.unsent = append(result.unsent, action)
			continue
		case r.taskFailure(action.Part) != nil:
			stopped[action.Part] = true
			result.unsent, result.faults = append(result.unsent, action), append(result.faults, r.taskFailure(action.Part))
			continue
		case !r.settled(o) && !r.inState(o, action.During), repeat && r.now().Before(before.last.Add(r.window)):
			stopped[action.Part] = true
			result.unsent = append(result.unsent, action)
			continue
		case before.futile(r.now(), r.wantedDigest()):
			stopped[action.Part] = true
			result.persisting = append(result.persisting, action.Paths...)
			continue
		}
		err := r.send(ctx, o, action)
		if refused(err) {
			result.unsent = append(result.unsent, action)
		} else {
			result.sent = append(result.sent, action)
		}
		if err != nil {
			stopped[action.Part] = true
			result.faults = append(result.faults, err)
			continue
		}
		sent[key] = sending{count: before.count + 1, last: r.now(), wanted: r.wantedDigest()}
		r.state.Record = r.state.Record.After(action)
		r.accepted = append(r.accepted, action.Paths...)
		result.wrote = true
	}
	r.memory.sent = sent
	return result
}

// refused reports whether a write certainly changed nothing.
func refused(err error) bool {
	return isInvalid(err) || awserr.Refused(err)
}

func (r *run) wantedDigest() string {
	return tree.String(fmt.Sprint(r.job.Desired.JSON(), r.job.Tags, r.job.Request)).Digest()
}

// send runs one action. A write's reply is no read, so it leaves the observation as it was.
func (r *run) send(ctx context.Context, o *observation, action plan.Action) error {
	scratch := *o
	err := r.call(ctx, action.Binding, &scratch, r.planner.Policies().Normalize(action.Send), parts.Request{Tags: action.Tags, TagKeys: action.TagKeys})
	if err == nil {
		r.noteTask(action.Part, &scratch)
	}
	if action.Removes && notFound(action.Binding, err) {
		return nil
	}
	return r.awaiting(err)
}

// fingerprint is the same for two actions only if they send the same against the same values.
func fingerprint(action plan.Action, o *observation) string {
	key := fmt.Sprint(action.Part, action.Binding.Operation, action.Send.JSON(), action.Tags, action.TagKeys)
	// The other items of a collection change as their own writes land.
	if !action.PerItem {
		for _, path := range action.Paths {
			key += o.fields.Get(path).JSON()
		}
	}
	return tree.String(key).Digest()
}

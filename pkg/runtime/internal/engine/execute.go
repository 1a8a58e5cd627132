package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxSends is how often one write is sent while AWS accepts it and reports no change. The second
// covers someone undoing the first before we read it back.
const maxSends = 2

// sending is a write that AWS accepted and has yet to show.
type sending struct {
	count int
	last  time.Time
}

type execution struct {
	wrote  bool
	faults []error
	// persisting lists fields whose writes AWS accepts to no effect.
	persisting []tree.Path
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
		case stopped[action.Part], result.wrote && r.lifecycle().OneAtATime:
			continue
		case !r.settled(o) && !r.inState(o, action.During), repeat && r.now().Before(before.last.Add(r.window)):
			stopped[action.Part] = true
			continue
		case before.count >= maxSends:
			stopped[action.Part] = true
			result.persisting = append(result.persisting, action.Paths...)
			continue
		}
		if err := r.send(ctx, o, action); err != nil {
			stopped[action.Part] = true
			result.faults = append(result.faults, err)
			continue
		}
		sent[key] = sending{count: before.count + 1, last: r.now()}
		r.state.Record = r.state.Record.After(action)
		r.accepted = append(r.accepted, action.Paths...)
		result.wrote = true
	}
	r.memory.sent = sent
	return result
}

// send runs one action. A write's reply is no read, so it leaves the observation as it was.
func (r *run) send(ctx context.Context, o *observation, action plan.Action) error {
	scratch := *o
	err := r.call(ctx, action.Binding, &scratch, action.Send, parts.Request{Tags: action.Tags, TagKeys: action.TagKeys})
	if action.Removes && notFound(action.Binding, err) {
		return nil
	}
	return err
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

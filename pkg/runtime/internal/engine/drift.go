package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// A write repairs drift if AWS once had the very value that is still asked for. The generation
// cannot tell that: references, Secrets and the controller's own tags change without it.

// matchedKey is where the record holds a mark for each top-level field whose value AWS was seen to have.
const matchedKey = "matched"

// ReasonDriftRepaired is the reason of the Event that names the fields.
const ReasonDriftRepaired = "DriftRepaired"

// mark is short, since each object stores one for each field.
func (r *run) mark(field tree.Path) string {
	value := r.job.Desired.Get(field).JSON()
	if r.kind.Tagging != nil && field == r.kind.Tagging.Fields[0] {
		value = fmt.Sprintf("%q", r.wantedTags())
	}
	return tree.String(string(field) + value).Digest()[:8]
}

// enforced lists the top-level fields that can drift.
func (r *run) enforced() []tree.Path {
	var fields []tree.Path
	if r.kind.Tagging != nil {
		fields = append(fields, r.kind.Tagging.Fields[0])
	}
	for _, update := range r.kind.Updates {
		collection, ok := update.(*parts.Collection)
		for _, field := range update.Paths() {
			if r.job.Desired.Get(field).Exists() || ok && collection.GrantsAccess {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// matched lists the fields that AWS was seen to match, by this plan or before it, and that have not been edited since.
func (r *run) matched(input plan.Input, todo plan.Plan) []tree.Path {
	settled := len(todo.Actions)+len(todo.Repeated)+len(input.Held)+len(input.Pending) == 0
	marks := strings.Fields(input.Record.Applied[matchedKey])
	return slices.DeleteFunc(r.enforced(), func(field tree.Path) bool {
		return slices.Contains(todo.Inert, field) || !settled && !slices.Contains(marks, r.mark(field))
	})
}

func (r *run) noteMatched(record plan.Record, fields []tree.Path) {
	var marks []string
	for _, field := range fields {
		marks = append(marks, r.mark(field))
	}
	if delete(record.Applied, matchedKey); len(marks) > 0 {
		record.Applied[matchedKey] = strings.Join(marks, " ")
	}
}

// noteRepairs picks the drift out of the paths that were just written. A repaired field is unmarked
// until a read shows it right, so that a repair of several writes is announced once.
func (r *run) noteRepairs(o *observation, written, matched []tree.Path) {
	var still []tree.Path
	for _, field := range matched {
		repaired := slices.DeleteFunc(slices.Clone(written), func(path tree.Path) bool { return !path.Within(field) })
		if len(repaired) == 0 {
			still = append(still, field)
		} else if r.settled(o) { // Out of a failed state, fields are sent again though they have not changed.
			r.drifted = append(r.drifted, repaired...)
		}
	}
	r.noteMatched(r.state.Record, still)
}

// announceWrites names each field that was written in one Event.
func (r *run) announceWrites() {
	if edited := slices.DeleteFunc(slices.Clone(r.accepted), func(path tree.Path) bool { return slices.Contains(r.drifted, path) }); len(edited) > 0 {
		r.note(false, "Updated", "sent %s", listPaths(edited))
	}
	if fields := listPaths(r.drifted); fields != "" {
		r.events = append(r.events, Event{
			Warning: true, Reason: ReasonDriftRepaired, Action: "Repair " + fields, Message: "set back what was changed outside Kubernetes: " + fields,
		})
	}
}

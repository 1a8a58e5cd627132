package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// WhileDeleting returns a part's name, and whether an edit of it may be sent during deletion.
func WhileDeleting(update parts.Update) (name string, may bool) {
	switch part := update.(type) {
	case *parts.Step:
		return part.Name, part.WhileDeleting
	case *parts.Collection:
		return part.Name, part.WhileDeleting
	}
	return "", false
}

// noteSettled keeps, for each part that may run during deletion, a digest of the last spec that
// left it nothing to do.
func (d *draft) noteSettled(updates []parts.Update, desired tree.Value) {
	for _, update := range updates {
		if name, may := WhileDeleting(update); may {
			digest := partDigest(update, desired)
			due := slices.ContainsFunc(d.plan.Actions, func(a Action) bool { return a.Part == name })
			if before, known := d.Applied.Settled[name]; known && due {
				digest = before
			}
			d.plan.Applied.Settled[name] = digest
		}
	}
}

func partDigest(update parts.Update, desired tree.Value) string {
	var values []tree.Value
	for _, field := range update.Paths() {
		values = append(values, desired.Get(field))
	}
	return tree.List(values...).Digest()
}

// EditedSinceSettled reports whether the user has changed a part's fields since they last matched AWS.
func EditedSinceSettled(applied record.Applied, update parts.Update, desired tree.Value) bool {
	name, _ := WhileDeleting(update)
	settled, known := applied.Settled[name]
	return known && settled != partDigest(update, desired)
}

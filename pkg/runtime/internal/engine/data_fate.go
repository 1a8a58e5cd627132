package engine

import (
	"context"
	"errors"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// skipFinalSnapshot is the annotation by which a kind's delete goes without its way back.
const skipFinalSnapshot = "skip-final-snapshot"

// foreseeDataFate says what the delete would do to the resource's data, or why it would not be sent.
func (d *deletion) foreseeDataFate(ctx context.Context) (gate.DataFate, error) {
	lost := func(text string) (gate.DataFate, error) { return gate.DataFate{Lost: true, Text: text}, nil }
	switch d.kind.Data {
	case parts.DataNone:
		return gate.DataFate{Text: "it holds no data"}, nil
	case parts.DataElsewhere:
		return lost("data that depends on it is lost once it is gone")
	case parts.DataUnrecoverable:
		return lost("its data is lost for good: AWS keeps no way back")
	}
	objection := d.objectionToDelete(ctx)
	switch _, holdsData := errors.AsType[*parts.DataLossError](objection); {
	case holdsData && d.req.ForceDelete:
		return lost("its data is lost for good, by force-delete: " + objection.Error())
	case objection != nil:
		return gate.DataFate{}, objection
	case d.kind.Data == parts.DataUntilEmptied && d.req.ForceDelete:
		return lost("whatever it holds is lost for good, by force-delete")
	case d.kind.Data == parts.DataUntilEmptied:
		return gate.DataFate{Text: "no data is lost: it goes only once it is empty"}, nil
	case d.req.ForHooks[skipFinalSnapshot] == "true":
		return lost("no final snapshot is taken, by " + skipFinalSnapshot)
	}
	return gate.DataFate{Text: "its data is kept: in a final snapshot or backup, for a recovery window, or in its source"}, nil
}

// objectionToDelete runs the delete, unforced, up to its first write, which a preview's client refuses.
// It returns what a hook says would be lost, or the failure of a read.
func (d *deletion) objectionToDelete(ctx context.Context) error {
	unforced, seen := d.aws, *d.seen
	unforced.Request.ForceDelete, unforced.Guarded = false, true
	err := unforced.Read(ctx, d.kind.Delete, &seen)
	if _, holdsData := errors.AsType[*parts.DataLossError](err); holdsData ||
		awserr.Answered(err) && !remote.NotFound(d.kind.Delete, err) {
		return err
	}
	return nil
}

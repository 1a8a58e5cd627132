package engine

import (
	"context"
	"errors"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The annotations, under a service's own prefix, by which a delete loses more.
const (
	skipFinalSnapshot = "skip-final-snapshot"
	forceDelete       = "force-delete"
)

// DataFateOf says what a delete does to the data, as far as the kind and the annotations tell.
func DataFateOf(kind *parts.Kind, req *request.Request) gate.DataFate {
	lost := func(text string) gate.DataFate { return gate.DataFate{Lost: true, Text: text} }
	switch data := kind.Data; {
	case data == parts.DataNone:
		return gate.DataFate{Text: "it holds no data"}
	case data == parts.DataElsewhere:
		return lost("data that depends on it is lost once it is gone")
	case data == parts.DataUnrecoverable:
		return lost("its data is lost for good: AWS keeps no way back")
	case data == parts.DataUntilEmptied && (req.ForceDelete || req.ForHooks[forceDelete] == "true"):
		return lost("whatever it holds is lost for good, by " + forceDelete)
	case data == parts.DataUntilEmptied:
		return gate.DataFate{Text: "no data is lost: it goes only once it is empty"}
	case req.ForHooks[skipFinalSnapshot] == "true":
		return lost("no final snapshot is taken, by " + skipFinalSnapshot)
	}
	return gate.DataFate{Text: "its data is kept: in a final snapshot or backup, for a recovery window, or in its source"}
}

// foreseeDataFate also asks the kind's hooks, which know the resource. An error is why the delete would not be sent.
func (d *deletion) foreseeDataFate(ctx context.Context) (gate.DataFate, error) {
	if d.kind.Data != parts.DataUntilEmptied && d.kind.Data != parts.DataRecoverable {
		return DataFateOf(d.kind, d.req), nil
	}
	objection := d.objectionToDelete(ctx)
	if _, holdsData := errors.AsType[*parts.DataLossError](objection); holdsData && d.req.ForceDelete {
		return gate.DataFate{Lost: true, Text: "its data is lost for good, by " + forceDelete + ": " + objection.Error()}, nil
	}
	return DataFateOf(d.kind, d.req), objection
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

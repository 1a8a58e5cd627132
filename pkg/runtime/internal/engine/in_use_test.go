package engine_test

import (
	"context"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestResourceInUseIsNotDrained(t *testing.T) {
	w, o := calm(t, variant{named: true}, `{"name":"shared","members":["a"]}`)
	w.expect(o, engine.ReasonSynced)
	o.deleting = true
	writes := w.writes
	for err, inUse := range map[error]bool{parts.InUsef("%s holds it", "a tenant"): true, refusal("AccessDenied"): false} {
		w.kind.InUse = &parts.Binding{Run: failWith(err)}
		w.expect(o, engine.ReasonDeletionBlocked)
		if w.writes != writes || o.last.InUse != inUse || o.last.Message != err.Error() {
			t.Errorf("%v: made %d writes, and ended with %+v", err, w.writes-writes, o.last)
		}
	}
	w.kind.InUse.Run = failWith(nil)
	if w.pass(o); len(w.live()) > 0 {
		t.Errorf("the resource stays: %s", o.last.Message)
	}
}

func TestInUseIsNotAskedWithNothingToDrain(t *testing.T) {
	w, o := calm(t, variant{named: true}, `{"name":"shared"}`)
	w.kind.InUse = &parts.Binding{Run: failWith(refusal("AccessDenied"))}
	w.expect(o, engine.ReasonSynced)
	o.deleting = true
	if w.pass(o); len(w.live()) > 0 {
		t.Errorf("the resource stays: %s", o.last.Message)
	}
}

func TestDeleteThatIsATaskReportsOnIt(t *testing.T) {
	w, o := calm(t, variant{named: true}, `{"name":"shared"}`)
	w.expect(o, engine.ReasonSynced)
	w.kind.Delete.Run = func(_ context.Context, x *call) error {
		x.Observed = x.Observed.With("status.task", tree.String("task 7"))
		return nil
	}
	read := w.kind.Read.Run
	w.kind.Read.Run = func(ctx context.Context, x *call) error {
		task := x.Observed.Get("status.task")
		err := read(ctx, x)
		x.Observed, x.Reply.Busy = x.Observed.With("status.task", task), task.Text()
		return err
	}
	o.deleting = true
	for range 2 {
		if w.expect(o, engine.ReasonDeleting); !strings.HasSuffix(o.last.Message, "task 7") {
			t.Errorf("the message is %q", o.last.Message)
		}
	}
}

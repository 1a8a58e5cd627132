package reconciler

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/pace"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
)

// visit is one object's turn with a worker. It joins the object to the controller's watches and AWS sessions.
type visit struct {
	*reconciler
	*cluster.Object
	key    refs.Key
	memory *memory
	// routine is set for a re-check of an object that was Synced and has not changed.
	routine bool
	began   time.Time
	// firstRead is when the pass began to call AWS; zero if it has not.
	firstRead time.Time
	// destination and session are nil until the pass has found its account.
	destination *destination
	session     *session.Session
}

// open returns a visit even if the object's record cannot be read.
func (r *reconciler) open(ctx context.Context, stored *unstructured.Unstructured, m *memory) (v *visit, err error) {
	v = &visit{reconciler: r, key: r.key(client.ObjectKeyFromObject(stored)), memory: m}
	v.Object, err = r.cluster.Open(ctx, stored, &watches{r, v.key, stored, v.locate}, &m.Memory)
	return v, err
}

// Report implements engine.Cluster. The session ends first, so that no batch waits for this pass.
func (v *visit) Report(ctx context.Context, result engine.Result) {
	v.closeSession()
	if result.Repaired {
		metrics.Repaired(v.kind.Name)
	}
	v.followEvents(ctx)
	v.nameCauses(result)
	v.Object.Report(ctx, result)
}

// count puts the object in the metrics under its stored Ready condition.
func (v *visit) count() {
	ready := report.Stored(v.Latest()).Ready()
	v.memory.presence.Set(v.kind.Name, ready.Status == metav1.ConditionTrue, ready.Reason)
}

// nextWait says when to come back.
func (v *visit) nextWait(ctx context.Context) (time.Duration, error) {
	ending, opts := v.Ending, v.Set.Options
	if ending.SaveFault != nil {
		v.rota.Leave(v.key) // Its line may be a hastened one, which would defeat the back-off.
	}
	switch {
	case apierrors.IsConflict(ending.SaveFault):
		return pace.ShortestWait, nil
	case ending.SaveFault != nil, ending.Phase == outcome.Released:
		return 0, client.IgnoreNotFound(ending.SaveFault)
	}
	after := v.memory.pace.Next(time.Now(), ending.Outcome, opts.Resync(v.kind.Name), opts.TerminalRetry)
	// No watch sees a connection's target mended.
	if ending.Connection.Stale {
		after = pace.ShortestWait
	} else if ending.Connection.Failed() {
		after = min(after, opts.TerminalRetry)
	}
	if v.startPolling(ctx, after) {
		after = min(after, unwatchedReferenceWait)
	}
	return v.comeBack(after), nil
}

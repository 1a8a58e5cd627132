package reconciler

import (
	"context"
	"fmt"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
)

const unwatchedReferenceWait = time.Second

// poll lets an object look often at a target that cannot be watched, such as one whose CRD is
// missing, while it calls AWS only at its usual pace.
type poll struct {
	// seen is the pollDigest of the last whole pass, and due the time of the next.
	seen string
	due  time.Time
}

// startPolling reports whether the object must look at its targets before the next whole pass.
func (v *visit) startPolling(ctx context.Context, nextPass time.Duration) bool {
	if req, _ := v.Request(ctx); !req.References.Poll || req.Deletion != nil {
		return false
	}
	v.memory.poll = poll{seen: v.pollDigest(ctx), due: time.Now().Add(nextPass)}
	return true
}

// stillWaiting reports whether this visit is a poll that found nothing new.
func (v *visit) stillWaiting(ctx context.Context) bool {
	if time.Now().Before(v.memory.poll.due) && v.pollDigest(ctx) == v.memory.poll.seen {
		return true
	}
	v.memory.poll = poll{}
	return false
}

// pollDigest covers all in Kubernetes that a pass depends on.
func (v *visit) pollDigest(ctx context.Context) string {
	// A whole pass reports the faults.
	namespace, _ := v.Namespace(ctx)
	req, fault := v.Request(ctx)
	return digest(fmt.Sprint(v.memory.pace.Inputs(), annotation.Ours(namespace), namespace.GetLabels(),
		v.roles.Revision(), v.defaultsSource.Revision(),
		req.References.Desired.JSON(), req.Spec.Secrets.Desired.JSON(), req.References.Waiting, req.References.Unready,
		req.Tags, req.References.Poll, fault))
}

package reconciler

import (
	"context"
	"fmt"
	"time"
)

// poll lets an object look often at a target that cannot be watched, such as one whose CRD is
// missing, while it calls AWS only at its usual pace.
type poll struct {
	// seen is the pollDigest of the last whole pass, and due the time of the next.
	seen string
	due  time.Time
	// defaults is what that pass worked with.
	defaults *defaulting
}

// stillWaiting reports whether this pass is a poll that found nothing new.
func (p *pass) stillWaiting(ctx context.Context) bool {
	if time.Now().Before(p.memory.poll.due) {
		probe := *p
		probe.defaults = p.memory.poll.defaults
		if _, _, err := probe.newJob(ctx); err == nil && probe.pollDigest(ctx) == p.memory.poll.seen {
			return true
		}
	}
	p.memory.poll = poll{}
	return false
}

// pollDigest covers all in Kubernetes that a pass depends on.
func (p *pass) pollDigest(ctx context.Context) string {
	namespace, _ := p.cachedNamespace(ctx) // A whole pass reports the fault.
	return digest(fmt.Sprint(p.memory.pace.inputs, ourAnnotations(namespace), namespace.GetLabels(), p.roles.Revision(), p.defaultsSource.Revision(),
		p.references.Desired.JSON(), p.references.Waiting, p.references.Poll))
}

package engine

import (
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
)

const (
	// maxStarts is how many resources in a row may vanish before they are ready, when AWS does not say why.
	maxStarts = 2
	// earlyDeath is the age up to which a resource that was never seen ready is taken to have held no data.
	earlyDeath = 10 * time.Minute
)

// noteStart follows a create that is confirmed.
func (p *pass) noteStart() {
	if p.kind.Lifecycle == nil {
		return
	}
	start := record.Start{Wanted: p.wantedDigest(), Count: 1}
	if p.rec.Start.Wanted == start.Wanted {
		start.Count += p.rec.Start.Count
	}
	p.rec.Start = start
}

// followStart notes whether a new resource has become ready, or why it has not.
func (p *pass) followStart(ctx context.Context) (err error) {
	start, seen := &p.rec.Start, p.seen
	if p.rec.Intent != nil || p.kind.Lifecycle == nil {
		return nil
	}
	if start.Count == 0 {
		p.noteEnd(ctx)
		return nil
	}
	if seen == nil && start.Cause == "" && p.kind.Lifecycle.Cause != "" {
		seen, err = p.aws.Remains(ctx, p.rec)
	}
	switch {
	case seen == nil:
	case seen.In(seen.Lifecycle().Ready):
		*start = record.Start{}
	case !seen.Dying():
		start.Cause, start.Early = "", false // It may be on its way to ready after all.
	case start.Cause == "" && seen.Cause() != "":
		start.Cause = seen.Cause()
		start.Early = p.rec.CreatedAt != nil && p.now().Sub(p.rec.CreatedAt.Time) < earlyDeath
	}
	return err
}

// noteEnd asks why a resource has vanished. That only serves a message, so a failed read holds nothing up.
func (p *pass) noteEnd(ctx context.Context) {
	if p.seen != nil || p.kind.Lifecycle.Cause == "" || p.req.Deletion != nil || !p.rec.MayExist() {
		return
	}
	if remains, err := p.aws.Remains(ctx, p.rec); err == nil && remains != nil {
		p.endCause = remains.Cause()
	}
}

// died reports whether another resource, made for the same spec, would probably end as the last did.
func (p *pass) died() bool {
	start := p.rec.Start
	return (start.Cause != "" || start.Count >= maxStarts) && start.Wanted == p.wantedDigest()
}

func explainDeath(p *pass) outcome.Outcome {
	cause := p.rec.Start.Cause
	if cause == "" {
		cause = "so did the one before, and AWS gives no reason"
	}
	return outcome.New(outcome.Terminal, outcome.ReasonFailed,
		"%s ended before it was ready: %s. No other is made until this object is edited.%s",
		p.recordedName(), cause, p.offerRetry())
}

// offerRetry gives a value that differs from the annotation's present one.
func (p *pass) offerRetry() string {
	const length = 8
	return p.req.Commands.Set("To try again as it is", annotation.ReconcileNow, "retry-"+p.wantedDigest()[:length])
}

package startup

import (
	"context"
	"time"

	"github.com/go-logr/logr"
)

const (
	firstRetry = 100 * time.Millisecond
	quickRetry = 2 * time.Second
	slowRetry  = 15 * time.Second
	reminder   = time.Minute
)

// await calls try until it succeeds, at most longest apart, and fails only when ctx ends.
// It logs each new reason for waiting, and repeats an old one now and then.
func await(ctx context.Context, what string, longest time.Duration, try func() error) error {
	log := logr.FromContextOrDiscard(ctx)
	var reason string
	var loggedAt time.Time
	for delay := firstRetry; ; delay = min(2*delay, longest) {
		err := try()
		switch {
		case err == nil:
			if !loggedAt.IsZero() {
				log.Info("No longer waiting", "for", what)
			}
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err.Error() != reason || time.Since(loggedAt) >= reminder:
			reason, loggedAt = err.Error(), time.Now()
			log.Info("Waiting", "for", what, "reason", reason)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(delay):
		}
	}
}

// Package pace says how long an object waits between its passes.
package pace

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
)

const (
	// ShortestWait is for a pass that should follow at once.
	ShortestWait          = 300 * time.Millisecond
	shortestThrottledWait = time.Second
	// LongestPoll bounds the wait while AWS is at work.
	LongestPoll  = 30 * time.Second
	longestRetry = 2 * time.Minute
)

// Pace spaces out an object's passes. Each wait is a share of how long the object has been as it
// is, so the delay that waiting adds stays in proportion.
type Pace struct {
	inputs string
	// terminal is set after a terminal fault. since is zero while nothing is wrong or under way.
	terminal bool
	since    time.Time
}

// NoteInputs starts afresh when the user has changed something.
func (p *Pace) NoteInputs(inputs string) {
	if inputs != p.inputs {
		*p = Pace{inputs: inputs}
	}
}

// Inputs returns what NoteInputs was last given.
func (p *Pace) Inputs() string { return p.inputs }

// Next returns the wait before the pass that follows one with this ending.
func (p *Pace) Next(now time.Time, ending outcome.Outcome, resync, terminalRetry time.Duration) time.Duration {
	// A fault and the wait that follows it may take turns, and must not restart the back-off.
	if p.since.IsZero() || p.terminal && ending.Phase != outcome.Terminal {
		p.since = now
	}
	p.terminal = ending.Phase == outcome.Terminal
	elapsed := now.Sub(p.since)
	switch {
	case ending.Phase == outcome.Synced, ending.Phase == outcome.Held, ending.Reason == outcome.ReasonWaitingForReference:
		p.since = time.Time{}
		return resync
	case ending.Reason == outcome.ReasonLost:
		// Someone is probably restoring it.
		return min(terminalRetry, resync)
	case ending.Phase == outcome.Terminal:
		return max(min(elapsed, resync), terminalRetry)
	case awserr.Throttled(ending.Err):
		// Objects that were throttled together must not come back together.
		return wait.Jitter(max(min(elapsed/3, longestRetry/2), shortestThrottledWait), 1)
	case ending.Phase == outcome.Progressing, ending.InUse:
		return max(min(elapsed/4, LongestPoll), ShortestWait)
	}
	return max(min(elapsed/3, longestRetry), ShortestWait)
}

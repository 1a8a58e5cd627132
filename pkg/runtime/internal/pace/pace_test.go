package pace

import (
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
)

func TestPace(t *testing.T) {
	const resync, terminalRetry = 10 * time.Hour, 5 * time.Minute
	busy, fault := outcome.Outcome{Phase: outcome.Progressing}, outcome.Outcome{Phase: outcome.Recoverable}
	terminal, synced := outcome.Outcome{Phase: outcome.Terminal}, outcome.Outcome{Phase: outcome.Synced}
	waiting := outcome.Outcome{Phase: outcome.Progressing, Reason: outcome.ReasonWaitingForReference}
	var p Pace
	now := time.Unix(1e9, 0)
	for _, step := range []struct {
		name, inputs string
		after        time.Duration
		ending       outcome.Outcome
		want         time.Duration
	}{
		{"first poll", "a", 0, busy, ShortestWait},
		{"polls slow down", "a", time.Minute, busy, 15 * time.Second},
		{"a fault keeps the back-off", "a", 0, fault, 20 * time.Second},
		{"longest poll", "a", time.Hour, busy, LongestPoll},
		{"longest retry", "a", 0, fault, longestRetry},
		{"in use is polled", "a", 0, outcome.Outcome{Phase: outcome.Recoverable, InUse: true}, LongestPoll},
		{"an edit starts afresh", "b", 0, fault, ShortestWait},
		{"terminal", "b", 0, terminal, terminalRetry},
		{"terminal slows down", "b", time.Hour, terminal, time.Hour},
		{"terminal is never slower than a resync", "b", 99 * time.Hour, terminal, resync},
		{"healing starts afresh", "b", 0, busy, ShortestWait},
		{"synced", "b", time.Hour, synced, resync},
		{"drift starts afresh", "b", resync, busy, ShortestWait},
		{"a watch ends a wait", "b", time.Hour, waiting, resync},
		{"a long wait slows nothing", "b", time.Hour, busy, ShortestWait},
	} {
		now = now.Add(step.after)
		p.NoteInputs(step.inputs)
		if got := p.Next(now, step.ending, resync, terminalRetry); got != step.want {
			t.Errorf("%s: got %v, want %v", step.name, got, step.want)
		}
	}
}

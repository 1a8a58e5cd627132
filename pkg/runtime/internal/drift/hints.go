package drift

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
)

const (
	// freeHints is how many events of one operation may wake an object in vain. From then on one does each period.
	freeHints = 5
	// mostOperations bounds those that are told apart, since a forger can make up any number.
	mostOperations = 8
	// soon is the first wait before a read is made again.
	soon = 5 * time.Second
	// mostCauses is how many calls an Event names.
	mostCauses = 3
)

// hints paces the reads that events ask of one object, and remembers who may have changed it.
// Each operation has its own pace, so a busy one that changes nothing of ours delays no other.
type hints struct {
	paces  map[string]*pace
	causes []cause
}

type cause struct {
	text             string
	arrived, settles time.Time
}

// pace holds the reads that are owed to the events of one operation.
type pace struct {
	allowance *rate.Limiter
	// settles is when AWS will show the latest change at the latest.
	settles time.Time
	// next is when to read again; zero if no read is owed.
	next  time.Time
	spent bool
}

// note takes an event whose change AWS shows by the given time, and reports whether to read now.
func (h *hints) note(event *cloudtrail.Event, now, settles time.Time, period time.Duration) (read bool) {
	h.causes = append(h.causes[max(0, len(h.causes)+1-mostCauses):], cause{event.String(), now, settles})
	operation := event.Operation
	if h.paces[operation] == nil && (len(h.paces) >= mostOperations || len(operation) > 100) {
		operation = ""
	}
	p := h.paces[operation]
	if p == nil {
		p = &pace{allowance: rate.NewLimiter(rate.Every(period), freeHints)}
		h.paces[strings.Clone(operation)] = p
	}
	p.settles, p.spent = latest(p.settles, settles), !p.allowance.AllowN(now, 1)
	switch {
	case p.spent && p.next.IsZero():
		p.next = now.Add(period)
	case !p.spent && p.settles.After(now):
		p.next = now.Add(min(soon, p.settles.Sub(now)))
	}
	return !p.spent
}

// isReadDue reports whether a read is owed by now, and takes it to be made.
func (h *hints) isReadDue(now time.Time, period time.Duration) (due bool) {
	for _, p := range h.paces {
		if p.next.IsZero() || p.next.After(now) {
			continue
		}
		switch due = true; {
		case !p.settles.After(now):
			p.next = time.Time{}
		case p.spent:
			p.next = now.Add(period)
		default:
			p.next = p.settles
		}
	}
	return due
}

// isOver reports whether nothing would be lost with the hints.
func (h *hints) isOver(now time.Time) bool {
	for _, p := range h.paces {
		if !p.next.IsZero() || p.allowance.TokensAt(now) < freeHints {
			return false
		}
	}
	return true
}

// repaired restores the allowances, since the events were not in vain, and returns the calls that may be the cause.
func (h *hints) repaired(period time.Duration) (calls []string) {
	for _, p := range h.paces {
		p.allowance, p.spent = rate.NewLimiter(rate.Every(period), freeHints), false
	}
	for _, c := range h.causes {
		calls = append(calls, c.text)
	}
	return slices.Compact(calls)
}

// synced drops the causes that a pass has dealt with, or has shown to be harmless.
func (h *hints) synced(began time.Time, repaired bool) {
	h.causes = slices.DeleteFunc(h.causes, func(c cause) bool {
		return c.arrived.Before(began) && (repaired || c.settles.Before(began))
	})
}

// round paces the early re-checks of a group. It has one each period at most, which is what polling costs.
type round struct{ last, settles time.Time }

// isDue reports whether the group is to be checked now, and takes it to be.
func (r *round) isDue(now time.Time, period time.Duration) bool {
	if r.settles.Before(r.last) || now.Sub(r.last) < period {
		return false
	}
	r.last = now
	return true
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

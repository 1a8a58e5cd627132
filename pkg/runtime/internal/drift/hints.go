package drift

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
)

const (
	// freeHints is how many events of one operation may wake an object in vain with no wait. The wait for the next
	// is firstWait, and grows by waitGrowth up to a period. So a short flood holds up a real change only briefly.
	freeHints             = 5
	firstWait, waitGrowth = 2 * time.Second, 3
	// paceMemory is in periods. An operation that stays busy has a read in each.
	paceMemory = 2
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
	pace             *pace
}

// pace holds the reads that are owed to the events of one operation.
type pace struct {
	// vain counts the reads that events have had since the last repair. The next may follow last by wait.
	vain int
	last time.Time
	wait time.Duration
	// held is set while an event has had no read.
	held bool
	// settles is when AWS will show the latest change at the latest.
	settles time.Time
	// next is when to read again; zero if no read is owed.
	next time.Time
}

func (p *pace) allowed() time.Time { return p.last.Add(p.wait) }

func (p *pace) spend(now time.Time, period time.Duration) {
	p.vain, p.last, p.held = p.vain+1, now, false
	if p.vain >= freeHints {
		p.wait = min(max(firstWait, waitGrowth*p.wait), period)
	}
}

// note takes an event whose change AWS shows by the given time, and reports whether to read now.
func (h *hints) note(event *cloudtrail.Event, now, settles time.Time, period time.Duration) (read bool) {
	p := h.paceOf(event.Operation)
	h.causes = append(h.causes[max(0, len(h.causes)+1-mostCauses):], cause{event.String(), now, settles, p})
	p.settles = latest(p.settles, settles)
	if p.allowed().After(now) {
		p.held, p.next = true, p.allowed()
		return false
	}
	if p.spend(now, period); p.settles.After(now) {
		p.next = now.Add(min(soon, p.settles.Sub(now)))
	}
	return true
}

func (h *hints) paceOf(operation string) *pace {
	if h.paces[operation] == nil && (len(h.paces) >= mostOperations || len(operation) > 100) {
		operation = ""
	}
	if h.paces[operation] == nil {
		h.paces[strings.Clone(operation)] = &pace{}
	}
	return h.paces[operation]
}

// isReadDue reports whether a read is owed by now, and takes it to be made.
func (h *hints) isReadDue(now time.Time, period time.Duration) (due bool) {
	for _, p := range h.paces {
		if p.next.IsZero() || p.next.After(now) {
			continue
		}
		if p.held {
			p.spend(now, period)
		}
		if due, p.next = true, (time.Time{}); p.settles.After(now) {
			p.next = latest(p.settles, p.allowed())
		}
	}
	return due
}

// prune forgets the operations that have long been quiet, and reports whether any is left.
func (h *hints) prune(now time.Time, period time.Duration) (left bool) {
	maps.DeleteFunc(h.paces, func(_ string, p *pace) bool {
		return p.next.IsZero() && now.Sub(p.last) > paceMemory*period
	})
	return len(h.paces) > 0
}

// repaired takes a pass that set something back, so the events were not in vain. It returns the calls that may be
// the cause.
func (h *hints) repaired(began time.Time) (calls []string) {
	for _, p := range h.paces {
		if p.vain, p.wait = 0, 0; p.held {
			p.next = began
		}
	}
	// The pass has seen the only change that was awaited, unless it found an older one. The last read is for that case.
	if len(h.causes) == 1 && h.causes[0].arrived.Before(began) {
		if p := h.causes[0].pace; !p.next.IsZero() {
			p.next = latest(p.next, p.settles)
		}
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

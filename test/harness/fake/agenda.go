package fake

import (
	"slices"
	"time"
)

// Agenda holds what a service does in its own time.
type Agenda struct {
	clock  Clock
	events []event
}

type event struct {
	at time.Time
	do func()
}

// NewAgenda returns an empty one.
func NewAgenda(clock Clock) Agenda { return Agenda{clock: clock} }

// After notes something for when AWS has taken that long.
func (a *Agenda) After(d time.Duration, do func()) {
	a.events = append(a.events, event{a.clock.In(d), do})
	slices.SortStableFunc(a.events, func(x, y event) int { return x.at.Compare(y.at) })
}

// CatchUp does what is due, in order. Each operation starts with it.
func (a *Agenda) CatchUp() {
	for len(a.events) > 0 && a.clock.Passed(a.events[0].at) {
		due := a.events[0]
		a.events = a.events[1:]
		due.do()
	}
}

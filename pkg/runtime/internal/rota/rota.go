// Package rota says when idle objects are compared with AWS again. It spreads them evenly over the
// period, a batch at a time, and stretches the period to keep their calls within a budget.
package rota

import (
	"container/list"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

// The budget of the re-checks in one account and region.
const (
	limitShare     = 0.1
	callsPerSecond = 5
)

// Line names the objects that take turns with each other, since one call could read them.
type Line struct {
	// Scope is the account and region whose budget the line draws on.
	Scope string
	// Name tells the lines of a scope apart.
	Name   string
	Period time.Duration
	// Stretches is false for a period that the operator chose.
	Stretches bool
	// Size is the most objects that are due together.
	Size int
}

// Rota calls back objects when they are due.
type Rota[Key comparable] struct {
	due func([]Key)

	mutex   sync.Mutex
	stopped bool
	members map[Key]*list.Element
	lines   map[Line]*line
	scopes  map[string]*scope
}

// scope sums the usage of its stretching lines.
type scope struct {
	lines int
	usage throttle.Usage
}

type line struct {
	Line
	// members is ordered by when each was last checked, the longest ago first.
	members  list.List
	released time.Time
	timer    *time.Timer
	// A lap gives each member one turn. It keeps the pace of its most batches, or else the members that leave after
	// their turns would space the rest ever further apart.
	lapBegan   time.Time
	lapBatches int
}

type member[Key comparable] struct {
	key     Key
	line    *line
	usage   throttle.Usage
	checked time.Time
}

// New returns an empty rota.
func New[Key comparable](due func([]Key)) *Rota[Key] {
	return &Rota[Key]{due: due, members: map[Key]*list.Element{}, lines: map[Line]*line{}, scopes: map[string]*scope{}}
}

// Start ends the callbacks when ctx ends.
func (r *Rota[Key]) Start(ctx context.Context) error {
	<-ctx.Done()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.stopped = true
	for _, l := range r.lines {
		l.timer.Stop()
	}
	return nil
}

// Join puts an object at the back of its line, after a check that began at the given time and had that usage.
func (r *Rota[Key]) Join(key Key, where Line, checked time.Time, usage throttle.Usage) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.join(key, where, checked, usage)
}

// Shorten moves objects to a line with a shorter period, until they join another. Those that have no longer one stay.
func (r *Rota[Key]) Shorten(keys []Key, period time.Duration, stretches bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var moving []*member[Key]
	for _, key := range keys {
		if element := r.members[key]; element != nil && element.Value.(*member[Key]).line.Period > period {
			moving = append(moving, element.Value.(*member[Key]))
		}
	}
	slices.SortFunc(moving, func(a, b *member[Key]) int { return a.checked.Compare(b.checked) })
	for _, m := range moving {
		where := m.line.Line
		where.Period, where.Stretches = period, stretches
		r.join(m.key, where, m.checked, m.usage)
	}
}

func (r *Rota[Key]) join(key Key, where Line, checked time.Time, usage throttle.Usage) {
	l := r.lines[where]
	if l == nil {
		l = &line{Line: where, released: checked}
		l.timer = time.AfterFunc(where.Period, func() {
			if keys := r.release(l); len(keys) > 0 {
				r.due(keys)
			}
		})
		r.lines[where] = l
		if r.scopes[where.Scope] == nil {
			r.scopes[where.Scope] = &scope{usage: throttle.Usage{}}
		}
		r.scopes[where.Scope].lines++
	}
	// Joining before leaving keeps a line of one, and its place in time.
	joined := l.members.PushBack(&member[Key]{key, l, usage, checked})
	if where.Stretches {
		r.scopes[where.Scope].usage.Add(usage, 1)
	}
	r.remove(key)
	r.members[key] = joined
	l.lapBatches = max(l.lapBatches, l.batches())
	r.schedule(l)
}

// Leave takes out an object that has gone, or that has a pace of its own for now.
func (r *Rota[Key]) Leave(key Key) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.remove(key)
}

func (r *Rota[Key]) remove(key Key) {
	element := r.members[key]
	if element == nil {
		return
	}
	delete(r.members, key)
	m := element.Value.(*member[Key])
	l, s := m.line, r.scopes[m.line.Scope]
	l.members.Remove(element)
	if l.Stretches {
		s.usage.Add(m.usage, -1)
	}
	if l.members.Len() > 0 {
		return
	}
	l.timer.Stop()
	delete(r.lines, l.Line)
	if s.lines--; s.lines == 0 {
		delete(r.scopes, l.Scope)
	}
}

func (l *line) batches() int { return (l.members.Len() + l.Size - 1) / l.Size }

func (*Rota[Key]) oldest(l *line) *member[Key] { return l.members.Front().Value.(*member[Key]) }

// budgeted returns the shortest period that the budget allows.
func (r *Rota[Key]) budgeted(l *line) time.Duration {
	if !l.Stretches {
		return 0
	}
	return time.Duration(r.scopes[l.Scope].usage.Seconds(limitShare, callsPerSecond) * float64(time.Second))
}

// untilDue gives each batch its share of the period. Objects that were checked together, as after
// a start, are spread from half a period to one and a half.
func (r *Rota[Key]) untilDue(l *line) time.Duration {
	budgeted := r.budgeted(l)
	gap := max(l.Period/time.Duration(l.lapBatches), budgeted/time.Duration(l.batches()))
	return max(time.Until(l.released.Add(gap)), time.Until(r.oldest(l).checked.Add(max(l.Period, budgeted)/2)))
}

func (r *Rota[Key]) schedule(l *line) {
	if !r.stopped {
		// The period may shrink meanwhile, through another line.
		l.timer.Reset(min(r.untilDue(l), l.Period))
	}
}

// release returns the objects that are due, and moves them to the back.
func (r *Rota[Key]) release(l *line) []Key {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.stopped || r.lines[l.Line] != l {
		return nil
	}
	defer r.schedule(l)
	if r.untilDue(l) > 0 {
		return nil
	}
	l.released = time.Now()
	if !r.oldest(l).checked.Before(l.lapBegan) {
		l.lapBegan, l.lapBatches = l.released, l.batches()
	}
	keys := make([]Key, (l.members.Len()+l.batches()-1)/l.batches())
	for i := range keys {
		front := l.members.Front()
		m := front.Value.(*member[Key])
		keys[i], m.checked = m.key, l.released
		l.members.MoveToBack(front)
	}
	return keys
}

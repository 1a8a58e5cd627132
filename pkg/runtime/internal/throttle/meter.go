package throttle

import (
	"context"
	"maps"
	"sync"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

// Usage counts calls by their bucket. A call that served several objects counts in part.
type Usage map[*bucket]float64

// Add adds a multiple of another count.
func (u Usage) Add(other Usage, factor float64) {
	for b, calls := range other {
		u[b] += calls * factor
	}
}

// Seconds returns how long the calls must be spread over to take no more than a share of each
// known limit, and no more than a rate in all.
func (u Usage) Seconds(share, rate float64) float64 {
	var total, longest float64
	for b, calls := range u {
		total += calls
		if b.knownRate > 0 {
			longest = max(longest, calls/(share*b.knownRate))
		}
	}
	return max(longest, total/rate)
}

// Meter counts the reads that a pass has made since its last write, which is what the next re-check will cost.
type Meter struct {
	mutex sync.Mutex
	usage Usage
}

type meterKey struct{}

// Measure returns a context whose calls a new meter counts, and no earlier one.
func Measure(ctx context.Context) (context.Context, *Meter) {
	meter := &Meter{usage: Usage{}}
	return context.WithValue(ctx, meterKey{}, meter), meter
}

// Charge adds a part of calls that were made for several to the meter of ctx.
func Charge(ctx context.Context, usage Usage, part float64) {
	m := meterOf(ctx)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.usage.Add(usage, part)
}

// Usage returns the count so far.
func (m *Meter) Usage() Usage {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return maps.Clone(m.usage)
}

func meterOf(ctx context.Context) *Meter {
	if meter, ok := ctx.Value(meterKey{}).(*Meter); ok {
		return meter
	}
	return &Meter{usage: Usage{}}
}

func (m *Meter) note(b *bucket, operation awsop.Operation) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if operation.Reads() {
		m.usage[b]++
	} else {
		clear(m.usage)
	}
}

package throttle

import (
	"context"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// backOff is the share of the accepted rate that is kept when AWS throttles.
	backOff = 0.8
	// The pace then grows by this share a second, or by leastGrowth calls, and ever faster:
	// it lingers near the rate that AWS refused, and is as good as open after two quiet minutes.
	growth, leastGrowth = 0.05, 0.2
	growthDoubling      = 5 * time.Second
	slowestPace         = 1.0
	// paceBurst makes up for a caller that wakes late.
	paceBurst = 2
)

// bucket admits the calls of one group. The pace is apart from the known limit, so that being
// throttled does not forfeit that limit's burst.
type bucket struct {
	// knownRate is 0, and known open, where no limit is known.
	knownRate   float64
	known, pace *rate.Limiter
	gate        gate

	mutex sync.Mutex
	// accepted counts the calls that AWS took up to acceptedAt, fading so that it is their rate a second.
	accepted   float64
	acceptedAt time.Time
	// cutTo is the pace that was set at cutAt, when AWS last throttled.
	cutTo float64
	cutAt time.Time
}

func newBucket(limit Limit) *bucket {
	b := &bucket{knownRate: limit.Rate, known: rate.NewLimiter(rate.Inf, 0), pace: rate.NewLimiter(rate.Inf, paceBurst)}
	if limit.Rate > 0 {
		b.known = rate.NewLimiter(rate.Limit(limit.Rate), limit.Burst)
	}
	return b
}

// take waits until a call may be sent.
func (b *bucket) take(ctx context.Context, routine bool) error {
	if err := b.gate.enter(ctx, routine); err != nil {
		return err
	}
	defer b.gate.leave()
	if err := b.known.Wait(ctx); err != nil {
		return err
	}
	b.mutex.Lock()
	b.pace.SetLimit(rate.Limit(b.paceAt(time.Now())))
	b.mutex.Unlock()
	return b.pace.Wait(ctx)
}

func (b *bucket) paceAt(now time.Time) float64 {
	if b.cutAt.IsZero() {
		return float64(rate.Inf)
	}
	quiet := now.Sub(b.cutAt).Seconds()
	return b.cutTo + max(growth*b.cutTo, leastGrowth*b.floor())*quiet*(1+quiet/growthDoubling.Seconds())
}

// floor is below any known limit, which AWS may have lowered or others may be using up.
func (b *bucket) floor() float64 {
	if b.knownRate > 0 {
		return min(slowestPace, b.knownRate/4)
	}
	return slowestPace
}

// note learns from the fate of a call that was admitted at the given time.
func (b *bucket) note(admitted time.Time, throttled bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	now := time.Now()
	b.accepted, b.acceptedAt = b.accepted*math.Exp(-now.Sub(b.acceptedAt).Seconds()), now
	switch {
	case !throttled:
		b.accepted++
	case admitted.After(b.cutAt): // An earlier call says nothing of the present pace.
		b.cutTo, b.cutAt = max(backOff*min(b.accepted, b.paceAt(now)), b.floor()), now
		b.pace.SetLimitAt(now, rate.Limit(b.cutTo))
		b.pace.AllowN(now, int(b.pace.TokensAt(now)))
	}
}

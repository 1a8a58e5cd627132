package throttle

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/smithy-go/middleware"
	"golang.org/x/sync/semaphore"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
)

// routineCalls bounds the re-checks' calls in flight, since a batch wakes all its objects at once.
const routineCalls = 16

// Limiter holds the buckets of one account and region.
type Limiter struct {
	service string
	limits  []Limit
	routine *semaphore.Weighted

	mutex sync.Mutex
	// groups is by service and operation, and buckets by group.
	groups, buckets map[string]*bucket
}

// NewLimiter returns a limiter for a service's operations. The first limit that covers one applies.
// The rest share a bucket that is open until AWS throttles.
func NewLimiter(service string, limits []Limit) *Limiter {
	return &Limiter{
		service: service, limits: limits, routine: semaphore.NewWeighted(routineCalls),
		groups: map[string]*bucket{}, buckets: map[string]*bucket{},
	}
}

func (l *Limiter) bucketOf(service string, operation awsop.Operation) *bucket {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	call := service + "." + string(operation)
	if b := l.groups[call]; b != nil {
		return b
	}
	group, limit := service, Limit{}
	for _, candidate := range l.limits {
		if service == l.service && candidate.Covers(string(operation)) {
			if group, limit = "="+candidate.Pattern(), candidate; limit.Each {
				group = call
			}
			break
		}
	}
	if l.buckets[group] == nil {
		l.buckets[group] = newBucket(limit)
	}
	l.groups[call] = l.buckets[group]
	return l.groups[call]
}

type reservationKey struct{}

// reservation is a turn that was waited for ahead of its call.
type reservation struct {
	bucket   *bucket
	admitted time.Time
	used     atomic.Bool
}

// Reserve waits for one turn at an operation. The first write of its group under the context that it
// returns takes that turn.
func (l *Limiter) Reserve(ctx context.Context, operation string) (context.Context, error) {
	b := l.bucketOf(l.service, awsop.Operation(operation))
	if err := wait(ctx, b, l.service, awsop.Operation(operation)); err != nil {
		return ctx, err
	}
	return context.WithValue(ctx, reservationKey{}, &reservation{bucket: b, admitted: time.Now()}), nil
}

func wait(ctx context.Context, b *bucket, service string, operation awsop.Operation) error {
	began := time.Now()
	isRoutine, err := whileRoutine(ctx, func(ctx context.Context) error { return b.take(ctx, true) })
	if !isRoutine {
		err = b.take(ctx, false)
	}
	if err != nil {
		return fmt.Errorf("%w: waiting for a turn at %s: %s", awserr.ErrUnsent, operation, err.Error())
	}
	metrics.Waited(service, operation, time.Since(began))
	return nil
}

// admit returns when the call got its turn.
func admit(ctx context.Context, b *bucket, service string, operation awsop.Operation) (time.Time, error) {
	if reserved, ok := ctx.Value(reservationKey{}).(*reservation); ok && reserved.bucket == b && !operation.Reads() && !reserved.used.Swap(true) {
		return reserved.admitted, nil
	}
	err := wait(ctx, b, service, operation)
	return time.Now(), err
}

// Install is an AWS SDK API option that makes each attempt wait for its turn, before it is signed.
func (l *Limiter) Install(stack *middleware.Stack) error {
	const retryLoop = "Retry"
	if _, sends := stack.Finalize.Get(retryLoop); !sends {
		return nil // The request is only being presigned.
	}
	return stack.Finalize.Insert(middleware.FinalizeMiddlewareFunc("AckordThrottle", l.attempt), retryLoop, middleware.After)
}

func (l *Limiter) attempt(ctx context.Context, in middleware.FinalizeInput, next middleware.FinalizeHandler) (out middleware.FinalizeOutput, metadata middleware.Metadata, err error) {
	service, operation := awsop.Of(ctx)
	b := l.bucketOf(service, operation)
	if operation.Reads() {
		switch isRoutine, err := whileRoutine(ctx, func(ctx context.Context) error { return l.routine.Acquire(ctx, 1) }); {
		case err != nil:
			return out, metadata, fmt.Errorf("%w: %s", awserr.ErrUnsent, err.Error())
		case isRoutine:
			defer l.routine.Release(1)
		}
	}
	admitted, err := admit(ctx, b, service, operation)
	if err != nil {
		return out, metadata, err
	}
	out, metadata, err = next.HandleFinalize(ctx, in)
	throttled := awserr.OverRate(err)
	b.note(admitted, throttled)
	if !throttled {
		meterOf(ctx).note(b, operation)
	}
	return out, metadata, err
}

package session

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/lease"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

// These tests run on synctest's clock, so the times in them are exact.

func TestAStop(t *testing.T) {
	const (
		stopAt                    = time.Second
		done, notSent, notCertain = "done", "certainly without effect", "in doubt"
	)
	type call = func(context.Context, exchange.Client) error
	inTurn := func(first, second call) call {
		return func(ctx context.Context, client exchange.Client) error {
			if err := first(ctx, client); err != nil {
				return err
			}
			return second(ctx, client)
		}
	}
	afterTheStop := func(ctx context.Context, _ exchange.Client) error { <-ctx.Done(); return nil }
	oneAMinute := []throttle.Limit{{Operations: []string{"*"}, Rate: 1.0 / 60, Burst: 1}}

	for name, c := range map[string]struct {
		call   call
		limits []throttle.Limit
		cause  error
		// AWS answers each request with the status, after the latency.
		status  int
		latency time.Duration

		want     string
		requests int
		ends     time.Duration
	}{
		"lets a write finish": {
			call: write, status: 200, latency: StopGrace, want: done, requests: 1, ends: StopGrace,
		},
		"gives up on one that hangs": {
			call: write, status: 200, latency: time.Hour, want: notCertain, requests: 1, ends: stopAt + StopGrace,
		},
		"gives no grace once the lease is lost": {
			call: write, cause: lease.ErrLost, status: 200, latency: StopGrace, want: notCertain, requests: 1, ends: stopAt,
		},
		"ends a read at once": {
			call: inTurn(read, write), status: 200, latency: time.Hour, want: notSent, requests: 1, ends: stopAt,
		},
		"holds back a new write": {
			call: inTurn(afterTheStop, write), status: 200, want: notSent, ends: stopAt,
		},
		"holds back a write that waits for its turn": {
			call: inTurn(read, write), limits: oneAMinute, status: 200, want: notSent, requests: 1, ends: stopAt,
		},
		"holds back a retry": {
			call: write, status: 429, latency: 2 * stopAt, want: notSent, requests: 1, ends: 2 * stopAt,
		},
		"keeps the doubt about an attempt": {
			call: write, status: 500, latency: 2 * stopAt, want: notCertain, requests: 1, ends: 2 * stopAt,
		},
		"keeps a refusal": {
			call: write, status: 400, latency: 2 * stopAt, want: notSent, requests: 1, ends: 2 * stopAt,
		},
		"holds back a hook's second write, and keeps the first in mind": {
			call: inTurn(write, write), limits: oneAMinute, status: 200, want: notCertain, requests: 1, ends: stopAt,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				requests := 0
				client := inProcess(func(request *http.Request) (int, error) {
					requests++
					select {
					case <-time.After(c.latency):
						return c.status, nil
					case <-request.Context().Done():
						return 0, request.Context().Err()
					}
				}, c.limits...).open().Client(mayWrite)
				ctx, stop := context.WithCancelCause(t.Context())
				time.AfterFunc(stopAt, func() { stop(c.cause) })

				began, got := time.Now(), notCertain
				err := c.call(ctx, client)
				if err == nil {
					got = done
				} else if awserr.Refused(err) {
					got = notSent
				}
				if ended := time.Since(began); got != c.want || requests != c.requests || ended != c.ends {
					t.Errorf("%s after %d requests and %v, want %s after %d and %v: %v",
						got, requests, ended, c.want, c.requests, c.ends, err)
				}
			})
		})
	}
}

func TestAStopWhileAWriteIsSignedHoldsItBack(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	sent := 0
	r := inProcess(answering(http.StatusOK, &sent))
	r.where.Config.APIOptions = []option{func(stack *middleware.Stack) error {
		stopping := func(
			ctx context.Context, in middleware.FinalizeInput, next middleware.FinalizeHandler,
		) (middleware.FinalizeOutput, middleware.Metadata, error) {
			stop()
			return next.HandleFinalize(ctx, in)
		}
		return stack.Finalize.Add(middleware.FinalizeMiddlewareFunc("Stop", stopping), middleware.After)
	}}
	if err := write(ctx, r.open().Client(mayWrite)); !errors.Is(err, awserr.ErrUnsent) || sent != 0 {
		t.Errorf("got %v after %d requests", err, sent)
	}
}

// withLease gives the rig a lease that has ended once lost is set. No context ends, as in a process that has just thawed.
func (r rig) withLease(lost *atomic.Bool) rig {
	r.pool.config.CheckLease = func() error {
		if lost.Load() {
			return lease.ErrLost
		}
		return nil
	}
	return r
}

func TestNoAttemptFollowsTheEndOfTheLease(t *testing.T) {
	for status, refused := range map[int]bool{http.StatusInternalServerError: false, http.StatusTooManyRequests: true} {
		synctest.Test(t, func(t *testing.T) {
			var lost atomic.Bool
			sent := 0
			session := inProcess(func(*http.Request) (int, error) {
				sent++
				lost.Store(true)
				return status, nil
			}).withLease(&lost).open()
			if err := write(t.Context(), session.Client(mayWrite)); err == nil || awserr.Refused(err) != refused || sent != 1 {
				t.Errorf("got %v after %d requests, want one that is refused: %t", err, sent, refused)
			}
			if err := write(t.Context(), session.Client(mayWrite)); !awserr.Refused(err) || sent != 1 {
				t.Errorf("a new write gives %v, and there have been %d requests", err, sent)
			}
		})
	}
}

func TestAWriteIsNotSentIfTheLeaseEndsWhileItConnects(t *testing.T) {
	var lost, arrived atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived.Store(true) }))
	defer server.Close()
	client := awshttp.NewBuildableClient().WithTransportOptions(func(transport *http.Transport) {
		transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
			lost.Store(true)
			return new(net.Dialer).DialContext(ctx, network, address)
		}
	})
	err := write(t.Context(), newRig(server.URL, client).withLease(&lost).open().Client(exchange.Terms{MayWrite: true, Once: true}))
	if err == nil || arrived.Load() {
		t.Errorf("got %v; the request arrived: %t", err, arrived.Load())
	}
}

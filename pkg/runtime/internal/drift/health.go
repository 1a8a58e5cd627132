package drift

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

const warningPeriod = time.Hour

// Mark returns the AWS SDK API option for the calls of a pass. It marks each write, and expects its event.
func (f *Feed) Mark(where *account.Account) func(*middleware.Stack) error {
	expect := middleware.InitializeMiddlewareFunc("AckordDriftExpect", func(
		ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler,
	) (middleware.InitializeOutput, middleware.Metadata, error) {
		if _, operation := awsop.Of(ctx); operation.Reads() {
			return next.HandleInitialize(ctx, in)
		}
		// This comes first, since the event may overtake the reply.
		withdraw := f.expectEvent(where)
		out, metadata, err := next.HandleInitialize(ctx, in)
		if err != nil {
			withdraw()
		}
		return out, metadata, err
	})
	return func(stack *middleware.Stack) error {
		return errors.Join(stack.Initialize.Add(expect, middleware.After), f.Queue.marker.installOnWrites(stack))
	}
}

func (f *Feed) expectEvent(where *account.Account) (withdraw func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	p, sent := f.placeOf(f.index.scopeOf(where.ID, where.Region)), time.Now()
	if p.unheard.IsZero() {
		p.unheard = sent
	}
	return func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if p.unheard.Equal(sent) {
			p.unheard = time.Time{}
		}
	}
}

// noteEvidence needs f.mutex held.
func (f *Feed) noteEvidence(event *cloudtrail.Event, mark mark, now time.Time) {
	scope, fromService := Scope{event.Account, event.Region}, f.index.isFromService(event)
	if fromService {
		scope = f.index.scopeOf(event.Account, event.Region)
	}
	p := f.places[scope]
	if p == nil {
		return
	}
	if fromService && event.Changed {
		p.unheard = time.Time{}
	}
	if mark.ours {
		p.echoed = latest(p.echoed, mark.sent)
	}
	// An earlier leader's calls are still in the queue, and are no sign of a rival.
	if mark.rival && mark.sent.After(f.began) && now.Sub(mark.sent).Abs() < f.period {
		p.rivalSeen = now
	}
}

// review probes each scope when that is due, and returns the objects of one that is in doubt to polling.
func (f *Feed) review(ctx context.Context, probes *sync.WaitGroup) {
	var uncovered []refs.Key
	f.mutex.Lock()
	now := time.Now()
	for scope, p := range f.places {
		if f.index.scopes[scope] == 0 {
			// The first write in a scope is a create, whose object is followed only afterwards.
			if now.Sub(p.unheard) > f.period {
				delete(f.places, scope)
			}
			metrics.ForgetFeedIn(f.Service.Name, scope.Account, scope.Region)
			continue
		}
		if as := p.as; p.isProbeDue(now, f.period) {
			p.probed = now
			probes.Go(func() { f.probe(ctx, scope, as) })
		}
		p.excuseWrites(now, f.period)
		doubt := p.doubt(now, f.period)
		if doubt != "" && !p.since.IsZero() {
			uncovered = append(uncovered, f.index.objectsIn(scope)...)
		}
		f.report(scope, p, doubt, now)
		if doubt != "" {
			p.since = time.Time{}
		} else if p.since.IsZero() {
			p.since = now
		}
	}
	f.mutex.Unlock()
	f.Scheduler.Poll(uncovered)
}

func (f *Feed) probe(ctx context.Context, scope Scope, as *account.Account) {
	ctx, cancel := context.WithTimeout(ctx, max(f.period/2, time.Second))
	defer cancel()
	err := f.Probe(ctx, as, scope.Region, f.Queue.marker.install)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if p := f.places[scope]; p != nil {
		p.probeFault = err
	}
}

// report sets the metric, and logs each change and, now and then, a doubt that lasts.
func (f *Feed) report(scope Scope, p *place, doubt string, now time.Time) {
	metrics.SetFeed(f.Service.Name, scope.Account, scope.Region, doubt == "")
	log := f.Log.WithValues("account", scope.Account, "region", scope.Region)
	switch worked := !p.since.IsZero(); {
	case doubt == "" && !worked:
		log.Info("The drift feed works; re-checks are stretched", "period", Period.String())
	case doubt != "" && (worked || now.After(p.nextWarning)):
		log.Error(nil, "The drift feed is not shown to work; objects are polled", "cause", doubt)
		p.nextWarning = now.Add(warningPeriod)
	}
}

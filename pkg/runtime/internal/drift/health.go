package drift

import (
	"context"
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
// It leaves reads alone, whose events do not come back.
func (f *Feed) Mark(where *account.Account) func(*middleware.Stack) error {
	return whileBuilding(func(
		ctx context.Context, in middleware.BuildInput, next middleware.BuildHandler,
	) (middleware.BuildOutput, middleware.Metadata, error) {
		if _, operation := awsop.Of(ctx); operation.Reads() {
			return next.HandleBuild(ctx, in)
		}
		// This comes first, since the event may overtake the reply.
		withdraw := f.expectEvent(where)
		out, metadata, err := f.Queue.marker.send(ctx, in, next)
		if err != nil {
			withdraw()
		}
		return out, metadata, err
	})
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
	queueFault := f.Queue.lastingFault()
	f.mutex.Lock()
	now := time.Now()
	for scope, p := range f.places {
		if f.index.scopes[scope] == 0 {
			f.vacate(scope, p, now)
			continue
		}
		p.noteQueue(queueFault)
		if as := p.as; p.isProbeDue(now, f.period) {
			p.probed = now
			probes.Go(func() { f.probe(ctx, scope, as) })
		}
		p.excuseWrites(now, f.period)
		doubt := p.doubt(now, f.period)
		f.report(scope, p, doubt, now)
		if worked := !p.since.IsZero(); doubt != "" && worked {
			p.since, uncovered = time.Time{}, append(uncovered, f.index.objectsIn(scope)...)
		} else if doubt == "" && !worked {
			p.since = now
		}
	}
	f.mutex.Unlock()
	f.Scheduler.Poll(uncovered)
}

// vacate is for a scope that has no objects.
func (f *Feed) vacate(scope Scope, p *place, now time.Time) {
	if p.hasMetric {
		metrics.ForgetFeedIn(f.Service.Name, scope.Account, scope.Region)
		p.hasMetric = false
	}
	// The first write in a scope is a create, whose object is followed only afterwards.
	if now.Sub(p.unheard) > f.period {
		delete(f.places, scope)
	}
}

func (f *Feed) probe(ctx context.Context, scope Scope, as *account.Account) {
	ctx, cancel := context.WithTimeout(ctx, max(f.period/2, time.Second))
	defer cancel()
	err := f.Probe(ctx, as, scope.Region, whileBuilding(f.Queue.marker.send))
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if p := f.places[scope]; p != nil {
		p.probeFault = err
	}
}

// report puts each change in the metric and the log. It also logs, now and then, a doubt that lasts.
func (f *Feed) report(scope Scope, p *place, doubt string, now time.Time) {
	works, worked := doubt == "", !p.since.IsZero()
	if works != worked || !p.hasMetric {
		metrics.SetFeed(f.Service.Name, scope.Account, scope.Region, works)
		p.hasMetric = true
	}
	switch {
	case works && !worked:
		f.Log.Info("The drift feed works; re-checks are stretched",
			"account", scope.Account, "region", scope.Region, "period", Period.String())
	case !works && (worked || now.After(p.nextWarning)):
		f.Log.Error(nil, "The drift feed is not shown to work; objects are polled",
			"account", scope.Account, "region", scope.Region, "cause", doubt)
		p.nextWarning = now.Add(warningPeriod)
	}
}

package reconciler

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/drift"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/rota"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// hastenedPeriod is so short that only the budget for re-checks sets the pace.
const hastenedPeriod = time.Second

func (s *Set) newFeed() *drift.Feed {
	return drift.New(drift.Config{
		Service: s.Service, Queue: s.DriftQueue, Probe: s.Accounts.Probe, PollPeriod: s.Options.Resync(""),
		Scheduler: scheduler{s}, Log: s.manager.GetLogger(),
		Window: func(name string) time.Duration {
			index := slices.IndexFunc(s.Service.Kinds, func(kind *parts.Kind) bool { return kind.Name == name })
			return engine.Window(s.Service.Kinds[index], s.Options.ConsistencyWindow)
		},
	})
}

// scheduler implements drift.Scheduler.
type scheduler struct{ *Set }

func (s scheduler) Wake(keys []refs.Key) { s.wake(keys) }

func (s scheduler) Recheck(keys []refs.Key) { s.call(keys) }

func (s scheduler) Hasten(keys []refs.Key) { s.rota.Shorten(keys, hastenedPeriod, true) }

func (s scheduler) Poll(keys []refs.Key) {
	stretched := slices.DeleteFunc(keys, func(key refs.Key) bool { return s.Options.HasOwnResync(key.Kind) })
	s.rota.Shorten(stretched, s.Options.Resync(""), s.Options.ResyncIsDefault(""))
}

// beginReading has the feed follow an object that is new to it, so that no change falls between a read and that.
func (v *visit) beginReading(ctx context.Context) {
	if v.feed != nil && !v.feed.Follows(v.key) {
		v.followEvents(ctx)
	}
	v.firstRead = time.Now()
}

// followEvents has the feed wake the object from now on, by the names that the pass knows for its resource.
func (v *visit) followEvents(ctx context.Context) {
	switch {
	case v.feed == nil:
	case v.destination == nil || v.destination.place.Endpoint != "":
		v.feed.Forget(v.key) // CloudTrail knows nothing of what is behind another endpoint.
	default:
		req, _ := v.Request(ctx)
		v.feed.Follow(v.key, v.kind, v.Record, req.Spec.Desired, v.destination.Account)
	}
}

// nameCauses adds the calls that CloudTrail has reported to the Events about a repair.
func (v *visit) nameCauses(result engine.Result) {
	if v.feed == nil {
		return
	}
	calls := v.feed.Passed(v.key, v.firstRead, result.Repaired, result.Phase == outcome.Synced)
	for i, event := range result.Events {
		if len(calls) > 0 && (event.Reason == engine.ReasonDriftRepaired || event.Reason == engine.ReasonRecreated) {
			result.Events[i].Message += "; CloudTrail reports " + strings.Join(calls, ", then ")
		}
	}
}

// joinRota gives an object its place in line, or a much later one if the feed will tell of any change.
// What is wrong with an object that is not Synced may heal with no event.
func (v *visit) joinRota(line rota.Line) {
	isCovered := func() bool { return v.feed != nil && v.feed.Covers(v.key, v.firstRead) }
	stretched := v.Ending.Phase == outcome.Synced && !v.Set.Options.HasOwnResync(v.kind.Name) && isCovered()
	if stretched {
		line.Period, line.Stretches = max(line.Period, drift.Period), false
	}
	v.rota.Join(v.key, line, v.began, v.session.Usage())
	if stretched && !isCovered() { // The feed failed in between.
		scheduler{v.Set}.Poll([]refs.Key{v.key})
	}
}

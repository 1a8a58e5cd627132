// Package drift wakes objects when CloudTrail reports a change to their resources, and says where that is shown to work.
// An event is only a hint: all that it can cause is a pass, which reads AWS as any other does.
package drift

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/aws/smithy-go/middleware"
	"github.com/go-logr/logr"
	"k8s.io/utils/lru"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// Period is the time between re-checks where the feed is shown to work.
	Period = 10 * time.Hour
	// longestProof bounds how long evidence lasts, however seldom the operator has objects polled.
	longestProof = 10 * time.Minute
	tick         = 250 * time.Millisecond
	// rememberedEvents is how many are known again when they are repeated.
	rememberedEvents = 4096
)

// Scheduler has the passes made.
type Scheduler interface {
	// Wake gives objects a pass ahead of any re-check.
	Wake([]refs.Key)
	// Recheck gives objects a re-check now, which lets those that were woken go first.
	Recheck([]refs.Key)
	// Hasten has objects re-checked as soon as the budget for re-checks allows.
	Hasten([]refs.Key)
	// Poll returns objects to their usual period.
	Poll([]refs.Key)
}

// Config is what a Feed works with.
type Config struct {
	Service parts.Service
	Queue   *Queue
	// Probe makes a call in an account and region that needs no right and changes nothing.
	Probe func(ctx context.Context, as *account.Account, region string, option func(*middleware.Stack) error) error
	// PollPeriod is the time between re-checks without the feed.
	PollPeriod time.Duration
	// Window returns how long AWS may take to show a change to a kind.
	Window    func(kind string) time.Duration
	Scheduler Scheduler
	Log       logr.Logger
}

// Feed follows the events of one service. It is safe for concurrent use.
type Feed struct {
	Config
	period time.Duration

	mutex  sync.Mutex
	index  *Index
	places map[Scope]*place
	hints  map[refs.Key]*hints
	rounds map[Group]*round
	seen   *lru.Cache
	// began is when this replica started to read the queue.
	began time.Time
	// outsider is when the last event came of a change that another made to any of the service's resources.
	outsider time.Time
}

// place is a scope that has objects.
type place struct {
	proof
	// as is whom probes are made as.
	as          *account.Account
	nextWarning time.Time
	// hasMetric is set while the scope has a series in the metric.
	hasMetric bool
}

// New returns a feed that has not started.
func New(config Config) *Feed {
	return &Feed{
		Config: config, period: min(config.PollPeriod, longestProof), index: NewIndex(config.Service),
		places: map[Scope]*place{}, hints: map[refs.Key]*hints{}, rounds: map[Group]*round{}, seen: lru.New(rememberedEvents),
	}
}

// Start reads the queue until ctx ends.
func (f *Feed) Start(ctx context.Context) error {
	defer metrics.ForgetFeed(f.Service.Name)
	var probes sync.WaitGroup
	defer probes.Wait()
	f.began = time.Now()
	defer f.Queue.subscribe(f)()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			f.makeOwedReads()
			f.review(ctx, &probes)
		}
	}
}

// Follow has events wake an object, if any could name its resource. as reaches that resource.
func (f *Feed) Follow(key refs.Key, kind *parts.Kind, stored *record.Record, desired tree.Value, as *account.Account) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if scope, followed := f.index.Add(key, kind, stored, desired); followed {
		f.placeOf(scope).as = as
	}
}

// Follows reports whether events wake an object.
func (f *Feed) Follows(key refs.Key) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	_, known := f.index.entries[key]
	return known
}

func (f *Feed) placeOf(scope Scope) *place {
	if f.places[scope] == nil {
		// The first probe has its time to come back before that is worth a warning.
		f.places[scope] = &place{nextWarning: time.Now().Add(f.period / 2)}
	}
	return f.places[scope]
}

// Forget ends what Follow began.
func (f *Feed) Forget(key refs.Key) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.index.Remove(key)
	delete(f.hints, key)
}

// Covers reports whether the feed is shown to have worked for an object ever since a read of it began.
func (f *Feed) Covers(key refs.Key, read time.Time) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	followed, known := f.index.entries[key]
	if !known || !f.index.isProvable(followed.scope) {
		return false
	}
	// A pass that makes or finds a resource learns its names late. No event has missed it if none came meanwhile.
	if followed.since.After(read) && f.outsider.Add(f.Window(key.Kind)).After(read) {
		return false
	}
	since := f.placeOf(followed.scope).since
	return !since.IsZero() && since.Before(read)
}

// Passed takes the end of an object's pass. If that set something back, it returns the calls that may have changed it.
func (f *Feed) Passed(key refs.Key, began time.Time, repaired, synced bool) (calls []string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	h := f.hints[key]
	if h == nil {
		return nil
	}
	if repaired {
		calls = h.repaired(began)
	}
	if synced {
		h.synced(began, repaired)
	}
	return calls
}

// hear takes one event from the queue, and returns what came of it.
func (f *Feed) hear(event *cloudtrail.Event, mark mark) (result string) {
	var woken []refs.Key
	defer func() { f.Scheduler.Wake(woken) }() // The scheduler has locks of its own, so this comes last.
	f.mutex.Lock()
	defer f.mutex.Unlock()
	now := time.Now()
	f.noteEvidence(event, mark, now)
	if mark.ours {
		f.isRepeated(event) // Its mark has been used up, so a repeat would pass for another's call.
		return metrics.EventOwn
	}
	if f.index.mayHaveChanged(event) {
		f.outsider = now
	}
	named, unnamed := f.index.Match(event)
	if len(named)+len(unnamed) == 0 {
		return metrics.EventIrrelevant
	}
	if f.isRepeated(event) {
		return metrics.EventRepeated
	}

	happened := event.Time.Add(time.Second) // CloudTrail drops the fraction.
	if event.Time.IsZero() || happened.After(now) {
		happened = now
	}
	for _, key := range named {
		if f.hints[key] == nil {
			f.hints[key] = &hints{paces: map[string]*pace{}}
		}
		if f.hints[key].note(event, now, happened.Add(f.Window(key.Kind)), f.period) {
			woken = append(woken, key)
		}
	}
	for _, group := range unnamed {
		if f.rounds[group] == nil {
			f.rounds[group] = &round{}
		}
		f.rounds[group].settles = latest(f.rounds[group].settles, latest(now, happened.Add(f.Window(group.Kind))))
	}
	if len(named) == 0 {
		return metrics.EventUnnamed
	}
	return metrics.EventNamed
}

func (f *Feed) isRepeated(event *cloudtrail.Event) bool {
	if event.ID == "" {
		return false
	}
	digest := tree.String(event.ID).Digest()
	_, repeated := f.seen.Get(digest)
	f.seen.Add(digest, nil)
	return repeated
}

// makeOwedReads repeats the reads that may have been too early, and makes those that had to wait.
func (f *Feed) makeOwedReads() {
	var owed, hastened []refs.Key
	f.mutex.Lock()
	now := time.Now()
	for key, h := range f.hints {
		if h.isReadDue(now, f.period) {
			owed = append(owed, key)
		} else if !h.prune(now, f.period) {
			delete(f.hints, key)
		}
	}
	for group, r := range f.rounds {
		if r.isDue(now, f.period) {
			hastened = append(hastened, f.index.Members(group)...)
		}
	}
	maps.DeleteFunc(f.rounds, func(_ Group, r *round) bool { return now.Sub(r.last) > f.period })
	f.mutex.Unlock()
	f.Scheduler.Recheck(owed)
	f.Scheduler.Hasten(hastened)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/trail"
)

const (
	// Of the objects, at most feedChanges are changed. Each has eventsAnObject irrelevant events.
	feedChanges, eventsAnObject = 200, 50
	// feedPolling stands for the default ten minutes, to keep the run short. Probes are more frequent too.
	// SQS's rate limit needs 67 seconds for a re-check of 2,000 Queues.
	feedPolling = 70 * time.Second
	// queueWindow is when a changed Queue is read for the last time.
	queueWindow = time.Minute
	// At the default settings a probe is made every seven minutes, and an object is re-checked every ten hours.
	probesADay, rechecksADay = 24 * 60 / 7.0, 2.4
	// ackCallsADay is for one Queue, from docs/performance.md.
	ackCallsADay = 1920.0 / 200
	waitMetric   = "ack_outbound_api_wait_seconds_sum"
)

// feedRun is a rig whose controller has a drift feed.
type feedRun struct {
	*bench
	*rig
	queue *trail.Queue
	urls  []string
}

func (b *bench) feed(ctx context.Context) error {
	// The queue's account is no concern of the controller's.
	queue := trail.NewQueue("111122223333", "ackord-drift-sqs")
	defer queue.Close()
	queue.Add(awsproxy.Rule{Effect: awsproxy.Delay(b.latency)})
	s := setup{title: "with a drift feed", kind: fleet.Queue, objects: b.fed, flags: map[string]string{
		"drift-queue-url": queue.URL, "reconcile-default-resync-seconds": fmt.Sprint(feedPolling.Seconds()),
	}}
	return b.withRig(ctx, s, func(ctx context.Context, r *rig) error {
		queue.Follow(r.account)
		f := &feedRun{bench: b, rig: r, queue: queue}
		for _, step := range []func(context.Context) error{f.fill, f.stayIdle, f.drain, f.change, f.cut} {
			if err := step(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

// fill creates the objects, and waits until polling has ended.
func (f *feedRun) fill(ctx context.Context) error {
	start := time.Now()
	if _, err := f.create(ctx); err != nil {
		return err
	}
	resources, err := f.kind.List(ctx, f.account.Config)
	for _, resource := range resources {
		f.urls = append(f.urls, resource.ID)
	}
	log.Print("  waiting for the re-checks to stretch")
	return errors.Join(err, f.until(ctx, func() bool {
		// The first objects were read before the feed was shown to work, so they have one more re-check.
		return time.Since(start) > 2*feedPolling && f.meter.quietFor(quiet)
	}))
}

func (f *feedRun) stayIdle(ctx context.Context) error {
	log.Print("  idle")
	f.meter.reset()
	start := time.Now()
	if err := f.until(ctx, func() bool { return time.Since(start) > feedPolling+quiet }); err != nil {
		return err
	}
	accepted, _, _ := f.meter.totals()
	f.atMost(f.subject(), "calls to the service in an idle period of polling", float64(accepted.total()), 0)
	// A probe's event ends one receive early and takes one delete. Otherwise each receive lasts its whole wait.
	var waits []time.Duration
	receives := f.queue.Calls(awsproxy.Match{Operation: "ReceiveMessage", Since: start})
	for i := 1; i < len(receives); i++ {
		waits = append(waits, receives[i].Time.Sub(receives[i-1].Time))
	}
	if len(waits) == 0 {
		return errors.New("the controller has stopped reading the queue")
	}
	daily := float64(24*time.Hour/slices.Max(waits)) + 2*probesADay
	f.atMost(f.subject(), "calls a day to the queue, at most, from the length of a receive", daily, 4999)
	return nil
}

func (f *feedRun) drain(ctx context.Context) error {
	log.Print("  draining irrelevant events")
	f.meter.reset()
	var heaps []float64
	irrelevantEvents := eventsAnObject * len(f.urls)
	start := time.Now()
	for tenth := range 10 {
		for i := range irrelevantEvents / 10 {
			event := trail.Event{
				Account: f.account.ID, Region: moto.Region, Service: "sqs", Name: "SetQueueAttributes", Time: time.Now(),
				Parameters: fmt.Sprintf(`{"queueUrl": "%s-not-ours-%d-%d"}`, f.urls[0], tenth, i),
			}
			f.queue.Send(event.Message())
		}
		if err := f.until(ctx, func() bool { return f.queue.Len() == 0 }); err != nil {
			return err
		}
		heap, err := f.controller.Metric(ctx, "go_gc_heap_live_bytes")
		if err != nil || heap == 0 {
			return errors.Join(err, errors.New("the controller reports no live heap"))
		}
		heaps = append(heaps, heap/(1<<20))
	}
	accepted, _, _ := f.meter.totals()
	subject := fmt.Sprintf("%d irrelevant events", irrelevantEvents)
	f.show(subject, "seconds to drain", time.Since(start).Seconds())
	f.atMost(subject, "calls to the service", float64(accepted.total()), 0)
	// A collection counts what is being worked on too, so the least of several is the nearest to what stays.
	f.atMost(subject, "growth of the live heap, MiB", slices.Min(heaps[7:])-slices.Min(heaps[:3]), 0.5)
	f.note("The live heap after each tenth of the irrelevant events, in MiB: %.1f.", heaps)
	return nil
}

// change times each repair from the moment that the change's event is in the queue until AWS has taken the write.
func (f *feedRun) change(ctx context.Context) error {
	log.Print("  changing resources from outside")
	var mutex sync.Mutex
	changed, delays := map[string]time.Time{}, []time.Duration(nil)
	defer f.account.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "TagQueue"},
		Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
			reply := next(call)
			mutex.Lock()
			defer mutex.Unlock()
			delays = append(delays, time.Since(changed[string(objectName.Find(call.Body))]))
			return reply
		},
	}).Remove()
	waited, err := f.controller.Metric(ctx, waitMetric)
	if err != nil {
		return err
	}
	changes := min(feedChanges, len(f.urls))
	for i := range changes {
		url := f.urls[i*len(f.urls)/changes]
		mutex.Lock()
		changed[objectName.FindString(url)] = time.Now()
		mutex.Unlock()
		if err := f.kind.SetTag(ctx, f.account.Config, url, "changed"); err != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	err = f.until(ctx, func() bool {
		mutex.Lock()
		defer mutex.Unlock()
		return len(delays) >= changes
	})
	if err != nil {
		return err
	}
	slices.Sort(delays)
	f.show(f.subject(), "seconds to repair a change, median", delays[changes/2].Seconds())
	f.atMost(f.subject(), "seconds to repair a change, 99th percentile", delays[changes*99/100].Seconds(), 2)
	total, err := f.controller.Metric(ctx, waitMetric)
	f.show(f.subject(), "seconds that a change's calls wait for rate limits, mean", (total-waited)/float64(changes))
	return err
}

// cut also finds what a re-check costs, and so an idle day.
func (f *feedRun) cut(ctx context.Context) error {
	// The last changes are read again when AWS must show them.
	settled := time.Now().Add(queueWindow + quiet)
	if err := f.until(ctx, func() bool { return time.Now().After(settled) && f.meter.quietFor(quiet) }); err != nil {
		return err
	}
	log.Print("  cutting the feed")
	f.queue.SetRule(func(trail.Event) bool { return false })
	f.meter.reset()
	start := time.Now()
	if err := f.waitRead(ctx, f.rig.objects); err != nil {
		return err
	}
	f.atMost(f.subject(), "periods from a cut of the feed until all are re-checked", float64(time.Since(start))/float64(feedPolling), 2.1)
	if up, err := f.controller.Metric(ctx, "ack_drift_feed_up"); err != nil || up != 0 {
		return errors.Join(err, errors.New("the metric does not show the cut"))
	}
	// The last object's pass is still under way, so this counts the calls of the first.
	first := f.account.Calls(awsproxy.Match{Contains: nameOf(1) + `"`, Since: start})
	perCheck := slices.IndexFunc(first, func(call awsproxy.Record) bool { return call.Time.Sub(first[0].Time) > quiet })
	if perCheck < 0 {
		perCheck = len(first)
	}
	f.atMost(f.subject(), "idle calls a day to the service, from the calls of a re-check",
		float64(perCheck*f.rig.objects)*rechecksADay, float64(f.rig.objects)*ackCallsADay/2)
	return nil
}

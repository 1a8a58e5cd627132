package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/aws/smithy-go/middleware"
	"github.com/go-logr/logr/funcr"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/test/harness/trail"
)

const (
	pollPeriod, window = 10 * time.Minute, time.Minute
	queueURL           = "https://sqs.us-west-2.amazonaws.com/111122223333/ackord-drift-toys"
)

var big = keyOf(box, "big")

// rig is a feed that follows one box, with its queue and its scheduler, on synctest's clock.
type rig struct {
	*Feed
	began    time.Time
	messages chan string

	mutex           sync.Mutex
	cut             bool
	receiveFault    error
	queueCalls      int
	woken, hastened []time.Duration
	polled, routine int
	log             strings.Builder
}

func run(t *testing.T, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{began: time.Now(), messages: make(chan string, 100_000)}
		log := funcr.New(func(_, line string) { r.locked(func() { r.log.WriteString(line + "\n") }) }, funcr.Options{})
		r.Feed = New(Config{
			Service: toys, Probe: r.answerProbe, PollPeriod: pollPeriod, Scheduler: r, Log: log,
			Queue:  NewQueue(queueURL, func(context.Context) (Messages, error) { return r, nil }, time.Minute, log),
			Window: func(string) time.Duration { return window },
		})
		r.wait(time.Hour) // As a standby.
		r.Follow(big, box, boxRecord("box-1"), tree.Value{}, &account.Account{ID: ours, Region: region})
		go func() { _ = r.Start(t.Context()) }()
		r.wait(time.Minute)
		r.began = time.Now()
		test(t, r)
	})
}

func (r *rig) locked(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
}

func (*rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) send(event trail.Event) {
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	r.messages <- event.Message()
}

func probeBy(m marker) trail.Event {
	return trail.Event{
		Account: ours, Region: region, Service: "sts", Name: "GetCallerIdentity", ReadOnly: true,
		UserAgent: "aws-sdk-go-v2/1 " + m.issue(time.Now()),
	}
}

func (r *rig) answerProbe(context.Context, *account.Account, string, func(*middleware.Stack) error) error {
	r.locked(func() {
		if event := probeBy(r.Queue.marker); !r.cut {
			time.AfterFunc(7*time.Second, func() { r.send(event) })
		}
	})
	return nil
}

func (r *rig) ReceiveMessage(
	ctx context.Context, in *sqs.ReceiveMessageInput, _ ...func(*sqs.Options),
) (out *sqs.ReceiveMessageOutput, err error) {
	if r.locked(func() { r.queueCalls, err = r.queueCalls+1, r.receiveFault }); err != nil {
		return nil, err
	}
	out = &sqs.ReceiveMessageOutput{}
	select {
	case body := <-r.messages:
		out.Messages = []types.Message{{Body: &body}}
	case <-time.After(time.Duration(in.WaitTimeSeconds) * time.Second):
	case <-ctx.Done():
	}
	return out, ctx.Err()
}

func (r *rig) DeleteMessageBatch(
	context.Context, *sqs.DeleteMessageBatchInput, ...func(*sqs.Options),
) (*sqs.DeleteMessageBatchOutput, error) {
	r.locked(func() { r.queueCalls++ })
	return &sqs.DeleteMessageBatchOutput{}, nil
}

func (r *rig) noteIn(times *[]time.Duration, keys []refs.Key) {
	if len(keys) > 0 {
		r.locked(func() { *times = append(*times, time.Since(r.began).Round(time.Second)) })
	}
}

func (r *rig) Wake(keys []refs.Key)   { r.noteIn(&r.woken, keys) }
func (r *rig) Hasten(keys []refs.Key) { r.noteIn(&r.hastened, keys) }
func (r *rig) Poll(keys []refs.Key)   { r.locked(func() { r.polled += len(keys) }) }

func (r *rig) Recheck(keys []refs.Key) {
	r.Wake(keys)
	r.locked(func() { r.routine += len(keys) })
}

func (r *rig) wantWorking(t *testing.T, want bool, logged string) {
	t.Helper()
	if got := r.Covers(big, time.Now().Add(time.Second)); got != want || !strings.Contains(r.log.String(), logged) {
		t.Fatalf("the feed covers the box: %t, want %t and %q in:\n%s", got, want, logged, &r.log)
	}
}

var paintBox = eventOf("PaintBox", `{"boxId": "box-1"}`)

func TestAnIdleDayCostsWellUnder5000CallsToTheQueue(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.wait(24 * time.Hour)
		r.wantWorking(t, true, "The drift feed works")
		t.Logf("%d calls", r.queueCalls)
		if r.queueCalls >= 4750 || r.polled+len(r.woken)+len(r.hastened) > 0 {
			t.Errorf("%d calls; polled %d, woken %v, hastened %v", r.queueCalls, r.polled, r.woken, r.hastened)
		}
	})
}

func TestAReadThatMayBeTooEarlyIsMadeAgain(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.send(paintBox)
		r.wait(time.Hour)
		if want := []time.Duration{0, soon, window}; !slices.Equal(r.woken, want) || len(r.hints) > 0 {
			t.Errorf("woken at %v, want %v; %d hints are left", r.woken, want, len(r.hints))
		}
		if r.routine != 2 {
			t.Errorf("%d of the later reads let other objects' repairs go first", r.routine)
		}
	})
}

func TestAReadThatShowedTheOnlyChangeIsNotSoonMadeAgain(t *testing.T) {
	for events, want := range map[int][]time.Duration{1: {0, window}, 2: {0, 0, soon, window}} {
		run(t, func(t *testing.T, r *rig) {
			for range events {
				r.send(paintBox)
			}
			r.wait(time.Second)
			r.Passed(big, time.Now(), true, true)
			if r.wait(time.Hour); !slices.Equal(r.woken, want) {
				t.Errorf("%d events: woken at %v, want %v", events, r.woken, want)
			}
		})
	}
}

func TestAShortFloodHoldsUpARealChangeOnlyBriefly(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		for range 1000 {
			r.send(paintBox)
		}
		r.wait(10 * time.Second)
		r.send(paintBox)
		r.wait(0)
		if len(r.woken) != freeHints+2 || r.woken[freeHints+1] != 10*time.Second {
			t.Errorf("woken at %v", r.woken)
		}
	})
}

func TestANewResourceIsCoveredUnlessAnEventMayHaveMissedIt(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		create := func(id string, meanwhile ...trail.Event) (covered bool) {
			read := time.Now()
			for _, event := range meanwhile {
				r.send(event)
			}
			r.wait(time.Second)
			r.Follow(keyOf(box, id), box, boxRecord(id), tree.Value{}, &account.Account{ID: ours, Region: region})
			return r.Covers(keyOf(box, id), read)
		}
		own := eventOf("CreateBox", "{}")
		own.UserAgent = r.Queue.marker.issue(time.Now())
		if !create("box-2", own) {
			t.Error("a new box must be polled though nobody else has changed anything")
		}
		if create("box-3", eventOf("PaintBox", `{"boxId": "box-3"}`)) || create("box-4") {
			t.Error("a box is covered though its read may not have shown a change")
		}
		if !create("box-3", eventOf("PaintBox", `{"boxId": "box-9"}`)) {
			t.Error("a box that was followed before its read is not covered")
		}
	})
}

func TestALateOrRepeatedEventCostsOneRead(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		late := paintBox
		late.Time = time.Now().Add(-time.Hour)
		message := late.Message()
		for range 100 {
			r.messages <- message
			r.messages <- "not an event"
		}
		r.wait(time.Hour)
		if len(r.woken) != 1 || strings.Count(r.log.String(), "Dropping") != 1 {
			t.Errorf("woken at %v; the log:\n%s", r.woken, &r.log)
		}
	})
}

func TestABusyCallThatChangesNothingIsPacedAndDelaysNoOther(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		for range 3600 {
			r.send(eventOf("ShakeBox", `{"boxId": "box-1"}`))
			r.wait(time.Second)
		}
		busy := len(r.woken)
		r.send(paintBox)
		r.wait(0)
		if most := freeHints + 2*7; busy > most || len(r.woken) != busy+1 {
			t.Errorf("woken at %v", r.woken)
		}
	})
}

func TestForgedOperationsAreBounded(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		for i := range 5000 {
			r.send(eventOf(fmt.Sprint("Call", i), `{"boxId": "box-1"}`))
		}
		r.wait(time.Second)
		if len(r.woken) > mostOperations+freeHints || len(r.hints[big].paces) > mostOperations+1 {
			t.Errorf("woken %d times, with %d paces", len(r.woken), len(r.hints[big].paces))
		}
	})
}

func TestEveryRealChangeIsRepairedAtOnceAndHasItsCause(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		for i := range 4 * freeHints {
			event, before := paintBox, len(r.woken)
			event.Caller = fmt.Sprint("user-", i)
			r.send(event)
			r.wait(time.Second)
			calls := r.Passed(big, time.Now(), true, true)
			if len(r.woken) == before || len(calls) != 1 || !strings.HasPrefix(calls[0], "PaintBox by "+event.Caller+" at ") {
				t.Fatalf("change %d: woken at %v, for %q", i, r.woken, calls)
			}
		}
	})
}

func TestAHarmlessCallIsNotBlamedForALaterRepair(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.send(paintBox)
		r.wait(window + time.Second)
		r.Passed(big, time.Now(), false, true)
		if calls := r.Passed(big, time.Now(), true, true); len(calls) > 0 {
			t.Errorf("got %q", calls)
		}
	})
}

func TestEventsThatNameNothingCostNoMoreThanPolling(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		for range 25 * 6 {
			r.send(eventOf("DetachBoxLid", `{"attachmentId": "a-1"}`))
			r.wait(10 * time.Second)
		}
		r.wait(time.Hour)
		want := []time.Duration{0, pollPeriod, 2 * pollPeriod, 3 * pollPeriod}
		if !slices.Equal(r.hastened, want) || len(r.woken)+len(r.rounds) > 0 {
			t.Errorf("hastened at %v, want %v; woken at %v", r.hastened, want, r.woken)
		}
	})
}

func TestOurOwnWritesWakeNothing(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		own := paintBox
		own.UserAgent = "[" + r.Queue.marker.issue(time.Now()) + "]"
		message := own.Message()
		r.messages <- message
		r.messages <- message
		if r.wait(time.Hour); len(r.woken) > 0 {
			t.Errorf("woken at %v", r.woken)
		}
		r.send(own)
		if r.wait(0); len(r.woken) != 1 {
			t.Error("a copy of the mark hides another's change")
		}
	})
}

func TestASilentFeedIsNoticedWithinAPeriodAndNoForgeryHidesIt(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.wantWorking(t, true, "")
		captured := probeBy(r.Queue.marker)
		r.locked(func() { r.cut = true })
		for range 11 {
			r.send(captured)
			r.send(probeBy(newMarker(queueURL + "-other")))
			r.send(eventOf("PaintBox", `{"boxId": "box-9"}`))
			r.wait(pollPeriod / 10)
		}
		r.wantWorking(t, false, "no event of a recent call has come back")
		if r.polled != 1 {
			t.Errorf("the box went back to polling %d times", r.polled)
		}

		missed := time.Now()
		r.expectEvent(&account.Account{ID: ours, Region: region})
		r.wait(time.Second)
		r.locked(func() { r.cut = false })
		r.wait(pollPeriod)
		r.wantWorking(t, true, "")
		if r.Covers(big, missed) {
			t.Error("a read from before the feed came back counts as covered")
		}
	})
}

func TestAQueueThatFailsIsTriedSeldomAndHeals(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.locked(func() { r.receiveFault, r.queueCalls = errors.New("AccessDenied"), 0 })
		r.wait(30 * time.Second)
		r.wantWorking(t, false, "the queue cannot be read: AccessDenied")
		r.wait(time.Hour)
		r.wantWorking(t, false, "")
		if r.queueCalls > 70 {
			t.Errorf("%d calls in an hour", r.queueCalls)
		}
		r.locked(func() { r.receiveFault = nil })
		r.wait(longestPause + 10*time.Second)
		r.wantWorking(t, true, "")
	})
}

func TestABriefFaultOfTheQueueReturnsNothingToPolling(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.locked(func() { r.receiveFault = errors.New("InternalError") })
		r.messages <- "ends the long poll"
		r.wait(5 * time.Second)
		r.locked(func() { r.receiveFault = nil })
		r.wait(time.Hour)
		if r.wantWorking(t, true, "InternalError"); r.polled > 0 {
			t.Error("the box was polled")
		}
	})
}

func TestARuleThatPassesOnlyProbesIsNoticed(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		withdraw := r.expectEvent(&account.Account{ID: ours, Region: region})
		withdraw() // The write failed.
		r.wait(pollPeriod)
		r.wantWorking(t, true, "")

		r.expectEvent(&account.Account{ID: ours, Region: region})
		r.wait(pollPeriod)
		r.wantWorking(t, false, "the rule must match this service's events")
		r.send(eventOf("PaintBox", `{"boxId": "box-9"}`))
		r.wait(time.Second)
		r.wantWorking(t, true, "")
	})
}

func TestASecondReaderOfTheQueueIsNoticed(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		// Two are an earlier leader's, and the last is forged.
		for _, offset := range []time.Duration{-time.Hour, -2 * time.Minute, time.Hour} {
			event := probeBy(newMarker(queueURL))
			event.UserAgent = newMarker(queueURL).issue(time.Now().Add(offset))
			r.send(event)
		}
		r.wait(time.Second)
		r.wantWorking(t, true, "")

		r.send(probeBy(newMarker(queueURL)))
		r.wait(time.Second)
		r.wantWorking(t, false, "another controller reads the same queue")
		r.wait(rivalMemory * pollPeriod)
		r.wantWorking(t, true, "")
	})
}

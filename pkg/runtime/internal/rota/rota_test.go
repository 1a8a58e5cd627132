package rota

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	aws "github.com/ackord/ackord/pkg/runtime/internal/awsop/awsoptest"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

const period = 10 * time.Minute

// fleet re-checks objects as soon as they are due, on synctest's clock.
type fleet struct {
	*Rota[int]
	mutex  sync.Mutex
	lines  map[int]Line
	usage  throttle.Usage
	checks map[int][]time.Time
	waves  []int
}

// newFleet returns one whose objects each cost one call, under a known limit if one is given.
func newFleet(t *testing.T, limits ...throttle.Limit) *fleet {
	meter := throttle.NewLimiter(aws.Service, limits).NewCaller(false)
	if err := aws.New(aws.Always, meter.Install).Read(t.Context()); err != nil {
		t.Fatal(err)
	}
	f := &fleet{lines: map[int]Line{}, usage: meter.Usage(), checks: map[int][]time.Time{}}
	f.Rota = New(func(keys []int) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.waves = append(f.waves, len(keys))
		for _, key := range keys {
			f.checks[key] = append(f.checks[key], time.Now())
			f.Join(key, f.lines[key], time.Now(), f.usage)
		}
	})
	go func() { _ = f.Start(t.Context()) }()
	return f
}

func (f *fleet) add(count int, line Line) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for range count {
		key := len(f.lines)
		f.lines[key], f.checks[key] = line, []time.Time{time.Now()}
		f.Join(key, line, time.Now(), f.usage)
	}
}

// busiestMinute returns the most re-checks in any minute.
func (f *fleet) busiestMinute() int {
	minutes, most := map[time.Time]int{}, 0
	for _, times := range f.checks {
		for _, at := range times[1:] {
			minutes[at.Truncate(time.Minute)]++
			most = max(most, minutes[at.Truncate(time.Minute)])
		}
	}
	return most
}

func TestPeriodAndSpread(t *testing.T) {
	tenASecond := throttle.Limit{Operations: []string{"*"}, Rate: 10, Burst: 10}
	for name, c := range map[string]struct {
		objects, size, lines int
		fixed                bool
		limits               []throttle.Limit
		period               time.Duration
	}{
		"one object":           {objects: 1, size: 1, lines: 1, period: period},
		"less than a batch":    {objects: 20, size: 50, lines: 1, period: period},
		"just over a batch":    {objects: 52, size: 50, lines: 1, period: period},
		"one by one":           {objects: 200, size: 1, lines: 1, period: period},
		"full batches":         {objects: 1000, size: 50, lines: 1, period: period},
		"five calls a second":  {objects: 6000, size: 50, lines: 1, period: 2 * period},
		"kinds share a budget": {objects: 3000, size: 50, lines: 3, period: 3 * period},
		"a tenth of a limit":   {objects: 3000, size: 1, lines: 1, limits: []throttle.Limit{tenASecond}, period: 5 * period},
		"a chosen period":      {objects: 6000, size: 50, lines: 1, fixed: true, period: period},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := newFleet(t, c.limits...)
				for i := range c.lines {
					f.add(c.objects, Line{Scope: "a", Name: string(rune('a' + i)), Period: period, Stretches: !c.fixed, Size: c.size})
				}
				time.Sleep(4 * c.period)
				f.mutex.Lock()
				defer f.mutex.Unlock()
				for key, times := range f.checks {
					if len(times) < 4 {
						t.Fatalf("object %d was checked %d times in four periods", key, len(times))
					}
					first, later := times[1].Sub(times[0]), times[3].Sub(times[2])
					if first < c.period/2 || first > c.period*3/2 || (later-c.period).Abs() > time.Second {
						t.Fatalf("object %d was checked after %v, and later after %v", key, first, later)
					}
				}
				for _, wave := range f.waves {
					if batches := (c.objects + c.size - 1) / c.size; wave != c.objects/batches {
						t.Fatalf("%d objects were due together", wave)
					}
				}
				if got, even := f.busiestMinute(), c.objects*int(time.Minute)/int(c.period); got > c.lines*(even+c.size) {
					t.Errorf("%d re-checks in one minute, where an even spread has %d", got, c.lines*even)
				}
			})
		})
	}
}

func TestAccountsHaveBudgetsOfTheirOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFleet(t)
		f.add(1, Line{Scope: "small", Period: period, Stretches: true, Size: 1})
		f.add(30000, Line{Scope: "large", Period: period, Stretches: true, Size: 1})
		time.Sleep(period + time.Second)
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if len(f.checks[0]) != 2 || len(f.waves) != 1 {
			t.Errorf("the small account's object was checked %d times, with %d re-checks in all", len(f.checks[0]), len(f.waves))
		}
	})
}

func TestNothingIsKeptOrCalledAfterLeavingOrStopping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := New(func(keys []int) { t.Errorf("%v came due", keys) })
		ctx, stop := context.WithCancel(t.Context())
		go func() { _ = r.Start(ctx) }()
		r.Join(1, Line{Name: "a", Period: period, Size: 1}, time.Now(), nil)
		r.Join(1, Line{Name: "b", Period: period, Size: 1}, time.Now(), nil)
		r.Leave(1)
		time.Sleep(2 * period)
		if left := len(r.members) + len(r.lines) + len(r.scopes); left != 0 {
			t.Errorf("%d entries are left", left)
		}
		r.Join(2, Line{Period: period, Size: 1}, time.Now(), nil)
		stop()
		synctest.Wait()
		r.Join(3, Line{Name: "late", Period: period, Size: 1}, time.Now(), nil)
		time.Sleep(2 * period)
	})
}

func TestShortenBringsObjectsForwardOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFleet(t)
		f.add(3, Line{Scope: "a", Name: "slow", Period: 60 * period, Size: 1})
		time.Sleep(period)
		f.Shorten([]int{0, 1, 99}, period, false)
		f.Shorten([]int{0}, 2*period, false)
		time.Sleep(period)
		synctest.Wait()
		for _, wait := range []time.Duration{0, 10 * period} {
			time.Sleep(wait)
			f.mutex.Lock()
			if len(f.checks[0]) != 2 || len(f.checks[1]) != 2 || len(f.checks[2]) != 1 {
				t.Errorf("the checks are %v", f.checks)
			}
			f.mutex.Unlock()
		}
	})
}

func TestALineThatEmptiesKeepsItsPaceAndItsBudget(t *testing.T) {
	for objects, want := range map[int]time.Duration{2000: period, 6000: 2 * period} {
		synctest.Test(t, func(t *testing.T) {
			f := newFleet(t)
			f.add(objects, Line{Scope: "a", Period: period, Stretches: true, Size: 1})
			f.mutex.Lock()
			for key := range f.lines {
				f.lines[key] = Line{Scope: "a", Period: 60 * period, Size: 1}
			}
			f.mutex.Unlock()
			time.Sleep(want * 3 / 2)
			f.mutex.Lock()
			defer f.mutex.Unlock()
			even := objects * int(time.Minute) / int(want)
			if len(f.waves) != objects || f.busiestMinute() > even+1 {
				t.Errorf("%d of %d were re-checked, and %d in a minute", len(f.waves), objects, f.busiestMinute())
			}
		})
	}
}

func TestNoDayHasMoreThanItsShareOfALongPeriod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFleet(t)
		f.add(2000, Line{Scope: "a", Period: 10 * time.Hour, Size: 1})
		time.Sleep(7*time.Hour + time.Second)
		f.mutex.Lock()
		f.waves = nil
		f.mutex.Unlock()
		time.Sleep(24 * time.Hour)
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if len(f.waves) != 4800 {
			t.Errorf("%d re-checks in a day", len(f.waves))
		}
	})
}

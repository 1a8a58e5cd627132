package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"regexp"
	"time"

	"github.com/google/pprof/profile"
)

// What may come and go in a process that leaks nothing: idle connections, each with two goroutines
// and their buffers, and the names that it claimed in the last two hours.
const (
	spareGoroutines = 30
	spareHeap       = 1 << 20
)

// fineHeapProfile is a GODEBUG setting. The default samples every 512 KiB, which is half of spareHeap.
const fineHeapProfile = "memprofilerate=2048"

// eventMemory matches client-go's record of the Events that it sent. That is kept for 6 to 12 minutes,
// so in a short run it only grows.
var eventMemory = regexp.MustCompile(`^k8s\.io/client-go/tools/events\.`)

// size is what a controller with no objects holds on to.
type size struct{ goroutines, heap int64 }

func (s size) String() string {
	return fmt.Sprintf("%d goroutines, %d KiB of live heap", s.goroutines, s.heap/1024)
}

func checkGrowth(first, last size) error {
	if last.goroutines > first.goroutines+spareGoroutines || last.heap > first.heap+spareHeap {
		return fmt.Errorf("the controller grew from %s to %s", first, last)
	}
	return nil
}

// measure takes the least of a few samples, each after a garbage collection. It reads profiles, because
// the runtime's gauge of live heap swings by megabytes with the buffers of the request that asks.
func measure(ctx context.Context, profilingAddress string) (size, error) {
	least, base := size{math.MaxInt64, math.MaxInt64}, "http://"+profilingAddress+"/debug/pprof/"
	for range 4 {
		time.Sleep(500 * time.Millisecond)
		heap, errHeap := total(ctx, base+"heap?gc=1", "inuse_space", eventMemory)
		goroutines, errGoroutines := total(ctx, base+"goroutine", "goroutine", nil)
		if err := errors.Join(errHeap, errGoroutines); err != nil {
			return least, err
		}
		least = size{min(least.goroutines, goroutines), min(least.heap, heap)}
	}
	return least, nil
}

// total adds up one column of a profile, without the stacks that have an ignored function.
func total(ctx context.Context, url, column string, ignored *regexp.Regexp) (sum int64, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	parsed, err := profile.Parse(response.Body)
	if err != nil {
		return 0, fmt.Errorf("GET %s: %s: %w", url, response.Status, err)
	}
	index, err := parsed.SampleIndexByName(column)
	if err != nil {
		return 0, err
	}
	parsed.FilterSamplesByName(nil, ignored, nil, nil)
	for _, sample := range parsed.Sample {
		sum += sample.Value[index]
	}
	return sum, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"time"
)

// What may come and go in a process that leaks nothing: idle connections, each with two goroutines
// and their buffers, and the Events that the client remembers for some minutes.
const (
	spareGoroutines = 30
	spareHeap       = 1 << 20
)

// size is what a controller with no objects holds on to.
type size struct{ goroutines, heap float64 }

func (s size) String() string {
	return fmt.Sprintf("%.0f goroutines, %.0f KiB of live heap", s.goroutines, s.heap/1024)
}

func checkGrowth(first, last size) error {
	if last.goroutines > first.goroutines+spareGoroutines || last.heap > first.heap+spareHeap {
		return fmt.Errorf("the controller grew from %s to %s", first, last)
	}
	return nil
}

// measure takes the least of a few samples, each after a garbage collection.
func (s *subject) measure(ctx context.Context) (size, error) {
	least := size{math.Inf(1), math.Inf(1)}
	for range 4 {
		time.Sleep(500 * time.Millisecond)
		if _, err := get(ctx, "http://"+s.controller.Flags["profiling-addr"]+"/debug/pprof/heap?gc=1"); err != nil {
			return least, err
		}
		metrics, err := get(ctx, s.controller.MetricsURL())
		if err != nil {
			return least, err
		}
		goroutines, errGoroutines := gauge(metrics, "go_goroutines")
		heap, errHeap := gauge(metrics, "go_gc_heap_live_bytes")
		if err := errors.Join(errGoroutines, errHeap); err != nil {
			return least, err
		}
		least = size{min(least.goroutines, goroutines), min(least.heap, heap)}
	}
	return least, nil
}

func gauge(metrics, name string) (value float64, err error) {
	_, rest, _ := strings.Cut(metrics, "\n"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		return 0, fmt.Errorf("reading %s from /metrics: %w", name, err)
	}
	return value, nil
}

func get(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("GET %s: %s", url, response.Status)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/pprof"
	"runtime"
	"testing"
)

func TestGrowthShowsEachLeak(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(pprof.Index))
	defer server.Close()
	now := func() size {
		t.Helper()
		measured, err := measure(t.Context(), server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		return measured
	}
	runtime.MemProfileRate = 2048

	first, idle := now(), now()
	if err := checkGrowth(first, idle); err != nil {
		t.Errorf("with no leak: %v", err)
	}

	leaked := make([]byte, 2*spareHeap)
	heavy := now()
	if checkGrowth(idle, heavy) == nil {
		t.Errorf("missed leaked memory: from %s to %s", idle, heavy)
	}

	for range 2 * spareGoroutines {
		go func() { <-t.Context().Done() }()
	}
	if crowded := now(); checkGrowth(heavy, crowded) == nil {
		t.Errorf("missed leaked goroutines: from %s to %s", heavy, crowded)
	}
	runtime.KeepAlive(leaked)
}

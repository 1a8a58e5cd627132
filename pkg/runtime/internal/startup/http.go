package startup

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
)

// readiness holds the two things that /readyz needs.
type readiness struct {
	aws atomic.Bool
	// cluster is set while a kind is being reconciled, or another replica is seen to lead.
	cluster atomic.Bool
}

// awaited returns what a service is waiting for, or "".
func (r *readiness) awaited() string {
	switch {
	case !r.cluster.Load():
		return "Kubernetes"
	case !r.aws.Load():
		return "AWS credentials"
	}
	return ""
}

func healthHandler(processes []*process) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) {
		for _, p := range processes {
			if awaited := p.readiness.awaited(); awaited != "" {
				http.Error(w, p.Service.Name+" is waiting for "+awaited+"; the log says why", http.StatusServiceUnavailable)
				return
			}
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

func metricsHandler() http.Handler {
	mux := http.NewServeMux()
	all := prometheus.Gatherers{ctrlmetrics.Registry, metrics.Registry}
	// A compressor takes most of a MiB, and the page is small.
	mux.Handle("/metrics", promhttp.HandlerFor(all, promhttp.HandlerOpts{DisableCompression: true}))
	return mux
}

func profilingHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	return mux
}

// serveHTTP serves until ctx ends. The manager's own servers won't do: they must outlive any one manager.
func serveHTTP(ctx context.Context, flag, address string, handler http.Handler) {
	if address == "0" {
		return
	}
	_ = await(ctx, "the address in "+flag, quickRetry, func() error {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return err
		}
		server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
		defer context.AfterFunc(ctx, func() { _ = server.Close() })()
		return server.Serve(listener)
	})
}

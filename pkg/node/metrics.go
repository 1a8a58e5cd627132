package node

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	corev1 "k8s.io/api/core/v1"
)

type metrics struct {
	registry                              *prometheus.Registry
	start                                 prometheus.Histogram
	failures                              *prometheus.CounterVec
	errors, agentErrors, unconfirmedStops prometheus.Counter
	profilesValid                         prometheus.Gauge
}

func newMetrics(p *Provider) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("ackord_node_", m.registry))
	counter := func(name, help string) prometheus.Counter {
		return add.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	m.errors = counter("errors_total", "Passes that failed, and will be repeated.")
	m.agentErrors = counter("agent_errors_total", "Calls to agents that failed, those to booting machines included.")
	m.unconfirmedStops = counter("unconfirmed_stops_total", "Pods that were ended without their agent's answer.")
	m.failures = add.NewCounterVec(prometheus.CounterOpts{
		Name: "pod_failures_total", Help: "Pods that failed for another cause than their own exit code.",
	}, []string{"reason"})
	m.start = add.NewHistogram(prometheus.HistogramOpts{
		Name: "pod_start_seconds", Help: "Time from a pod's creation to Running.",
		Buckets: prometheus.ExponentialBuckets(2, 2, 11),
	})
	m.profilesValid = add.NewGauge(prometheus.GaugeOpts{
		Name: "profiles_valid", Help: "1 if the ConfigMap is valid, and 0 while the last good one is in use.",
	})

	count := func(options prometheus.GaugeOpts, counts func(*corev1.Pod) bool) {
		add.NewGaugeFunc(options, func() (n float64) {
			for _, pod := range p.Pods() {
				if counts(pod) {
					n++
				}
			}
			return n
		})
	}
	for _, phase := range []corev1.PodPhase{corev1.PodPending, corev1.PodRunning, corev1.PodSucceeded, corev1.PodFailed} {
		labels := prometheus.Labels{"phase": string(phase)}
		count(prometheus.GaugeOpts{Name: "pods", Help: "The node's pods.", ConstLabels: labels},
			func(pod *corev1.Pod) bool { return pod.Status.Phase == phase })
	}
	count(prometheus.GaugeOpts{Name: "unreachable_agents", Help: "Pods whose agent has stopped answering."},
		func(pod *corev1.Pod) bool {
			ready := condition(pod, corev1.PodReady)
			return ready != nil && ready.Reason == reasonUnreachable
		})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "instances", Help: "The node's Instance objects."},
		func() float64 { return float64(len(p.instances.GetStore().ListKeys())) })
	return m
}

// Metrics serves the provider's metrics to Prometheus.
func (p *Provider) Metrics() http.Handler {
	return promhttp.HandlerFor(p.metrics.registry, promhttp.HandlerOpts{})
}

package metrics

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

var (
	waits = promauto.With(Registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "ack_outbound_api_wait_seconds",
		Help:    "How long requests waited for their turn under the controller's rate limits.",
		Buckets: []float64{0.01, 0.1, 0.5, 2, 10, 60},
	}, []string{"service", "op_id"})

	batchSizes = promauto.With(Registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "ack_read_batch_size",
		Help:    "Objects whose reads were gathered into one batch.",
		Buckets: []float64{1, 2, 5, 10, 25, 50},
	}, []string{"kind"})

	repairs = promauto.With(Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "ack_drift_repairs_total",
		Help: "Passes that found a resource changed or deleted outside Kubernetes, and wrote to AWS.",
	}, []string{"kind"})

	objects = promauto.With(Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "ack_objects",
		Help: "Objects that this replica manages, by their Ready condition.",
	}, []string{"kind", "ready", "reason"})
)

// Waited records how long a request waited for its turn.
func Waited(service string, operation awsop.Operation, wait time.Duration) {
	waits.WithLabelValues(service, string(operation)).Observe(wait.Seconds())
}

// Batched records the size of a batch.
func Batched(kind string, size int) { batchSizes.WithLabelValues(kind).Observe(float64(size)) }

// Repaired counts one repair of drift.
func Repaired(kind string) { repairs.WithLabelValues(kind).Inc() }

// Presence counts one object in ack_objects. Its zero value counts nothing.
type Presence struct{ counted prometheus.Gauge }

// Set counts the object under new labels.
func (p *Presence) Set(kind string, ready bool, reason string) {
	p.End()
	p.counted = objects.WithLabelValues(kind, strconv.FormatBool(ready), reason)
	p.counted.Inc()
}

// End stops counting the object.
func (p *Presence) End() {
	if p.counted != nil {
		p.counted.Dec()
		p.counted = nil
	}
}

// ForgetObjects ends every Presence of a kind, for a replica that has stopped working on it.
func ForgetObjects(kind string) { objects.DeletePartialMatch(prometheus.Labels{"kind": kind}) }

package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var (
	feedUp = promauto.With(Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "ack_drift_feed_up",
		Help: "1 while the drift feed is shown to work for an account and region, and 0 while objects there are polled.",
	}, []string{"service", "account", "region"})

	feedEvents = promauto.With(Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "ack_drift_feed_events_total",
		Help: "Messages read from the drift queue, by what came of them.",
	}, []string{"service", "result"})
)

// What can come of a message.
const (
	EventNamed      = "named"
	EventUnnamed    = "unnamed"
	EventOwn        = "own"
	EventRepeated   = "repeated"
	EventIrrelevant = "irrelevant"
	EventMalformed  = "malformed"
)

// CountEvent counts one message of the drift queue.
func CountEvent(service, result string) { feedEvents.WithLabelValues(service, result).Inc() }

// SetFeed says whether the drift feed is shown to work somewhere.
func SetFeed(service, account, region string, up bool) {
	value := 0.0
	if up {
		value = 1
	}
	feedUp.WithLabelValues(service, account, region).Set(value)
}

// ForgetFeedIn is for an account and region that has no objects left.
func ForgetFeedIn(service, account, region string) {
	feedUp.DeleteLabelValues(service, account, region)
}

// ForgetFeed is for a replica that has stopped reading the queue.
func ForgetFeed(service string) { feedUp.DeletePartialMatch(prometheus.Labels{"service": service}) }

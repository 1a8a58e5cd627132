// Package metrics counts the requests that a controller sends to AWS, and the work behind them.
package metrics

import (
	"context"
	"strconv"
	"strings"

	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

// Registry holds this package's metrics. With controller-runtime's, every kind's package would link all of client-go.
var Registry = prometheus.NewRegistry()

var (
	requests = promauto.With(Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "ack_outbound_api_requests_total",
		Help: "Requests sent to AWS. Each retry counts.",
	}, []string{"service", "op_type", "op_id"})

	failures = promauto.With(Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "ack_outbound_api_requests_error_total",
		Help: "Requests to AWS that failed. status_code is 0 when no reply came.",
	}, []string{"service", "op_id", "status_code"})

	throttles = promauto.With(Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "ack_outbound_api_requests_throttled_total",
		Help: "Requests that AWS turned away for their rate.",
	}, []string{"service", "op_id"})
)

// Instrument is an AWS SDK API option that counts each attempt and logs its operation's name at debug level.
func Instrument(stack *middleware.Stack) error {
	// The deserialize step runs inside the retry loop, and its outermost layer sees decoded errors.
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("AckordMetrics", observe), middleware.Before)
}

func observe(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	service, called := awsop.Of(ctx)
	operation := string(called)
	if operation == "" { // a credential provider's own request
		return next.HandleDeserialize(ctx, in)
	}
	logr.FromContextOrDiscard(ctx).V(1).Info("Calling AWS", "operation", operation)
	requests.WithLabelValues(service, operationType(called), operation).Inc()

	out, metadata, err := next.HandleDeserialize(ctx, in)
	if err != nil {
		status := 0
		if reply, ok := out.RawResponse.(*smithyhttp.Response); ok && reply != nil && reply.Response != nil {
			status = reply.StatusCode
		}
		failures.WithLabelValues(service, operation, strconv.Itoa(status)).Inc()
	}
	if awserr.OverRate(err) {
		throttles.WithLabelValues(service, operation).Inc()
	}
	return out, metadata, err
}

// operationType sorts an operation into one of ACK's op_type values by its name.
func operationType(called awsop.Operation) string {
	operation, starts := string(called), called.Is
	attributes := strings.HasSuffix(operation, "Attributes")
	switch {
	case starts("Get") && attributes:
		return "GET_ATTRIBUTES"
	case starts("Set") && attributes:
		return "SET_ATTRIBUTES"
	case starts("List"), starts("Describe") && strings.HasSuffix(operation, "s"):
		return "READ_MANY"
	case starts("Get", "Describe", "Head"):
		return "READ_ONE"
	case starts("Create", "Allocate"):
		return "CREATE"
	case starts("Delete", "Release"):
		return "DELETE"
	default:
		return "UPDATE"
	}
}

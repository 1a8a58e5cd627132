package metricfilter

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// matchAll sends the empty pattern for a filter that has none, since AWS requires one.
func matchAll(_ *call, input *sdk.PutMetricFilterInput) error {
	convert.Ensure(&input.FilterPattern)
	return nil
}

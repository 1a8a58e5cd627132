package metricalarm

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudwatch/internal/alarmname"
)

func createAlarm(ctx context.Context, c *call, next op) error {
	if err := alarmname.CheckFree(ctx, c.Client, c.Spec.Name, types.AlarmTypeMetricAlarm); err != nil {
		return err
	}
	return dropReplaced(ctx, c, next)
}

// dropReplaced keeps AWS's values from being sent back where spec has chosen something that excludes them.
// What spec itself sets is sent, for AWS to judge.
func dropReplaced(ctx context.Context, c *call, next op) error {
	send, want := c.Spec, c.Desired
	single, math, promQL := want.MetricName != nil, len(want.Metrics) > 0, want.EvaluationCriteria != nil
	if math || promQL {
		send.Namespace, send.MetricName, send.Dimensions = want.Namespace, want.MetricName, want.Dimensions
		send.Period, send.Unit = want.Period, want.Unit
		send.Statistic, send.ExtendedStatistic = want.Statistic, want.ExtendedStatistic
	}
	if single || promQL {
		send.Metrics, send.ThresholdMetricID = want.Metrics, want.ThresholdMetricID
	}
	if single || math {
		send.EvaluationCriteria, send.EvaluationInterval = want.EvaluationCriteria, want.EvaluationInterval
	}
	if promQL {
		send.Threshold, send.ComparisonOperator = want.Threshold, want.ComparisonOperator
		send.EvaluationPeriods, send.DatapointsToAlarm = want.EvaluationPeriods, want.DatapointsToAlarm
		send.EvaluationWindow, send.TreatMissingData = want.EvaluationWindow, want.TreatMissingData
	}
	return dropRivals(ctx, c, next)
}

// dropRivals does the same for the pairs of which an alarm takes one, and leaves out what is empty.
func dropRivals(ctx context.Context, c *call, next op) error {
	send, want := c.Spec, c.Desired
	switch {
	case want.Statistic != nil && want.ExtendedStatistic == nil:
		send.ExtendedStatistic, send.EvaluateLowSampleCountPercentile = nil, want.EvaluateLowSampleCountPercentile
	case want.ExtendedStatistic != nil && want.Statistic == nil:
		send.Statistic = nil
	}
	switch {
	case want.Threshold != nil && want.ThresholdMetricID == nil:
		send.ThresholdMetricID = nil
	case send.ThresholdMetricID != nil && want.Threshold == nil:
		send.Threshold = nil
	}
	// A count that spec omits is kept only while it means some of the periods. With none, AWS counts them all.
	periods := min(convert.Value(send.EvaluationPeriods), convert.Value(c.Observed.EvaluationPeriods))
	if want.DatapointsToAlarm == nil && convert.Value(send.DatapointsToAlarm) >= periods {
		send.DatapointsToAlarm = nil
	}
	// A read may show these as empty, which a write must not.
	send.EvaluateLowSampleCountPercentile = convert.NonZero(convert.Value(send.EvaluateLowSampleCountPercentile))
	if len(send.Dimensions) == 0 {
		send.Dimensions = nil
	}
	if len(send.Metrics) == 0 {
		send.Metrics = nil
	}
	return next(ctx, c)
}

package metricalarm

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudwatch/internal/alarmname"
)

func createAlarm(ctx context.Context, c *call, next op) error {
	if err := alarmname.CheckFree(ctx, c.Client, c.Spec.Name, types.AlarmTypeMetricAlarm); err != nil {
		return err
	}
	return next(ctx, c)
}

// followPeriods sends AWS's count of datapoints back only while it means some of the periods. With none, all count.
func followPeriods(c *call, input *sdk.PutMetricAlarmInput) error {
	periods := min(convert.Value(input.EvaluationPeriods), convert.Value(c.Observed.EvaluationPeriods))
	if c.Desired.DatapointsToAlarm == nil && convert.Value(input.DatapointsToAlarm) >= periods {
		input.DatapointsToAlarm = nil
	}
	return nil
}

package compositealarm

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/services/cloudwatch/internal/alarmname"
)

func createAlarm(ctx context.Context, c *call, next op) error {
	if err := alarmname.CheckFree(ctx, c.Client, c.Spec.Name, types.AlarmTypeCompositeAlarm); err != nil {
		return err
	}
	return next(ctx, c)
}

// dropUnusedPeriods keeps the periods of a suppressor that is being removed from being sent back.
func dropUnusedPeriods(ctx context.Context, c *call, next op) error {
	if c.Spec.ActionsSuppressor == nil {
		c.Spec.ActionsSuppressorWaitPeriod = c.Desired.ActionsSuppressorWaitPeriod
		c.Spec.ActionsSuppressorExtensionPeriod = c.Desired.ActionsSuppressorExtensionPeriod
	}
	return next(ctx, c)
}

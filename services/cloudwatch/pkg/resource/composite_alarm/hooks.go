package compositealarm

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudwatch/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudwatch/internal/alarmname"
)

// trimRule takes off the newline in which a YAML block ends, which AWS refuses.
func trimRule(spec *api.CompositeAlarmSpec) {
	spec.AlarmRule = convert.Ptr(spec.AlarmRule, strings.TrimSpace)
}

func createAlarm(ctx context.Context, c *call, next op) error {
	if err := alarmname.CheckFree(ctx, c.Client, c.Spec.Name, types.AlarmTypeCompositeAlarm); err != nil {
		return err
	}
	return next(ctx, c)
}

// dropUnusedPeriods keeps the periods of a suppressor that is being removed from being sent back.
func dropUnusedPeriods(ctx context.Context, c *call, next op) error {
	if convert.Value(c.Spec.ActionsSuppressor) == "" {
		c.Spec.ActionsSuppressorWaitPeriod = c.Desired.ActionsSuppressorWaitPeriod
		c.Spec.ActionsSuppressorExtensionPeriod = c.Desired.ActionsSuppressorExtensionPeriod
	}
	return next(ctx, c)
}

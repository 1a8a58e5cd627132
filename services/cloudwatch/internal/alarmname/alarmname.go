// Package alarmname guards the one name space that metric, composite and log alarms share.
package alarmname

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// CheckFree refuses a name that an alarm of another type has. A kind's read does not show that, and its Put would be
// aimed at it.
func CheckFree(ctx context.Context, client *sdk.Client, name *string, own types.AlarmType) error {
	input := &sdk.DescribeAlarmsInput{AlarmNames: convert.ListOf(name), AlarmTypes: own.Values()}
	found, err := client.DescribeAlarms(ctx, input)
	if err != nil {
		return err
	}
	for other, count := range map[types.AlarmType]int{
		types.AlarmTypeMetricAlarm:    len(found.MetricAlarms),
		types.AlarmTypeCompositeAlarm: len(found.CompositeAlarms),
		types.AlarmTypeLogAlarm:       len(found.LogAlarms),
	} {
		if count > 0 && other != own {
			return parts.Invalidf("a %s is already named %q, and alarms of all types share their names; choose another",
				other, convert.Value(name))
		}
	}
	return nil
}

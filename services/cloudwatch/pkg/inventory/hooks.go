package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeAlarm passes over the alarms that a target tracking policy makes, and replaces as it sees fit.
func judgeAlarm(_ context.Context, _ *call, alarm types.MetricAlarm, listed *parts.Listed) {
	if strings.HasPrefix(convert.Value(alarm.AlarmName), "TargetTracking-") {
		listed.ManagedBy = "a target tracking policy"
	}
}

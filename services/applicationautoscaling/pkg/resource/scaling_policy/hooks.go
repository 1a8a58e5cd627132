package scalingpolicy

import (
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func noteChange(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if err == nil {
		c.Status.LastModifiedTime = new(time.Now().UTC().Format(time.RFC3339))
	}
	return err
}

// replacePolicy keeps AWS's values from being sent back where spec has chosen something that excludes them.
func replacePolicy(ctx context.Context, c *call, next op) error {
	send, want := c.Spec, c.Desired
	if !convert.OneOf(send.PolicyType, "StepScaling") && want.StepScalingPolicyConfiguration == nil {
		send.StepScalingPolicyConfiguration = nil
	}
	if !convert.OneOf(send.PolicyType, "PredictiveScaling") && want.PredictiveScalingPolicyConfiguration == nil {
		send.PredictiveScalingPolicyConfiguration = nil
	}
	tracking, wanted := send.TargetTrackingScalingPolicyConfiguration, want.TargetTrackingScalingPolicyConfiguration
	switch {
	case wanted == nil && !convert.OneOf(send.PolicyType, "TargetTrackingScaling"):
		send.TargetTrackingScalingPolicyConfiguration = nil
	case wanted == nil || tracking == nil:
	case wanted.PredefinedMetricSpecification != nil && wanted.CustomizedMetricSpecification == nil:
		tracking.CustomizedMetricSpecification = nil
	case wanted.CustomizedMetricSpecification != nil && wanted.PredefinedMetricSpecification == nil:
		tracking.PredefinedMetricSpecification = nil
	}
	return noteChange(ctx, c, next)
}

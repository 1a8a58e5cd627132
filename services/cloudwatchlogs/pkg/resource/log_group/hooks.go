package loggroup

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// keepStoredARN lets an object whose status has the ARN with :* at its end go on with that. It names the same group,
// and policies may have been made from it.
func keepStoredARN(ctx context.Context, c *call, next op) error {
	stored := c.ARN
	err := next(ctx, c)
	if stored == c.ARN+":*" {
		c.ARN = stored
	}
	return err
}

// keepForEver takes 0 for no retention, which has an operation of its own.
func keepForEver(ctx context.Context, c *call, next op) error {
	if convert.Value(c.Spec.RetentionDays) != 0 {
		return next(ctx, c)
	}
	_, err := c.Client.DeleteRetentionPolicy(ctx, &sdk.DeleteRetentionPolicyInput{LogGroupName: c.Spec.Name})
	return err
}

// ifEverProtected saves the call for a group whose description shows that it has never had a policy.
func ifEverProtected(ctx context.Context, c *call, next op) error {
	if c.Status.DataProtectionStatus == nil {
		return nil
	}
	return next(ctx, c)
}

// matchAll sends the empty pattern for a filter that has none, since AWS requires one.
func matchAll(_ *call, input *sdk.PutSubscriptionFilterInput) error {
	convert.Ensure(&input.FilterPattern)
	return nil
}

// markFull lets an old filter make room for a new one. Logs has another code for a rate.
func markFull(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasCode(err, "LimitExceededException") {
		return parts.Full(err)
	}
	return err
}

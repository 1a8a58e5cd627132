package loggroup

import (
	"cmp"
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// chooseARN takes the :* off the ARN, unless the object's status has it. Policies may have been made from that.
func chooseARN(ctx context.Context, c *call, next op) error {
	stored := c.ARN
	if err := next(ctx, c); err != nil {
		return err
	}
	plain := strings.TrimSuffix(cmp.Or(c.ARN, convert.Value(c.Status.LogGroupARN)), ":*")
	if c.ARN, c.Status.LogGroupARN = plain, &plain; stored == plain+":*" {
		c.ARN = stored
	}
	return nil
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

// ifStandard passes over a group of another class, which has no filters. AWS refuses to list them.
func ifStandard(ctx context.Context, c *call, next op) error {
	if class := c.Observed.LogGroupClass; class != nil && *class != "STANDARD" {
		return nil
	}
	return next(ctx, c)
}

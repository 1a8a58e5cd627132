package scalabletarget

import (
	"context"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// sameRole accepts the service-linked role, which AWS uses instead of any other wherever the scaled service has one.
func sameRole(desired, observed string) bool {
	return desired == observed || strings.Contains(observed, ":role/aws-service-role/")
}

// tagOnRequest gives a target no tags unless spec has some, since they would never be read.
func tagOnRequest(c *call, input *sdk.RegisterScalableTargetInput) error {
	if c.Desired.Tags == nil {
		input.Tags = nil
	}
	return nil
}

// ifEverTagged reads tags once spec has had some. Other targets need no endpoint or permission for tags.
func ifEverTagged(ctx context.Context, c *call, next op) error {
	if c.Desired.Tags == nil && c.Status.Tagged == nil {
		return nil
	}
	c.Status.Tagged = new(true)
	return next(ctx, c)
}

func requireARN(c *call, _ *sdk.TagResourceInput) error {
	if c.ARN == "" {
		return parts.Invalidf("a target from before March 2023 has no ARN, and cannot be tagged; remove spec.tags")
	}
	return nil
}

func noteChange(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if err == nil {
		c.Status.LastModifiedTime = new(time.Now().UTC().Format(time.RFC3339))
	}
	return err
}

// keepRules holds the deletion while the target has policies or scheduled actions, which AWS would delete with it.
func keepRules(ctx context.Context, c *call, next op) error {
	if c.ForceDelete {
		return next(ctx, c)
	}
	namespace := types.ServiceNamespace(convert.Value(c.Spec.ServiceNamespace))
	dimension := types.ScalableDimension(convert.Value(c.Spec.ScalableDimension))
	policies, err := convert.All(ctx, sdk.NewDescribeScalingPoliciesPaginator(c.Client,
		&sdk.DescribeScalingPoliciesInput{
			ServiceNamespace: namespace, ResourceId: c.Spec.ResourceID, ScalableDimension: dimension,
		}), func(page *sdk.DescribeScalingPoliciesOutput) []types.ScalingPolicy { return page.ScalingPolicies })
	if err != nil {
		return err
	}
	if len(policies) > 0 {
		names := convert.Pluck(policies, func(policy types.ScalingPolicy) *string { return policy.PolicyName })
		return parts.DataLossf("its scaling policies would go with it: %s", strings.Join(names, ", "))
	}
	actions, err := convert.All(ctx, sdk.NewDescribeScheduledActionsPaginator(c.Client,
		&sdk.DescribeScheduledActionsInput{
			ServiceNamespace: namespace, ResourceId: c.Spec.ResourceID, ScalableDimension: dimension,
		}), func(page *sdk.DescribeScheduledActionsOutput) []types.ScheduledAction { return page.ScheduledActions })
	if err != nil {
		return err
	}
	if len(actions) > 0 {
		names := convert.Pluck(actions, func(action types.ScheduledAction) *string { return action.ScheduledActionName })
		return parts.DataLossf("its scheduled actions would go with it: %s", strings.Join(names, ", "))
	}
	return next(ctx, c)
}

package autoscalinggroup

import (
	"cmp"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/autoscaling/apis/v1alpha1"
)

// hideManagedHooks keeps the hooks that other services install from being removed, or adopted into spec. Without them
// an instance would stop with its tasks undrained, or serve before it has been deployed to.
func hideManagedHooks(c *call, _ *sdk.DescribeLifecycleHooksOutput) error {
	nameOf := func(hook api.LifecycleHookSpecification) *string { return hook.LifecycleHookName }
	listed := convert.Pluck(c.Desired.LifecycleHookSpecificationList, nameOf)
	c.Observed.LifecycleHookSpecificationList = convert.Where(c.Observed.LifecycleHookSpecificationList,
		func(hook api.LifecycleHookSpecification) bool {
			name := convert.Value(hook.LifecycleHookName)
			return !isManagedHook(name) || slices.Contains(listed, name)
		})
	return nil
}

func isManagedHook(name string) bool {
	return name == "ecs-managed-draining-termination-hook" || strings.HasPrefix(name, "CodeDeploy-managed-")
}

// resetOmitted sends the default for what an edit took out of a lifecycle hook, which AWS would otherwise keep.
func resetOmitted(_ *call, input *sdk.PutLifecycleHookInput) error {
	input.DefaultResult = cmp.Or(input.DefaultResult, new("ABANDON"))
	input.HeartbeatTimeout = cmp.Or(input.HeartbeatTimeout, new(int32(3600)))
	input.NotificationTargetARN = cmp.Or(input.NotificationTargetARN, new(""))
	return nil
}

package autoscalinggroup

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// scaleInFirst empties the group before it is deleted, so that lifecycle hooks run and connections drain.
func scaleInFirst(ctx context.Context, c *call, next op) error {
	if c.ForceDelete {
		return next(ctx, c)
	}
	reply, err := c.Client.DescribeAutoScalingGroups(ctx,
		&sdk.DescribeAutoScalingGroupsInput{AutoScalingGroupNames: convert.ListOf(c.Spec.Name)})
	if err != nil {
		return err
	}
	group, err := parts.Only(reply.AutoScalingGroups)
	if err != nil {
		return err
	}
	// A protected group stays as it is, and AWS says whether it may go.
	if protection := group.DeletionProtection; protection != "" && protection != types.DeletionProtectionNone {
		return next(ctx, c)
	}
	for _, instance := range group.Instances {
		if convert.Value(instance.ProtectedFromScaleIn) || instance.LifecycleState == types.LifecycleStateStandby {
			return parts.DataLossf("its instance %s is protected from scale-in or on standby, and would go with its disks",
				convert.Value(instance.InstanceId))
		}
	}
	if len(group.Instances) > 0 && slices.ContainsFunc(group.SuspendedProcesses, func(p types.SuspendedProcess) bool {
		return convert.OneOf(p.ProcessName, "Terminate")
	}) {
		return parts.DataLossf("its process Terminate is suspended, and its instances would go with their disks")
	}
	if convert.Value(group.MaxSize) > 0 && (len(group.Instances) > 0 || convert.Value(group.DesiredCapacity) > 0) {
		zero := new(int32(0))
		if _, err := c.Client.UpdateAutoScalingGroup(ctx, &sdk.UpdateAutoScalingGroupInput{
			AutoScalingGroupName: c.Spec.Name, MinSize: zero, MaxSize: zero, DesiredCapacity: zero,
		}); err != nil {
			return err
		}
	}
	if count := len(group.Instances); count > 0 {
		return parts.Waitf("the group is scaled to zero, and has yet to terminate %d of its instances", count)
	}
	// Only a forced delete takes a warm pool along.
	c.ForceDelete = group.WarmPoolConfiguration != nil
	return next(ctx, c)
}

package autoscaling_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/services/autoscaling/fakeautoscaling"
	"github.com/ackord/ackord/services/autoscaling/pkg/inventory"
	"github.com/ackord/ackord/services/autoscaling/pkg/resource"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2inventory "github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), ec2inventory.Service())
	suite.Main(m, fakeautoscaling.Service, fakeec2.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "autoscaling", suite.Probes{
		"auto-scaling-group.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				group, err := describe(ctx, cfg)
				return fmt.Sprint(aws.ToInt32(group.MaxSize)), err
			},
			Created: "4",
			Edit:    "spec: {maxSize: 6}", Edited: "6",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				return update(ctx, cfg, autoscaling.UpdateAutoScalingGroupInput{MaxSize: aws.Int32(9)})
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := autoscaling.NewFromConfig(cfg).DeleteAutoScalingGroup(ctx,
					&autoscaling.DeleteAutoScalingGroupInput{AutoScalingGroupName: new("web"), ForceDelete: new(true)})
				return err
			},
		},
	})
}

// describe takes a group that is being deleted as absent.
func describe(ctx context.Context, cfg aws.Config) (types.AutoScalingGroup, error) {
	out, err := autoscaling.NewFromConfig(cfg).DescribeAutoScalingGroups(ctx,
		&autoscaling.DescribeAutoScalingGroupsInput{})
	if err != nil {
		return types.AutoScalingGroup{}, err
	}
	if len(out.AutoScalingGroups) == 0 || out.AutoScalingGroups[0].Status != nil {
		return types.AutoScalingGroup{}, suite.ErrAbsent
	}
	return out.AutoScalingGroups[0], nil
}

func update(ctx context.Context, cfg aws.Config, input autoscaling.UpdateAutoScalingGroupInput) error {
	input.AutoScalingGroupName = new("web")
	_, err := autoscaling.NewFromConfig(cfg).UpdateAutoScalingGroup(ctx, &input)
	return err
}

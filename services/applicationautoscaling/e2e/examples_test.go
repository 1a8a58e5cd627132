package applicationautoscaling_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

const (
	namespace  = types.ServiceNamespaceDynamodb
	table      = "table/orders"
	reads      = types.ScalableDimensionDynamoDBTableReadCapacityUnits
	policyName = "orders-reads"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "applicationautoscaling", suite.Probes{
		"scalable-target.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				target, err := readTarget(ctx, cfg)
				return fmt.Sprint(aws.ToInt32(target.MaxCapacity)), err
			},
			Created: "100", Edit: "spec: {maxCapacity: 200}", Edited: "200", Drift: register, Delete: deregister,
		},
		"scaling-policy.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				policy, err := readPolicy(ctx, cfg)
				if err != nil {
					return "", err
				}
				return fmt.Sprint(*policy.TargetTrackingScalingPolicyConfiguration.TargetValue), nil
			},
			Created: "70", Edit: "spec: {targetTrackingScalingPolicyConfiguration: {targetValue: 62.5}}", Edited: "62.5",
			Drift: putPolicy,
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := scaling.NewFromConfig(cfg).DeleteScalingPolicy(ctx, &scaling.DeleteScalingPolicyInput{
					ServiceNamespace: namespace, ResourceId: new(table), ScalableDimension: reads, PolicyName: new(policyName),
				})
				return err
			},
		},
	})
}

func readTarget(ctx context.Context, cfg aws.Config) (types.ScalableTarget, error) {
	input := &scaling.DescribeScalableTargetsInput{ServiceNamespace: namespace}
	out, err := scaling.NewFromConfig(cfg).DescribeScalableTargets(ctx, input)
	if err != nil {
		return types.ScalableTarget{}, err
	}
	if len(out.ScalableTargets) == 0 {
		return types.ScalableTarget{}, suite.ErrAbsent
	}
	return out.ScalableTargets[0], nil
}

func readPolicy(ctx context.Context, cfg aws.Config) (types.ScalingPolicy, error) {
	input := &scaling.DescribeScalingPoliciesInput{ServiceNamespace: namespace}
	out, err := scaling.NewFromConfig(cfg).DescribeScalingPolicies(ctx, input)
	if err != nil {
		return types.ScalingPolicy{}, err
	}
	if len(out.ScalingPolicies) == 0 {
		return types.ScalingPolicy{}, suite.ErrAbsent
	}
	return out.ScalingPolicies[0], nil
}

func register(ctx context.Context, cfg aws.Config, _ suite.Object) error {
	_, err := scaling.NewFromConfig(cfg).RegisterScalableTarget(ctx, &scaling.RegisterScalableTargetInput{
		ServiceNamespace: namespace, ResourceId: new(table), ScalableDimension: reads,
		MinCapacity: new(int32(1)), MaxCapacity: new(int32(2)),
	})
	return err
}

func deregister(ctx context.Context, cfg aws.Config, _ suite.Object) error {
	_, err := scaling.NewFromConfig(cfg).DeregisterScalableTarget(ctx, &scaling.DeregisterScalableTargetInput{
		ServiceNamespace: namespace, ResourceId: new(table), ScalableDimension: reads,
	})
	return err
}

func putPolicy(ctx context.Context, cfg aws.Config, _ suite.Object) error {
	_, err := scaling.NewFromConfig(cfg).PutScalingPolicy(ctx, &scaling.PutScalingPolicyInput{
		ServiceNamespace: namespace, ResourceId: new(table), ScalableDimension: reads, PolicyName: new(policyName),
		PolicyType: types.PolicyTypeTargetTrackingScaling,
		TargetTrackingScalingPolicyConfiguration: &types.TargetTrackingScalingPolicyConfiguration{
			TargetValue: new(10.0), ScaleInCooldown: new(int32(600)),
			CustomizedMetricSpecification: &types.CustomizedMetricSpecification{MetricName: new("Other")},
		},
	})
	return err
}

package fakeapplicationautoscaling

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

func (t *target) indexOf(name *string) int {
	return slices.IndexFunc(t.policies, func(policy types.ScalingPolicy) bool { return *policy.PolicyName == *name })
}

func predefined(tracking *types.TargetTrackingScalingPolicyConfiguration) types.MetricType {
	return convert.Value(convert.Value(tracking).PredefinedMetricSpecification).PredefinedMetricType
}

func (f *Fake) PutScalingPolicy(
	_ context.Context, in *scaling.PutScalingPolicyInput,
) (*scaling.PutScalingPolicyOutput, error) {
	t, err := f.find(in.ServiceNamespace, in.ResourceId, in.ScalableDimension)
	if err = cmp.Or(err, checkPolicy(in)); err != nil {
		return nil, err
	}
	// Reported in hashicorp/terraform-provider-aws#41179.
	if metric := predefined(in.TargetTrackingScalingPolicyConfiguration); metric != "" &&
		slices.ContainsFunc(t.policies, func(other types.ScalingPolicy) bool {
			return *other.PolicyName != *in.PolicyName && predefined(other.TargetTrackingScalingPolicyConfiguration) == metric
		}) {
		return nil, invalid("Only one TargetTrackingScaling policy for a given metric specification is allowed.")
	}
	f.lastID++
	policy := types.ScalingPolicy{
		PolicyName: in.PolicyName, PolicyType: in.PolicyType,
		ServiceNamespace: in.ServiceNamespace, ResourceId: in.ResourceId, ScalableDimension: in.ScalableDimension,
		PolicyARN: new(f.ARN("autoscaling", fmt.Sprintf("scalingPolicy:%d:resource/%s/%s:policyName/%s",
			f.lastID, in.ServiceNamespace, *in.ResourceId, *in.PolicyName))),
		// Assumed: an update restarts it.
		CreationTime:                             new(f.Now()),
		StepScalingPolicyConfiguration:           in.StepScalingPolicyConfiguration,
		TargetTrackingScalingPolicyConfiguration: in.TargetTrackingScalingPolicyConfiguration,
		PredictiveScalingPolicyConfiguration:     in.PredictiveScalingPolicyConfiguration,
	}
	// API reference, PutScalingPolicy: a target tracking policy gets alarms.
	// Assumed: each update replaces them.
	if in.PolicyType == types.PolicyTypeTargetTrackingScaling {
		name := fmt.Sprintf("TargetTracking-%s-AlarmHigh-%d", *in.ResourceId, f.lastID)
		policy.Alarms = []types.Alarm{{AlarmName: &name, AlarmARN: new(f.ARN("cloudwatch", "alarm:"+name))}}
	}
	if index := t.indexOf(in.PolicyName); index >= 0 {
		policy.PolicyARN = t.policies[index].PolicyARN
		t.policies[index] = policy
	} else {
		t.policies = append(t.policies, policy)
	}
	return &scaling.PutScalingPolicyOutput{PolicyARN: policy.PolicyARN, Alarms: policy.Alarms}, nil
}

// API reference, PutScalingPolicy: each type needs its configuration, and a tracked metric is predefined or customized.
// Assumed: another type's configuration is refused.
func checkPolicy(in *scaling.PutScalingPolicyInput) error {
	tracking := in.TargetTrackingScalingPolicyConfiguration
	switch {
	case (in.PolicyType == types.PolicyTypeStepScaling) != (in.StepScalingPolicyConfiguration != nil),
		(in.PolicyType == types.PolicyTypePredictiveScaling) != (in.PredictiveScalingPolicyConfiguration != nil),
		(in.PolicyType == types.PolicyTypeTargetTrackingScaling) != (tracking != nil):
		return invalid("The configuration does not match the policy type %q", in.PolicyType)
	case tracking != nil &&
		(tracking.PredefinedMetricSpecification == nil) == (tracking.CustomizedMetricSpecification == nil):
		return invalid("Exactly one metric specification must be given")
	}
	return nil
}

func (f *Fake) DescribeScalingPolicies(
	_ context.Context, in *scaling.DescribeScalingPoliciesInput,
) (*scaling.DescribeScalingPoliciesOutput, error) {
	found := []types.ScalingPolicy{}
	for _, t := range f.matching(in.ServiceNamespace, in.ResourceId, in.ScalableDimension) {
		for _, policy := range t.policies {
			if in.PolicyNames == nil || slices.Contains(in.PolicyNames, *policy.PolicyName) {
				found = append(found, policy)
			}
		}
	}
	page, next := fake.Page(found, in.NextToken, pageSize)
	return &scaling.DescribeScalingPoliciesOutput{ScalingPolicies: page, NextToken: next}, nil
}

func (f *Fake) DeleteScalingPolicy(
	_ context.Context, in *scaling.DeleteScalingPolicyInput,
) (*scaling.DeleteScalingPolicyOutput, error) {
	t, err := f.find(in.ServiceNamespace, in.ResourceId, in.ScalableDimension)
	if err != nil {
		return nil, err
	}
	index := t.indexOf(in.PolicyName)
	if index < 0 {
		return nil, &types.ObjectNotFoundException{Message: new("No scaling policy found: " + *in.PolicyName)}
	}
	t.policies = slices.Delete(t.policies, index, index+1)
	return &scaling.DeleteScalingPolicyOutput{}, nil
}

package fakeelbv2

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
)

// target is one that has been deregistered.
type target struct {
	types.TargetDescription
	goneAt time.Time
}

// CreateTargetGroup answers with the group that has the name, if its port and protocol are the same.
func (f *Fake) CreateTargetGroup(
	ctx context.Context,
	in *elb.CreateTargetGroupInput,
) (*elb.CreateTargetGroupOutput, error) {
	// API reference, CreateTargetGroup: a second call with the same settings succeeds.
	same, err := f.moto.DescribeTargetGroups(ctx, &elb.DescribeTargetGroupsInput{Names: []string{*in.Name}})
	if err == nil && aws.ToInt32(same.TargetGroups[0].Port) == aws.ToInt32(in.Port) &&
		same.TargetGroups[0].Protocol == in.Protocol {
		return &elb.CreateTargetGroupOutput{TargetGroups: same.TargetGroups}, nil
	}
	return f.moto.CreateTargetGroup(ctx, in)
}

// ModifyTargetGroup keeps HTTP's settings from a check by TCP.
func (f *Fake) ModifyTargetGroup(
	ctx context.Context,
	in *elb.ModifyTargetGroupInput,
) (*elb.ModifyTargetGroupOutput, error) {
	// API reference, ModifyTargetGroup: the path and the matcher are for checks by HTTP and HTTPS.
	if in.HealthCheckProtocol == types.ProtocolEnumTcp && (in.HealthCheckPath != nil || in.Matcher != nil) {
		return nil, invalid("Health check paths are not supported for TCP health checks")
	}
	return f.moto.ModifyTargetGroup(ctx, in)
}

// DescribeTargetGroups hides what has no effect.
func (f *Fake) DescribeTargetGroups(
	ctx context.Context,
	in *elb.DescribeTargetGroupsInput,
) (*elb.DescribeTargetGroupsOutput, error) {
	out, err := f.moto.DescribeTargetGroups(ctx, in)
	if err != nil {
		return nil, err
	}
	for index := range out.TargetGroups {
		// Assumed: a check by TCP shows no path and no matcher.
		if group := &out.TargetGroups[index]; group.HealthCheckProtocol == types.ProtocolEnumTcp {
			group.HealthCheckPath, group.Matcher = nil, nil
		}
	}
	return out, nil
}

// DeregisterTargets lets the targets drain.
func (f *Fake) DeregisterTargets(
	ctx context.Context,
	in *elb.DeregisterTargetsInput,
) (*elb.DeregisterTargetsOutput, error) {
	out, err := f.moto.DeregisterTargets(ctx, in)
	if err != nil {
		return nil, err
	}
	for _, leaving := range in.Targets {
		// API reference, DeregisterTargets: a target drains for the deregistration delay.
		f.targets[*in.TargetGroupArn] = append(f.targets[*in.TargetGroupArn], target{leaving, f.In(5 * time.Minute)})
	}
	return out, nil
}

// DescribeTargetHealth lists the targets that drain too.
func (f *Fake) DescribeTargetHealth(
	ctx context.Context,
	in *elb.DescribeTargetHealthInput,
) (*elb.DescribeTargetHealthOutput, error) {
	out, err := f.moto.DescribeTargetHealth(ctx, in)
	if err != nil {
		return nil, err
	}
	for _, leaving := range f.targets[*in.TargetGroupArn] {
		if !f.Passed(leaving.goneAt) && !slices.ContainsFunc(out.TargetHealthDescriptions,
			func(d types.TargetHealthDescription) bool { return *d.Target.Id == *leaving.Id }) {
			out.TargetHealthDescriptions = append(out.TargetHealthDescriptions, types.TargetHealthDescription{
				Target:       &leaving.TargetDescription,
				TargetHealth: &types.TargetHealth{State: types.TargetHealthStateEnumDraining},
			})
		}
	}
	for _, description := range out.TargetHealthDescriptions {
		// API reference, TargetDescription: with cross-zone load balancing on, the zone is taken as all.
		description.Target.AvailabilityZone = cmp.Or(description.Target.AvailabilityZone, new("all"))
	}
	return out, nil
}

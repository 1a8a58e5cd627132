package fakeelbv2

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// CreateLoadBalancer answers with the load balancer that has the name, if there is one.
func (f *Fake) CreateLoadBalancer(
	ctx context.Context,
	in *elb.CreateLoadBalancerInput,
) (*elb.CreateLoadBalancerOutput, error) {
	// API reference, CreateLoadBalancer: subnets or subnet mappings, but not both.
	if len(in.Subnets) > 0 && len(in.SubnetMappings) > 0 {
		return nil, invalid("You can specify either subnets or subnet mappings, not both")
	}
	// API reference, CreateLoadBalancer: a second call with the same settings succeeds.
	if same, err := f.moto.DescribeLoadBalancers(
		ctx,
		&elb.DescribeLoadBalancersInput{Names: []string{*in.Name}},
	); err == nil {
		return &elb.CreateLoadBalancerOutput{LoadBalancers: same.LoadBalancers}, nil
	}
	// API reference, CreateLoadBalancer: the default is to face the internet.
	in.Scheme = cmp.Or(in.Scheme, types.LoadBalancerSchemeEnumInternetFacing)
	out, err := f.moto.CreateLoadBalancer(ctx, in)
	if err == nil {
		// Assumed: provisioning takes three minutes.
		f.activeAt[*out.LoadBalancers[0].LoadBalancerArn] = f.In(3 * time.Minute)
	}
	return out, err
}

// DescribeLoadBalancers shows a new one as provisioning.
func (f *Fake) DescribeLoadBalancers(
	ctx context.Context, in *elb.DescribeLoadBalancersInput,
) (*elb.DescribeLoadBalancersOutput, error) {
	out, err := f.moto.DescribeLoadBalancers(ctx, in)
	if err != nil {
		return nil, err
	}
	// Assumed: one missing name fails the call.
	if len(out.LoadBalancers) < len(in.Names) {
		return nil, fake.Errorf("LoadBalancerNotFound", "One or more load balancers not found")
	}
	for _, balancer := range out.LoadBalancers {
		if !f.Passed(f.activeAt[*balancer.LoadBalancerArn]) {
			balancer.State.Code = types.LoadBalancerStateEnumProvisioning
		}
		// Assumed: the zones come in an order of AWS's own.
		slices.Reverse(balancer.AvailabilityZones)
	}
	return out, nil
}

// SetSubnets takes one form.
func (f *Fake) SetSubnets(ctx context.Context, in *elb.SetSubnetsInput) (*elb.SetSubnetsOutput, error) {
	// API reference, SetSubnets: either subnets or subnet mappings.
	if (len(in.Subnets) > 0) == (len(in.SubnetMappings) > 0) {
		return nil, invalid("You must specify either subnets or subnet mappings")
	}
	return f.moto.SetSubnets(ctx, in)
}

// DescribeLoadBalancerAttributes adds defaults that moto lacks.
func (f *Fake) DescribeLoadBalancerAttributes(
	ctx context.Context, in *elb.DescribeLoadBalancerAttributesInput,
) (*elb.DescribeLoadBalancerAttributesOutput, error) {
	out, err := f.moto.DescribeLoadBalancerAttributes(ctx, in)
	if err != nil {
		return nil, err
	}
	// API reference, LoadBalancerAttribute: these are the defaults.
	for key, value := range map[string]string{
		"access_logs.s3.enabled": "false", "idle_timeout.timeout_seconds": "60", "routing.http2.enabled": "true",
	} {
		if !slices.ContainsFunc(out.Attributes, func(a types.LoadBalancerAttribute) bool { return *a.Key == key }) {
			out.Attributes = append(out.Attributes, types.LoadBalancerAttribute{Key: &key, Value: &value})
		}
	}
	return out, nil
}

// DeleteLoadBalancer heeds deletion protection.
func (f *Fake) DeleteLoadBalancer(
	ctx context.Context,
	in *elb.DeleteLoadBalancerInput,
) (*elb.DeleteLoadBalancerOutput, error) {
	has, err := f.moto.DescribeLoadBalancerAttributes(ctx,
		&elb.DescribeLoadBalancerAttributesInput{LoadBalancerArn: in.LoadBalancerArn})
	// API reference, DeleteLoadBalancer: it is refused under deletion protection.
	if err == nil && slices.ContainsFunc(has.Attributes, func(a types.LoadBalancerAttribute) bool {
		return *a.Key == "deletion_protection.enabled" && aws.ToString(a.Value) == "true"
	}) {
		return nil, fake.Errorf("OperationNotPermitted",
			"Load balancer '%s' cannot be deleted because deletion protection is enabled", *in.LoadBalancerArn)
	}
	return f.moto.DeleteLoadBalancer(ctx, in)
}

// ModifyLoadBalancerAttributes wants a bucket to have a name.
func (f *Fake) ModifyLoadBalancerAttributes(
	ctx context.Context, in *elb.ModifyLoadBalancerAttributesInput,
) (*elb.ModifyLoadBalancerAttributesOutput, error) {
	for _, attribute := range in.Attributes {
		// Reported in iann0036/former2#55: an empty one is refused even while the logs are off.
		if *attribute.Key == "access_logs.s3.bucket" && aws.ToString(attribute.Value) == "" {
			return nil, invalid("The value of 'access_logs.s3.bucket' cannot be empty")
		}
	}
	return f.moto.ModifyLoadBalancerAttributes(ctx, in)
}

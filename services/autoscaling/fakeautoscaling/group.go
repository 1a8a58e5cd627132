package fakeautoscaling

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// find brings a group up to date, and returns it; nil if there is none.
func (f *Fake) find(name string) *group {
	g := f.groups[name]
	if g == nil || !f.Passed(g.due) {
		return g
	}
	if g.Status != nil {
		delete(f.groups, name)
		return nil
	}
	for len(g.Instances) < int(*g.DesiredCapacity) {
		f.launched++
		g.Instances = append(g.Instances, types.Instance{
			InstanceId: new(fmt.Sprintf("i-%017x", f.launched)), LifecycleState: types.LifecycleStateInService,
			ProtectedFromScaleIn: g.NewInstancesProtectedFromScaleIn,
		})
	}
	surplus := len(g.Instances) - int(*g.DesiredCapacity)
	// API reference, CreateAutoScalingGroup: a protected instance is not terminated on scale-in.
	g.Instances = slices.DeleteFunc(g.Instances, func(instance types.Instance) bool {
		// User guide, "Considerations for suspending processes": with Terminate suspended, a forced delete ends them.
		if *instance.ProtectedFromScaleIn || g.suspends("Terminate") {
			return false
		}
		surplus--
		return surplus >= 0
	})
	return g
}

// CreateAutoScalingGroup fills in the defaults.
func (f *Fake) CreateAutoScalingGroup(
	ctx context.Context, in *sdk.CreateAutoScalingGroupInput,
) (*sdk.CreateAutoScalingGroupOutput, error) {
	name := in.AutoScalingGroupName
	if f.find(*name) != nil {
		return nil, fake.Errorf("AlreadyExists", "AutoScalingGroup by this name already exists")
	}
	// Assumed: load balancers are given in one way only.
	if len(in.TrafficSources) > 0 && len(in.TargetGroupARNs)+len(in.LoadBalancerNames) > 0 {
		return nil, invalid("TrafficSources cannot be used with TargetGroupARNs or LoadBalancerNames")
	}
	// API reference, CreateAutoScalingGroup: these are the defaults.
	g := &group{AutoScalingGroup: types.AutoScalingGroup{
		AutoScalingGroupName: name, CreatedTime: new(f.Now()), DesiredCapacity: in.MinSize,
		AutoScalingGroupARN: new(f.ARN("autoscaling", "autoScalingGroup:0f1e2d3c:autoScalingGroupName/"+*name)),
		DefaultCooldown:     aws.Int32(300), HealthCheckType: new("EC2"), HealthCheckGracePeriod: aws.Int32(0),
		TerminationPolicies: []string{"Default"}, NewInstancesProtectedFromScaleIn: new(false), VPCZoneIdentifier: new(""),
	}}
	if err := f.change(g, &sdk.UpdateAutoScalingGroupInput{
		MinSize: in.MinSize, MaxSize: in.MaxSize, DesiredCapacity: in.DesiredCapacity,
		LaunchTemplate: in.LaunchTemplate, MixedInstancesPolicy: in.MixedInstancesPolicy,
		AvailabilityZones: in.AvailabilityZones, AvailabilityZoneIds: in.AvailabilityZoneIds,
		VPCZoneIdentifier: in.VPCZoneIdentifier, DefaultCooldown: in.DefaultCooldown, HealthCheckType: in.HealthCheckType,
		HealthCheckGracePeriod: in.HealthCheckGracePeriod, TerminationPolicies: in.TerminationPolicies,
		NewInstancesProtectedFromScaleIn: in.NewInstancesProtectedFromScaleIn, DeletionProtection: in.DeletionProtection,
		DefaultInstanceWarmup: in.DefaultInstanceWarmup, MaxInstanceLifetime: in.MaxInstanceLifetime,
		InstanceMaintenancePolicy: in.InstanceMaintenancePolicy,
	}); err != nil {
		return nil, err
	}
	f.groups[*name] = g
	for _, tag := range in.Tags {
		g.tag(tag)
	}
	g.attach(slices.Concat(in.TrafficSources, sources("elbv2", in.TargetGroupARNs), sources("elb", in.LoadBalancerNames)))
	for _, hook := range in.LifecycleHookSpecificationList {
		if _, err := f.PutLifecycleHook(ctx, &sdk.PutLifecycleHookInput{
			AutoScalingGroupName: name, LifecycleHookName: hook.LifecycleHookName, DefaultResult: hook.DefaultResult,
			LifecycleTransition: hook.LifecycleTransition, HeartbeatTimeout: hook.HeartbeatTimeout,
		}); err != nil {
			return nil, err
		}
	}
	return &sdk.CreateAutoScalingGroupOutput{}, nil
}

// UpdateAutoScalingGroup leaves alone what it is not sent.
func (f *Fake) UpdateAutoScalingGroup(
	_ context.Context, in *sdk.UpdateAutoScalingGroupInput,
) (*sdk.UpdateAutoScalingGroupOutput, error) {
	g := f.find(*in.AutoScalingGroupName)
	if g == nil || g.Status != nil {
		return nil, invalid("AutoScalingGroup name not found, or is pending delete")
	}
	next := *g
	err := f.change(&next, in)
	if err == nil {
		*g = next
	}
	return &sdk.UpdateAutoScalingGroupOutput{}, err
}

func (f *Fake) change(g *group, in *sdk.UpdateAutoScalingGroupInput) error {
	g.MinSize, g.MaxSize = cmp.Or(in.MinSize, g.MinSize), cmp.Or(in.MaxSize, g.MaxSize)
	// API reference, UpdateAutoScalingGroup: new limits move the capacity, and one that is sent must lie within them.
	capacity := min(max(*cmp.Or(in.DesiredCapacity, g.DesiredCapacity), *g.MinSize), *g.MaxSize)
	if *g.MinSize > *g.MaxSize || in.DesiredCapacity != nil && *in.DesiredCapacity != capacity {
		return invalid("Desired capacity must be between the specified min size and max size")
	}
	g.DesiredCapacity, g.due = &capacity, f.In(2*time.Minute)
	// API reference, UpdateAutoScalingGroup: zones are given by name or by id.
	if len(in.AvailabilityZones) > 0 && len(in.AvailabilityZoneIds) > 0 {
		return invalid("AvailabilityZones and AvailabilityZoneIds cannot both be specified")
	}
	if len(in.AvailabilityZones) > 0 {
		g.AvailabilityZones = in.AvailabilityZones
	}
	if aws.ToString(in.VPCZoneIdentifier) != "" {
		// Assumed: subnets come back in another order. A subnet's last letter is its zone here.
		subnets := strings.Split(strings.ReplaceAll(*in.VPCZoneIdentifier, " ", ""), ",")
		slices.Reverse(subnets)
		g.VPCZoneIdentifier, g.AvailabilityZones = new(strings.Join(subnets, ",")), nil
		for _, subnet := range subnets {
			g.AvailabilityZones = append(g.AvailabilityZones, f.Region+subnet[len(subnet)-1:])
		}
	}
	if len(in.TerminationPolicies) > 0 {
		g.TerminationPolicies = in.TerminationPolicies
	}
	g.DefaultCooldown = cmp.Or(in.DefaultCooldown, g.DefaultCooldown)
	g.HealthCheckType = cmp.Or(in.HealthCheckType, g.HealthCheckType)
	g.HealthCheckGracePeriod = cmp.Or(in.HealthCheckGracePeriod, g.HealthCheckGracePeriod)
	g.NewInstancesProtectedFromScaleIn = cmp.Or(in.NewInstancesProtectedFromScaleIn, g.NewInstancesProtectedFromScaleIn)
	g.DeletionProtection = cmp.Or(in.DeletionProtection, g.DeletionProtection)
	// API reference, UpdateAutoScalingGroup: -1, 0 and -1 clear these.
	g.DefaultInstanceWarmup = unless(-1, cmp.Or(in.DefaultInstanceWarmup, g.DefaultInstanceWarmup))
	g.MaxInstanceLifetime = unless(0, cmp.Or(in.MaxInstanceLifetime, g.MaxInstanceLifetime))
	if policy := in.InstanceMaintenancePolicy; policy != nil {
		if g.InstanceMaintenancePolicy = policy; aws.ToInt32(policy.MinHealthyPercentage) == -1 {
			g.InstanceMaintenancePolicy = nil
		}
	}
	return g.changeLaunch(in)
}

func unless(none int32, value *int32) *int32 {
	if value != nil && *value == none {
		return nil
	}
	return value
}

func (g *group) changeLaunch(in *sdk.UpdateAutoScalingGroupInput) error {
	template, policy := in.LaunchTemplate, in.MixedInstancesPolicy
	switch {
	case template == nil && policy == nil:
		return nil
	// API reference, UpdateAutoScalingGroup: each excludes the other.
	case template != nil && policy != nil:
		return invalid("Valid requests must contain either LaunchTemplate or MixedInstancesPolicy")
	case policy != nil:
		template = policy.LaunchTemplate.LaunchTemplateSpecification
		spread := cmp.Or(policy.InstancesDistribution, &types.InstancesDistribution{})
		policy.InstancesDistribution = spread
		// API reference, InstancesDistribution: lowest-price is the default, and only it takes pools, of which it has 2.
		spread.SpotAllocationStrategy = cmp.Or(spread.SpotAllocationStrategy, new("lowest-price"))
		if *spread.SpotAllocationStrategy == "lowest-price" {
			spread.SpotInstancePools = cmp.Or(spread.SpotInstancePools, aws.Int32(2))
		} else if spread.SpotInstancePools != nil {
			return invalid("SpotInstancePools option is only available with the lowest-price allocation strategy")
		}
	}
	// API reference, LaunchTemplateSpecification: it takes either an id or a name, and its version is $Default.
	if (template.LaunchTemplateId == nil) == (template.LaunchTemplateName == nil) {
		return invalid("You must use a valid fully-formed launch template. Specify either an id or a name")
	}
	// Assumed: both are reported.
	name := strings.TrimPrefix(*cmp.Or(template.LaunchTemplateName, template.LaunchTemplateId), "lt-")
	template.LaunchTemplateName, template.LaunchTemplateId = &name, new("lt-"+name)
	template.Version = cmp.Or(template.Version, new("$Default"))
	g.LaunchTemplate, g.MixedInstancesPolicy = in.LaunchTemplate, policy
	return nil
}

// DescribeAutoScalingGroups leaves out a name that it does not know.
func (f *Fake) DescribeAutoScalingGroups(
	_ context.Context, in *sdk.DescribeAutoScalingGroupsInput,
) (*sdk.DescribeAutoScalingGroupsOutput, error) {
	out := &sdk.DescribeAutoScalingGroupsOutput{AutoScalingGroups: []types.AutoScalingGroup{}}
	for _, name := range slices.Sorted(maps.Keys(f.groups)) {
		if g := f.find(name); g != nil &&
			(in.AutoScalingGroupNames == nil || slices.Contains(in.AutoScalingGroupNames, name)) {
			shown := g.AutoScalingGroup
			if in.IncludeInstances != nil && !*in.IncludeInstances {
				shown.Instances = nil
			}
			out.AutoScalingGroups = append(out.AutoScalingGroups, shown)
		}
	}
	return out, nil
}

// DeleteAutoScalingGroup takes a minute.
func (f *Fake) DeleteAutoScalingGroup(
	_ context.Context, in *sdk.DeleteAutoScalingGroupInput,
) (*sdk.DeleteAutoScalingGroupOutput, error) {
	g, force := f.find(*in.AutoScalingGroupName), aws.ToBool(in.ForceDelete)
	switch {
	case g == nil:
		return nil, invalid("AutoScalingGroup name not found")
	// API reference, UpdateAutoScalingGroup: deletion protection refuses every delete, or forced ones.
	case g.DeletionProtection == types.DeletionProtectionPreventAllDeletion,
		g.DeletionProtection == types.DeletionProtectionPreventForceDeletion && force:
		return nil, invalid("The group has deletion protection")
	// API reference, DeleteAutoScalingGroup: a group with instances, or that is scaling, needs force.
	case !force && (len(g.Instances) > 0 || *g.DesiredCapacity > 0):
		return nil, fake.Errorf("ResourceInUse", "You cannot delete an AutoScalingGroup while there are instances in it.")
	}
	// Reported in hashicorp/terraform#1840: a group that is still scaling is refused for a while.
	if !force && !f.Passed(f.ScalingEnds) {
		return nil, fake.Errorf("ScalingActivityInProgress",
			"You cannot delete an AutoScalingGroup while there are scaling activities in progress for that group.")
	}
	// Assumed: the text of the state.
	g.Status, g.due = new("Delete in progress"), f.In(time.Minute)
	return &sdk.DeleteAutoScalingGroupOutput{}, nil
}

// SuspendProcesses notes the processes that it names.
func (f *Fake) SuspendProcesses(_ context.Context, in *sdk.SuspendProcessesInput) (*sdk.SuspendProcessesOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.SuspendProcessesOutput) {
		for _, name := range in.ScalingProcesses {
			g.SuspendedProcesses = append(g.SuspendedProcesses, types.SuspendedProcess{ProcessName: &name})
		}
	})
}

func (g *group) suspends(name string) bool {
	return slices.ContainsFunc(g.SuspendedProcesses, func(p types.SuspendedProcess) bool { return *p.ProcessName == name })
}

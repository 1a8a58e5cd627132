package fakeautoscaling

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
)

func sources(kind string, identifiers []string) (all []types.TrafficSourceIdentifier) {
	for _, identifier := range identifiers {
		all = append(all, types.TrafficSourceIdentifier{Identifier: &identifier, Type: &kind})
	}
	return all
}

func (g *group) attach(added []types.TrafficSourceIdentifier) {
	g.detach(added)
	g.setSources(append(g.TrafficSources, added...))
}

func (g *group) detach(removed []types.TrafficSourceIdentifier) {
	g.setSources(slices.DeleteFunc(g.TrafficSources, func(have types.TrafficSourceIdentifier) bool {
		return slices.ContainsFunc(removed,
			func(s types.TrafficSourceIdentifier) bool { return *s.Identifier == *have.Identifier })
	}))
}

func (g *group) setSources(all []types.TrafficSourceIdentifier) {
	// API reference, AttachLoadBalancerTargetGroups: the calls for traffic sources manage the same attachments.
	g.TrafficSources, g.TargetGroupARNs, g.LoadBalancerNames = all, nil, nil
	for i, source := range all {
		switch all[i].Type = cmp.Or(source.Type, new("elbv2")); *all[i].Type {
		case "elbv2":
			g.TargetGroupARNs = append(g.TargetGroupARNs, *source.Identifier)
		case "elb":
			g.LoadBalancerNames = append(g.LoadBalancerNames, *source.Identifier)
		}
	}
}

// AttachTrafficSources attaches them.
func (f *Fake) AttachTrafficSources(
	_ context.Context, in *sdk.AttachTrafficSourcesInput,
) (*sdk.AttachTrafficSourcesOutput, error) {
	return with(f, in.AutoScalingGroupName,
		func(g *group, _ *sdk.AttachTrafficSourcesOutput) { g.attach(in.TrafficSources) })
}

// DetachTrafficSources detaches them.
func (f *Fake) DetachTrafficSources(
	_ context.Context, in *sdk.DetachTrafficSourcesInput,
) (*sdk.DetachTrafficSourcesOutput, error) {
	return with(f, in.AutoScalingGroupName,
		func(g *group, _ *sdk.DetachTrafficSourcesOutput) { g.detach(in.TrafficSources) })
}

// AttachLoadBalancerTargetGroups attaches them as traffic sources.
func (f *Fake) AttachLoadBalancerTargetGroups(
	_ context.Context, in *sdk.AttachLoadBalancerTargetGroupsInput,
) (*sdk.AttachLoadBalancerTargetGroupsOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.AttachLoadBalancerTargetGroupsOutput) {
		g.attach(sources("elbv2", in.TargetGroupARNs))
	})
}

// DetachLoadBalancerTargetGroups detaches them however they were attached.
func (f *Fake) DetachLoadBalancerTargetGroups(
	_ context.Context, in *sdk.DetachLoadBalancerTargetGroupsInput,
) (*sdk.DetachLoadBalancerTargetGroupsOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.DetachLoadBalancerTargetGroupsOutput) {
		g.detach(sources("elbv2", in.TargetGroupARNs))
	})
}

func (g *group) takeHook(name *string) (taken types.LifecycleHook) {
	if i := slices.IndexFunc(g.hooks, func(h types.LifecycleHook) bool { return *h.LifecycleHookName == *name }); i >= 0 {
		taken = g.hooks[i]
		g.hooks = slices.Delete(g.hooks, i, i+1)
	}
	return taken
}

// PutLifecycleHook creates or updates a hook.
func (f *Fake) PutLifecycleHook(_ context.Context, in *sdk.PutLifecycleHookInput) (*sdk.PutLifecycleHookOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.PutLifecycleHookOutput) {
		// Assumed: an update keeps what it is not sent.
		old := g.takeHook(in.LifecycleHookName)
		// API reference, PutLifecycleHook: the defaults are ABANDON and an hour.
		g.hooks = append(g.hooks, types.LifecycleHook{
			LifecycleHookName:   in.LifecycleHookName,
			LifecycleTransition: cmp.Or(in.LifecycleTransition, old.LifecycleTransition),
			DefaultResult:       cmp.Or(in.DefaultResult, old.DefaultResult, new("ABANDON")),
			HeartbeatTimeout:    cmp.Or(in.HeartbeatTimeout, old.HeartbeatTimeout, aws.Int32(3600)),
		})
	})
}

// DeleteLifecycleHook deletes one.
func (f *Fake) DeleteLifecycleHook(
	_ context.Context, in *sdk.DeleteLifecycleHookInput,
) (*sdk.DeleteLifecycleHookOutput, error) {
	return with(f, in.AutoScalingGroupName,
		func(g *group, _ *sdk.DeleteLifecycleHookOutput) { g.takeHook(in.LifecycleHookName) })
}

// DescribeLifecycleHooks lists a group's.
func (f *Fake) DescribeLifecycleHooks(
	_ context.Context, in *sdk.DescribeLifecycleHooksInput,
) (*sdk.DescribeLifecycleHooksOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, out *sdk.DescribeLifecycleHooksOutput) {
		out.LifecycleHooks = g.hooks
	})
}

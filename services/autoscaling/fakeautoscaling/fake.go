// Package fakeautoscaling is the fake of EC2 Auto Scaling that the tests run against. It does without moto, which drops
// many of a group's settings and takes no time to scale.
package fakeautoscaling

import (
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "autoscaling", Model: "autoscaling/2011-01-01", Errors: sdk.TypeRegistry, InMemory: true,
}, sdk.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// ScalingEnds is a time until which every group has a scaling activity in progress.
	ScalingEnds time.Time

	groups   map[string]*group
	launched int
}

type group struct {
	types.AutoScalingGroup
	hooks    []types.LifecycleHook
	policies []types.ScalingPolicy
	schedule []types.ScheduledUpdateGroupAction
	// due is when the scaling or the deletion ends.
	due time.Time
}

func newFake(env fake.Env) *Fake { return &Fake{Env: env, groups: map[string]*group{}} }

func invalid(message string) error { return fake.Errorf("ValidationError", "%s", message) }

// with runs a function on a group that exists.
func with[Output any](f *Fake, name *string, use func(*group, *Output)) (*Output, error) {
	g := f.find(aws.ToString(name))
	if g == nil {
		return nil, invalid("AutoScalingGroup name not found")
	}
	out := new(Output)
	use(g, out)
	return out, nil
}

func (g *group) untag(key *string) {
	g.Tags = slices.DeleteFunc(g.Tags, func(tag types.TagDescription) bool { return *tag.Key == *key })
}

func (g *group) tag(tag types.Tag) {
	g.untag(tag.Key)
	g.Tags = append(g.Tags, types.TagDescription{Key: tag.Key, Value: tag.Value,
		PropagateAtLaunch: tag.PropagateAtLaunch})
}

// CreateOrUpdateTags finds each tag's group in the tag.
func (f *Fake) CreateOrUpdateTags(
	_ context.Context, in *sdk.CreateOrUpdateTagsInput,
) (out *sdk.CreateOrUpdateTagsOutput, err error) {
	for _, tag := range in.Tags {
		// Assumed: each tag needs all of its members.
		if tag.PropagateAtLaunch == nil || aws.ToString(tag.ResourceType) != "auto-scaling-group" {
			return nil, invalid("Incomplete tags information for these tags")
		}
		// API reference, CreateOrUpdateTags: the whole definition of a tag is overwritten.
		out, err = with(f, tag.ResourceId, func(g *group, _ *sdk.CreateOrUpdateTagsOutput) { g.tag(tag) })
	}
	return out, err
}

// DeleteTags goes by the key.
func (f *Fake) DeleteTags(_ context.Context, in *sdk.DeleteTagsInput) (out *sdk.DeleteTagsOutput, err error) {
	for _, tag := range in.Tags {
		out, err = with(f, tag.ResourceId, func(g *group, _ *sdk.DeleteTagsOutput) { g.untag(tag.Key) })
	}
	return out, err
}

// PutScalingPolicy keeps only the name.
func (f *Fake) PutScalingPolicy(_ context.Context, in *sdk.PutScalingPolicyInput) (*sdk.PutScalingPolicyOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.PutScalingPolicyOutput) {
		g.policies = append(g.policies, types.ScalingPolicy{PolicyName: in.PolicyName})
	})
}

// DescribePolicies lists a group's.
func (f *Fake) DescribePolicies(_ context.Context, in *sdk.DescribePoliciesInput) (*sdk.DescribePoliciesOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, out *sdk.DescribePoliciesOutput) {
		out.ScalingPolicies = g.policies
	})
}

// PutScheduledUpdateGroupAction keeps an action, and never carries it out.
func (f *Fake) PutScheduledUpdateGroupAction(
	_ context.Context, in *sdk.PutScheduledUpdateGroupActionInput,
) (*sdk.PutScheduledUpdateGroupActionOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, _ *sdk.PutScheduledUpdateGroupActionOutput) {
		g.schedule = append(g.schedule, types.ScheduledUpdateGroupAction{
			ScheduledActionName: in.ScheduledActionName, MinSize: in.MinSize, MaxSize: in.MaxSize,
		})
	})
}

// DescribeScheduledActions lists a group's.
func (f *Fake) DescribeScheduledActions(
	_ context.Context, in *sdk.DescribeScheduledActionsInput,
) (*sdk.DescribeScheduledActionsOutput, error) {
	return with(f, in.AutoScalingGroupName, func(g *group, out *sdk.DescribeScheduledActionsOutput) {
		out.ScheduledUpdateGroupActions = g.schedule
	})
}

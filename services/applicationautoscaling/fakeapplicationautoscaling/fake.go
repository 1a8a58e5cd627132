// Package fakeapplicationautoscaling is the fake of Application Auto Scaling that the tests run against. It does
// without moto, which takes a policy that has no target, keeps one whose target has gone, and gives it a new ARN at
// each update.
package fakeapplicationautoscaling

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "applicationautoscaling", SigningNames: []string{"application-autoscaling"},
	Model: "application-autoscaling/2016-02-06", Errors: scaling.TypeRegistry, InMemory: true,
}, scaling.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	targets []*target
	// appearing holds, by id, when a resource comes to exist.
	appearing map[string]time.Time
	lastID    int
}

type target struct {
	types.ScalableTarget
	tags     map[string]string
	policies []types.ScalingPolicy
	actions  []types.ScheduledAction
}

func newFake(env fake.Env) *Fake { return &Fake{Env: env, appearing: map[string]time.Time{}} }

// AppearIn has a resource be missing for a while. Any other is taken to exist.
func (f *Fake) AppearIn(resourceID string, d time.Duration) { f.appearing[resourceID] = f.In(d) }

// Backdate makes every target one from before targets had ARNs.
// Reported in hashicorp/terraform-provider-aws#31214: those still have none.
func (f *Fake) Backdate() {
	for _, t := range f.targets {
		t.ScalableTargetARN = nil
	}
}

// API reference, DescribeScalableTargets: 50 to a page.
const pageSize = 50

func invalid(format string, args ...any) error {
	return &types.ValidationException{Message: new(fmt.Sprintf(format, args...))}
}

// matching returns the targets of a namespace. The resource and the dimension narrow them, if they are given.
func (f *Fake) matching(namespace types.ServiceNamespace, id *string, dimension types.ScalableDimension) []*target {
	return slices.DeleteFunc(slices.Clone(f.targets), func(t *target) bool {
		return t.ServiceNamespace != namespace || id != nil && *id != *t.ResourceId ||
			dimension != "" && dimension != t.ScalableDimension
	})
}

func (f *Fake) find(namespace types.ServiceNamespace, id *string, dimension types.ScalableDimension) (*target, error) {
	if found := f.matching(namespace, id, dimension); len(found) > 0 {
		return found[0], nil
	}
	// API reference, PutScalingPolicy and DeregisterScalableTarget: the target must be registered.
	return nil, &types.ObjectNotFoundException{Message: new("No scalable target registered for resource ID: " + *id)}
}

func (f *Fake) RegisterScalableTarget(
	_ context.Context, in *scaling.RegisterScalableTargetInput,
) (*scaling.RegisterScalableTargetOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#11693: the code and the message.
	if !f.Passed(f.appearing[*in.ResourceId]) {
		return nil, invalid("ECS service doesn't exist: %s", *in.ResourceId)
	}
	t, missing := f.find(in.ServiceNamespace, in.ResourceId, in.ScalableDimension)
	// Reported in hashicorp/terraform-provider-aws#31839.
	if missing == nil && in.Tags != nil {
		return nil, invalid("The scalable target that you tried to tag already exists.")
	}
	if missing != nil {
		f.lastID++
		t = &target{tags: map[string]string{}, ScalableTarget: types.ScalableTarget{
			ServiceNamespace: in.ServiceNamespace, ResourceId: in.ResourceId, ScalableDimension: in.ScalableDimension,
			ScalableTargetARN: new(f.ARN("application-autoscaling", fmt.Sprintf("scalable-target/%036x", f.lastID))),
			CreationTime:      new(f.Now()),
		}}
	}
	// API reference, RegisterScalableTarget: a new target needs both bounds, and an update changes only what it names.
	least, most := cmp.Or(in.MinCapacity, t.MinCapacity), cmp.Or(in.MaxCapacity, t.MaxCapacity)
	if least == nil || most == nil || *least > *most {
		return nil, invalid("A minimum capacity is required, and a maximum that is no less")
	}
	t.MinCapacity, t.MaxCapacity = least, most
	t.SuspendedState = merged(in.SuspendedState, t.SuspendedState)
	// Reported in hashicorp/terraform-provider-aws#5023: the service-linked role takes the place of the one given.
	t.RoleARN = cmp.Or(in.RoleARN, t.RoleARN)
	if in.ServiceNamespace != types.ServiceNamespaceEmr {
		t.RoleARN = new(fmt.Sprintf("arn:%s:iam::%s:role/aws-service-role/%s.application-autoscaling.amazonaws.com/%s",
			f.Partition(), f.Account, in.ServiceNamespace, "AWSServiceRoleForApplicationAutoScaling"))
	}
	if missing != nil {
		maps.Copy(t.tags, in.Tags)
		f.targets = append(f.targets, t)
	}
	return &scaling.RegisterScalableTargetOutput{ScalableTargetARN: t.ScalableTargetARN}, nil
}

func merged(sent, had *types.SuspendedState) *types.SuspendedState {
	none := &types.SuspendedState{}
	sent, had = cmp.Or(sent, none), cmp.Or(had, none)
	either := func(a, b *bool) *bool { return new(aws.ToBool(cmp.Or(a, b))) }
	return &types.SuspendedState{
		DynamicScalingInSuspended:  either(sent.DynamicScalingInSuspended, had.DynamicScalingInSuspended),
		DynamicScalingOutSuspended: either(sent.DynamicScalingOutSuspended, had.DynamicScalingOutSuspended),
		ScheduledScalingSuspended:  either(sent.ScheduledScalingSuspended, had.ScheduledScalingSuspended),
	}
}

func (f *Fake) DescribeScalableTargets(
	_ context.Context, in *scaling.DescribeScalableTargetsInput,
) (*scaling.DescribeScalableTargetsOutput, error) {
	found := []types.ScalableTarget{}
	for _, t := range f.matching(in.ServiceNamespace, nil, in.ScalableDimension) {
		if in.ResourceIds == nil || slices.Contains(in.ResourceIds, *t.ResourceId) {
			found = append(found, t.ScalableTarget)
		}
	}
	page, next := fake.Page(found, in.NextToken, pageSize)
	return &scaling.DescribeScalableTargetsOutput{ScalableTargets: page, NextToken: next}, nil
}

func (f *Fake) DeregisterScalableTarget(
	_ context.Context, in *scaling.DeregisterScalableTargetInput,
) (*scaling.DeregisterScalableTargetOutput, error) {
	// API reference, DeregisterScalableTarget: its policies and scheduled actions go with it.
	gone, err := f.find(in.ServiceNamespace, in.ResourceId, in.ScalableDimension)
	f.targets = slices.DeleteFunc(f.targets, func(t *target) bool { return t == gone })
	return &scaling.DeregisterScalableTargetOutput{}, err
}

func (f *Fake) PutScheduledAction(
	_ context.Context, in *scaling.PutScheduledActionInput,
) (*scaling.PutScheduledActionOutput, error) {
	t, err := f.find(in.ServiceNamespace, in.ResourceId, in.ScalableDimension)
	if err == nil {
		t.actions = append(t.actions, types.ScheduledAction{ScheduledActionName: in.ScheduledActionName})
	}
	return &scaling.PutScheduledActionOutput{}, err
}

func (f *Fake) DescribeScheduledActions(
	_ context.Context, in *scaling.DescribeScheduledActionsInput,
) (*scaling.DescribeScheduledActionsOutput, error) {
	out := &scaling.DescribeScheduledActionsOutput{ScheduledActions: []types.ScheduledAction{}}
	for _, t := range f.matching(in.ServiceNamespace, in.ResourceId, in.ScalableDimension) {
		out.ScheduledActions = append(out.ScheduledActions, t.actions...)
	}
	return out, nil
}

package autoscalinggroup

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/autoscaled"
	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/autoscaling/apis/v1alpha1"
)

func observe(ctx context.Context, c *call, next op) error {
	isFirstRead := c.ARN == ""
	if err := next(ctx, c); err != nil {
		return err
	}
	c.Status.DesiredCapacity = convert.Ptr(c.Observed.DesiredCapacity, convert.Number[int64])
	c.Status.Phase = new("ACTIVE")
	if strings.EqualFold(convert.Value(c.Status.Status), "Delete in progress") {
		c.Status.Phase = new("DELETING")
		return nil
	}
	// The subnets decide the zones, so those in spec may be left over from earlier subnets.
	if convert.Value(c.Desired.VPCZoneIdentifier) != "" {
		c.Observed.AvailabilityZones = c.Desired.AvailabilityZones
		c.Observed.AvailabilityZoneIDs = c.Desired.AvailabilityZoneIDs
	}
	// Adoption would fill in both names of a template, and an edit of one would then contradict the other.
	if !slices.ContainsFunc(templatesOf(c.Desired), func(t *api.LaunchTemplateSpecification) bool {
		return t.LaunchTemplateID != nil
	}) {
		for _, template := range templatesOf(c.Observed) {
			template.LaunchTemplateID = nil
		}
	}
	listAttachmentsOnce(c.Desired, c.Observed, isFirstRead)
	return settleSizes(ctx, c)
}

func templatesOf(spec *api.AutoScalingGroupSpec) []*api.LaunchTemplateSpecification {
	mixed := convert.Value(convert.Value(spec.MixedInstancesPolicy).LaunchTemplate)
	templates := []*api.LaunchTemplateSpecification{spec.LaunchTemplate, mixed.LaunchTemplateSpecification}
	for _, override := range mixed.Overrides {
		templates = append(templates, override.LaunchTemplateSpecification)
	}
	return convert.Where(templates, func(t *api.LaunchTemplateSpecification) bool { return t != nil })
}

// listAttachmentsOnce keeps one list from detaching what another asks for: AWS shows each target group and
// load balancer as a traffic source too.
func listAttachmentsOnce(desired, observed *api.AutoScalingGroupSpec, isFirstRead bool) {
	sources := convert.Pluck(desired.TrafficSources, func(s api.TrafficSourceIdentifier) *string { return s.Identifier })
	balancers := slices.Concat(desired.TargetGroupARNs, desired.LoadBalancerNames)
	onlySources, repeated := convert.Without(sources, balancers), balancers
	if isFirstRead && desired.TrafficSources == nil {
		repeated = slices.Concat(observed.TargetGroupARNs, observed.LoadBalancerNames) // So that adoption fills in one.
	}
	observed.TrafficSources = convert.Where(observed.TrafficSources, func(s api.TrafficSourceIdentifier) bool {
		return !convert.OneOf(s.Identifier, convert.Without(repeated, sources)...)
	})
	observed.TargetGroupARNs = convert.Without(observed.TargetGroupARNs, onlySources)
	observed.LoadBalancerNames = convert.Without(observed.LoadBalancerNames, onlySources)
}

// settleSizes leaves each size to whatever scales the group.
func settleSizes(ctx context.Context, c *call) error {
	schedule := sync.OnceValues(func() ([]types.ScheduledUpdateGroupAction, error) {
		input := &sdk.DescribeScheduledActionsInput{AutoScalingGroupName: c.Spec.Name}
		return convert.All(ctx, sdk.NewDescribeScheduledActionsPaginator(c.Client, input),
			func(page *sdk.DescribeScheduledActionsOutput) []types.ScheduledUpdateGroupAction {
				return page.ScheduledUpdateGroupActions
			})
	})
	isScheduled := func() (bool, error) {
		actions, err := schedule()
		return slices.ContainsFunc(actions, func(a types.ScheduledUpdateGroupAction) bool {
			return a.MinSize != nil || a.MaxSize != nil
		}), err
	}
	for _, limit := range []autoscaled.Count{
		{Desired: c.Desired.MinSize, Observed: &c.Observed.MinSize, Applied: &c.Status.AppliedMinSize},
		{Desired: c.Desired.MaxSize, Observed: &c.Observed.MaxSize, Applied: &c.Status.AppliedMaxSize},
	} {
		if err := limit.Settle(isScheduled); err != nil {
			return err
		}
	}
	capacity := autoscaled.Count{
		Desired: c.Desired.DesiredCapacity, Observed: &c.Observed.DesiredCapacity,
		Applied: &c.Status.AppliedDesiredCapacity,
	}
	return capacity.Settle(func() (bool, error) {
		if slices.ContainsFunc(slices.Collect(maps.Keys(c.ObservedTags)), marksAnAutoscaler) {
			return true, nil
		}
		if actions, err := schedule(); err != nil || len(actions) > 0 {
			return true, err
		}
		reply, err := c.Client.DescribePolicies(ctx, &sdk.DescribePoliciesInput{AutoScalingGroupName: c.Spec.Name})
		return err == nil && len(reply.ScalingPolicies) > 0, err
	})
}

// marksAnAutoscaler knows the tags of ECS's capacity providers and of Kubernetes' Cluster Autoscaler.
func marksAnAutoscaler(key string) bool {
	return key == "AmazonECSManaged" || strings.HasPrefix(key, "k8s.io/cluster-autoscaler/")
}

// sameItems compares lists that are written with commas, in any order.
func sameItems(desired, observed string) bool {
	items := func(list string) []string {
		return slices.Compact(slices.Sorted(slices.Values(strings.Fields(strings.ReplaceAll(list, ",", " ")))))
	}
	return slices.Equal(items(desired), items(observed))
}

// sameHealthChecks allows for EC2's checks, which are always on.
func sameHealthChecks(desired, observed string) bool {
	return sameItems(desired+",EC2", observed+",EC2")
}

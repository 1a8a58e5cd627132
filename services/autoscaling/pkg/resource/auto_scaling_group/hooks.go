package autoscalinggroup

import (
	"cmp"

	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func prepareCreate(c *call, input *sdk.CreateAutoScalingGroupInput) error {
	input.Tags = groupTags(c, c.Tags)
	// The lists may repeat each other. An update attaches what this leaves out.
	if len(input.TargetGroupARNs)+len(input.LoadBalancerNames) > 0 {
		input.TrafficSources = nil
	}
	if len(input.AvailabilityZones) > 0 {
		input.AvailabilityZoneIds = nil
	}
	dropExcluded(input.LaunchTemplate, input.MixedInstancesPolicy)
	return nil
}

func prepareUpdate(_ *call, input *sdk.UpdateAutoScalingGroupInput) error {
	if len(input.AvailabilityZones) > 0 {
		input.AvailabilityZoneIds = nil
	}
	dropExcluded(input.LaunchTemplate, input.MixedInstancesPolicy)
	return nil
}

// dropExcluded takes out the values that AWS reports together, and refuses together.
func dropExcluded(template *types.LaunchTemplateSpecification, policy *types.MixedInstancesPolicy) {
	mixed := convert.Value(convert.Value(policy).LaunchTemplate)
	templates := []*types.LaunchTemplateSpecification{template, mixed.LaunchTemplateSpecification}
	for _, override := range mixed.Overrides {
		templates = append(templates, override.LaunchTemplateSpecification)
	}
	for _, template := range templates {
		if template != nil && template.LaunchTemplateName != nil {
			template.LaunchTemplateId = nil
		}
	}
	if spread := convert.Value(policy).InstancesDistribution; spread != nil &&
		cmp.Or(convert.Value(spread.SpotAllocationStrategy), "lowest-price") != "lowest-price" {
		spread.SpotInstancePools = nil
	}
}

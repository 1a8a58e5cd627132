package loadbalancer

import (
	"cmp"
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/elbv2/internal/created"
)

func confirmCreate(ctx context.Context, c *call, next op) error { return created.Confirm(ctx, c, next) }

// readSubnets reports the zones in the form that spec has, since AWS takes only one of the two.
func readSubnets(c *call, balancer *types.LoadBalancer) error {
	var subnets []string
	var mappings []api.SubnetMapping
	for _, zone := range balancer.AvailabilityZones {
		mapping := api.SubnetMapping{
			SubnetID:            zone.SubnetId,
			SourceNATIPv6Prefix: convert.Head(zone.SourceNatIpv6Prefixes),
		}
		for _, address := range zone.LoadBalancerAddresses {
			mapping.AllocationID = cmp.Or(mapping.AllocationID, address.AllocationId)
			mapping.IPv6Address = cmp.Or(mapping.IPv6Address, address.IPv6Address)
			mapping.PrivateIPv4Address = cmp.Or(mapping.PrivateIPv4Address, address.PrivateIPv4Address)
		}
		subnets, mappings = append(subnets, convert.Value(zone.SubnetId)), append(mappings, mapping)
	}
	hasAddresses := slices.ContainsFunc(mappings, func(m api.SubnetMapping) bool {
		return cmp.Or(m.AllocationID, m.IPv6Address, m.PrivateIPv4Address) != nil
	})
	c.Observed.Subnets, c.Observed.SubnetMappings = nil, nil
	if len(c.Desired.SubnetMappings) > 0 || len(c.Desired.Subnets) == 0 && hasAddresses {
		c.Observed.SubnetMappings = mappings
	}
	if len(c.Desired.Subnets) > 0 || c.Observed.SubnetMappings == nil {
		c.Observed.Subnets = subnets
	}
	return nil
}

// samePrefix takes whichever prefix AWS picked when it was asked to.
func samePrefix(desired, observed string) bool { return desired == "auto_assigned" && observed != "" }

func createInSubnets(_ *call, input *sdk.CreateLoadBalancerInput) error {
	input.Subnets = unlessMapped(input.Subnets, input.SubnetMappings)
	return nil
}

func moveToSubnets(_ *call, input *sdk.SetSubnetsInput) error {
	input.Subnets = unlessMapped(input.Subnets, input.SubnetMappings)
	return nil
}

// unlessMapped leaves out subnets that only repeat the mappings. Any others are for AWS to refuse.
func unlessMapped(subnets []string, mappings []types.SubnetMapping) []string {
	return convert.Without(subnets, convert.Pluck(mappings, func(m types.SubnetMapping) *string { return m.SubnetId }))
}

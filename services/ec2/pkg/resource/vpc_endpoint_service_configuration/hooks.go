package vpcendpointserviceconfiguration

import (
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/ec2/internal/delta"
)

// observeRegions leaves out the regions that have been removed, and the service's own unless spec
// lists it, since AWS adds that one and never removes it.
func observeRegions(c *call, service *types.ServiceConfiguration) error {
	c.Observed.SupportedRegions = convert.Pluck(service.SupportedRegions, func(detail types.SupportedRegionDetail) *string {
		if convert.OneOf(detail.Region, c.Region) || convert.OneOf(detail.ServiceState, "Deleting", "Deleted", "Closed", "Failed") {
			return nil
		}
		return detail.Region
	})
	if slices.Contains(c.Desired.SupportedRegions, c.Region) {
		c.Observed.SupportedRegions = append(c.Observed.SupportedRegions, c.Region)
	}
	return nil
}

func changeLists(c *call, input *sdk.ModifyVpcEndpointServiceConfigurationInput) error {
	input.AddGatewayLoadBalancerArns, input.RemoveGatewayLoadBalancerArns = delta.Lists(c.Spec.GatewayLoadBalancerARNs, c.Observed.GatewayLoadBalancerARNs)
	input.AddNetworkLoadBalancerArns, input.RemoveNetworkLoadBalancerArns = delta.Lists(c.Spec.NetworkLoadBalancerARNs, c.Observed.NetworkLoadBalancerARNs)
	input.AddSupportedIpAddressTypes, input.RemoveSupportedIpAddressTypes = delta.Lists(c.Spec.SupportedIPAddressTypes, c.Observed.SupportedIPAddressTypes)
	input.AddSupportedRegions, input.RemoveSupportedRegions = delta.Lists(c.Spec.SupportedRegions, c.Observed.SupportedRegions)
	return nil
}

func revokeInstead(_ *call, input *sdk.ModifyVpcEndpointServicePermissionsInput) error {
	input.AddAllowedPrincipals, input.RemoveAllowedPrincipals = nil, input.AddAllowedPrincipals
	return nil
}

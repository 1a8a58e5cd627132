package vpcendpointserviceconfiguration

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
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

package vpcendpoint

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/services/ec2/internal/delta"
)

// changeLists swaps in one call, since AWS allows one subnet in a zone and needs a security group.
func changeLists(c *call, input *sdk.ModifyVpcEndpointInput) error {
	input.AddRouteTableIds, input.RemoveRouteTableIds = delta.Lists(c.Spec.RouteTableIDs, c.Observed.RouteTableIDs)
	input.AddSecurityGroupIds, input.RemoveSecurityGroupIds = delta.Lists(c.Spec.SecurityGroupIDs, c.Observed.SecurityGroupIDs)
	input.AddSubnetIds, input.RemoveSubnetIds = delta.Lists(c.Spec.SubnetIDs, c.Observed.SubnetIDs)
	return nil
}

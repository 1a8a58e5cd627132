package routetable

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

// checkBlackholes names the routes of spec that drop their traffic. It is a read of its own, so it holds up no write.
func checkBlackholes(_ context.Context, c *call) error {
	var dead []string
	for _, route := range c.Desired.Routes {
		if target := literalTarget(route); slices.ContainsFunc(c.Status.RouteStatuses, func(status api.RouteData) bool {
			return isDead(status) && leads(status, destination(route), target)
		}) {
			dead = append(dead, destination(route)+" to "+target)
		}
	}
	if len(dead) == 0 {
		return nil
	}
	return parts.Invalidf("spec.routes has a blackhole, whose target is deleted or not attached: %s; "+
		"restore the target, name another, or remove the route", strings.Join(dead, ", "))
}

// isDead passes over a route to an instance that is only stopped, which works again when that starts.
func isDead(route api.RouteData) bool {
	return convert.OneOf(route.State, string(types.RouteStateBlackhole)) && convert.Value(route.InstanceID) == ""
}

// literalTarget is empty for a target that is referred to, since its own object reports on it and replaces it.
func literalTarget(route api.DesiredRoute) string {
	if cmp.Or(route.EgressOnlyInternetGatewayRef, route.GatewayRef, route.InstanceRef, route.NATGatewayRef,
		route.TransitGatewayRef, route.VPCEndpointRef, route.VPCPeeringConnectionRef) != nil {
		return ""
	}
	return convert.Value(cmp.Or(route.CarrierGatewayID, route.CoreNetworkARN, route.EgressOnlyInternetGatewayID,
		route.GatewayID, route.LocalGatewayID, route.NATGatewayID, route.NetworkInterfaceID, route.OdbNetworkARN,
		route.TransitGatewayID, route.VPCEndpointID, route.VPCPeeringConnectionID))
}

// leads reports whether a route sends a destination to a target.
func leads(route api.RouteData, block, target string) bool {
	own := cmp.Or(route.DestinationCIDRBlock, route.DestinationIPv6CIDRBlock, route.DestinationPrefixListID)
	return target != "" && parts.CompareCIDR.Canonical(convert.Value(own)) == block && slices.ContainsFunc([]*string{
		route.CarrierGatewayID, route.CoreNetworkARN, route.EgressOnlyInternetGatewayID, route.GatewayID,
		route.LocalGatewayID, route.NATGatewayID, route.NetworkInterfaceID, route.OdbNetworkARN,
		route.TransitGatewayID, route.VPCPeeringConnectionID,
	}, func(id *string) bool { return convert.OneOf(id, target) })
}

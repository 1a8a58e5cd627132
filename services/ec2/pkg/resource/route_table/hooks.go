package routetable

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

const localTarget = "local"

func isEndpoint(gatewayID *string) bool { return strings.HasPrefix(convert.Value(gatewayID), "vpce-") }

// nameEndpoints undoes EC2's reporting of an endpoint as a gateway.
func nameEndpoints(spec *api.RouteTableSpec) {
	for i, route := range spec.Routes {
		if isEndpoint(route.GatewayID) && route.VPCEndpointID == nil {
			spec.Routes[i].VPCEndpointID, spec.Routes[i].GatewayID = route.GatewayID, nil
		}
	}
}

// observeRoutes leaves out the routes that no call on the table can change: propagated ones, and
// those that a gateway endpoint puts there.
func observeRoutes(c *call, table *types.RouteTable) error {
	c.Observed.Routes = convert.Slice(convert.Where(table.Routes, func(route types.Route) bool {
		propagated := route.Origin == types.RouteOriginEnableVgwRoutePropagation || route.Origin == types.RouteOriginAdvertisement
		ofEndpoint := isEndpoint(route.GatewayId) && route.DestinationPrefixListId != nil
		return !propagated && !ofEndpoint
	}), desiredRouteFromRoute)
	return nil
}

func nameLocalTarget(_ *call, input *sdk.ReplaceRouteInput) error {
	if convert.OneOf(input.GatewayId, localTarget) {
		input.GatewayId, input.LocalTarget = nil, new(true)
	}
	return nil
}

// deleteOrResetRoute gives a redirected local route its own target back, since it can't be deleted.
func deleteOrResetRoute(ctx context.Context, c *call, next op) error {
	route := c.Spec.Routes[0]
	if !slices.ContainsFunc(c.Status.RouteStatuses, func(status api.RouteData) bool {
		return convert.OneOf(status.Origin, string(types.RouteOriginCreateRouteTable)) && route.DestinationPrefixListID == nil &&
			convert.Value(status.DestinationCIDRBlock) == convert.Value(route.DestinationCIDRBlock) &&
			convert.Value(status.DestinationIPv6CIDRBlock) == convert.Value(route.DestinationIPv6CIDRBlock)
	}) {
		return next(ctx, c)
	}
	c.Spec.Routes[0] = api.DesiredRoute{
		DestinationCIDRBlock: route.DestinationCIDRBlock, DestinationIPv6CIDRBlock: route.DestinationIPv6CIDRBlock, GatewayID: new(localTarget),
	}
	return replaceRoute(ctx, c)
}

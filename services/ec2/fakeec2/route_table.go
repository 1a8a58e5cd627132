package fakeec2

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// routeQuota is how many routes a table may have besides its local and propagated ones.
// Assumed: AWS's former default, which keeps a test of it short.
const routeQuota = 50

// Propagate gives a table a route that a virtual private gateway has learned.
func (f *Fake) Propagate(table, destination, gateway string) {
	f.ownedRoutes[table] = append(f.ownedRoutes[table], types.Route{
		DestinationCidrBlock: &destination, GatewayId: &gateway,
		Origin: types.RouteOriginEnableVgwRoutePropagation, State: types.RouteStateActive,
	})
}

// JoinLattice gives a table the routes that it gets when its VPC joins a service network.
// Reported in hashicorp/terraform-provider-aws#30515: VPC Lattice adds IPv4 and IPv6 routes to each table.
func (f *Fake) JoinLattice(table string) {
	ipv4 := types.Route{GatewayId: new("VpcLattice"), Origin: types.RouteOriginCreateRoute, State: types.RouteStateActive}
	ipv6 := ipv4
	ipv4.DestinationCidrBlock, ipv6.DestinationIpv6CidrBlock = new("169.254.171.0/24"), new("fd00:ec2:80::/64")
	f.ownedRoutes[table] = append(f.ownedRoutes[table], ipv4, ipv6)
}

// CreateRouteTable honours its token.
func (f *Fake) CreateRouteTable(
	ctx context.Context, in *ec2.CreateRouteTableInput,
) (*ec2.CreateRouteTableOutput, error) {
	return once(f, in.ClientToken, in, func() (*ec2.CreateRouteTableOutput, error) {
		return f.moto.CreateRouteTable(ctx, in)
	})
}

// DescribeRouteTables adds the routes that AWS owns.
func (f *Fake) DescribeRouteTables(
	ctx context.Context, in *ec2.DescribeRouteTablesInput,
) (*ec2.DescribeRouteTablesOutput, error) {
	for i, filter := range in.Filters {
		if aws.ToString(filter.Name) == "association.gateway-id" { // moto keeps gateways among a table's subnets.
			in.Filters[i].Name = new("association.subnet-id")
		}
	}
	out, err := f.moto.DescribeRouteTables(ctx, in)
	if err != nil {
		return nil, err
	}
	for i := range out.RouteTables {
		table := &out.RouteTables[i]
		for j := range table.Routes {
			f.completeTarget(&table.Routes[j])
			f.markBlackhole(&table.Routes[j])
		}
		table.Routes = append(table.Routes, f.ownedRoutes[*table.RouteTableId]...)
		// Reported in aws-controllers-k8s/community#2054: routes come back in another order.
		slices.Reverse(table.Routes)
	}
	return out, nil
}

// completeTarget gives a route both an instance and its interface.
// Assumed: AWS reports both, whichever it was sent.
func (f *Fake) completeTarget(route *types.Route) {
	for id, one := range f.instances {
		if aws.ToString(route.InstanceId) == id || route.NetworkInterfaceId != nil && *route.NetworkInterfaceId == one.primary {
			route.InstanceId, route.NetworkInterfaceId = &id, &one.primary
		}
	}
}

// API reference, Route: the state is blackhole while the target is not available.
func (f *Fake) markBlackhole(route *types.Route) {
	if gateway := f.natGateways[aws.ToString(route.NatGatewayId)]; gateway != nil && gateway.deleted {
		route.State = types.RouteStateBlackhole
	}
}

// checkTargets refuses what AWS does of a new or a replaced route. The first target is the gateway.
func (f *Fake) checkTargets(ctx context.Context, table, prefixList, endpointID *string, targets ...*string) error {
	gateway := aws.ToString(targets[0])
	// API reference, CreateRoute: a route has exactly one target.
	if len(slices.DeleteFunc(append(targets, endpointID), func(id *string) bool { return id == nil })) != 1 {
		return fake.Errorf("MissingParameter", "The request must contain exactly one target")
	}
	// API reference, CreateRoute: only a Gateway Load Balancer endpoint is a target.
	if endpointID != nil && prefixList != nil || gateway == "VpcLattice" {
		return fake.Errorf("InvalidParameterValue", "The target is not supported for this route")
	}
	if !strings.HasPrefix(gateway, "igw-") {
		return nil
	}
	gateways, err := f.moto.DescribeInternetGateways(ctx, &ec2.DescribeInternetGatewaysInput{
		InternetGatewayIds: []string{gateway},
	})
	// Reported in smoketurner/serverless-vpc-plugin#147: an internet gateway must be attached first.
	if err == nil && len(gateways.InternetGateways[0].Attachments) == 0 {
		return fake.Errorf("InvalidParameterValue", "route table %s and network gateway %s belong to different networks",
			*table, gateway)
	}
	return err
}

// CreateRoute checks the target and the quota.
func (f *Fake) CreateRoute(ctx context.Context, in *ec2.CreateRouteInput) (*ec2.CreateRouteOutput, error) {
	if err := f.checkTargets(ctx, in.RouteTableId, in.DestinationPrefixListId, in.VpcEndpointId, in.GatewayId,
		in.CarrierGatewayId, in.CoreNetworkArn, in.EgressOnlyInternetGatewayId, in.InstanceId, in.LocalGatewayId,
		in.NatGatewayId, in.NetworkInterfaceId, in.OdbNetworkArn, in.TransitGatewayId, in.VpcPeeringConnectionId,
	); err != nil {
		return nil, err
	}
	tables, err := f.moto.DescribeRouteTables(ctx, &ec2.DescribeRouteTablesInput{RouteTableIds: []string{*in.RouteTableId}})
	if err != nil {
		return nil, err
	}
	if len(tables.RouteTables[0].Routes) > routeQuota {
		return nil, fake.Errorf("RouteLimitExceeded", "The maximum number of routes has been reached.")
	}
	if err := f.needAttachment(ctx, in.TransitGatewayId, tables.RouteTables[0].VpcId); err != nil {
		return nil, err
	}
	// Reported in hashicorp/terraform#8035: a NAT gateway is taken as a gateway, and reported as what it is.
	if strings.HasPrefix(aws.ToString(in.GatewayId), "nat-") {
		in.NatGatewayId, in.GatewayId = in.GatewayId, nil
	}
	// API reference, CreateRoute: the destination gets its canonical form.
	in.DestinationCidrBlock = canonical(in.DestinationCidrBlock)
	return f.moto.CreateRoute(ctx, in)
}

// ReplaceRoute checks the target.
func (f *Fake) ReplaceRoute(ctx context.Context, in *ec2.ReplaceRouteInput) (*ec2.ReplaceRouteOutput, error) {
	var local *string
	if aws.ToBool(in.LocalTarget) {
		local = new("local")
	}
	if err := f.checkTargets(ctx, in.RouteTableId, in.DestinationPrefixListId, in.VpcEndpointId, in.GatewayId, local,
		in.CarrierGatewayId, in.CoreNetworkArn, in.EgressOnlyInternetGatewayId, in.InstanceId, in.LocalGatewayId,
		in.NatGatewayId, in.NetworkInterfaceId, in.OdbNetworkArn, in.TransitGatewayId, in.VpcPeeringConnectionId,
	); err != nil {
		return nil, err
	}
	// API reference, ReplaceRoute: the destination must match that of a route.
	return f.moto.ReplaceRoute(ctx, in)
}

func canonical(block *string) *string {
	if prefix, err := netip.ParsePrefix(aws.ToString(block)); err == nil {
		return new(prefix.Masked().String())
	}
	return block
}

func (f *Fake) leaveRouteTable(ctx context.Context, subnet *string) error {
	tables, err := f.moto.DescribeRouteTables(ctx, &ec2.DescribeRouteTablesInput{
		Filters: filterBy("association.subnet-id", subnet),
	})
	if err != nil {
		return err
	}
	for _, table := range tables.RouteTables {
		for _, association := range table.Associations {
			if aws.ToString(association.SubnetId) == *subnet {
				input := &ec2.DisassociateRouteTableInput{AssociationId: association.RouteTableAssociationId}
				_, err = f.moto.DisassociateRouteTable(ctx, input)
			}
		}
	}
	return err
}

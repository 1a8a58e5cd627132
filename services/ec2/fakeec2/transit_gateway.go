package fakeec2

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

// DescribeTransitGateways applies the filters by tag.
func (f *Fake) DescribeTransitGateways(
	ctx context.Context, in *ec2.DescribeTransitGatewaysInput,
) (*ec2.DescribeTransitGatewaysOutput, error) {
	out, err := f.moto.DescribeTransitGateways(ctx, in)
	if err != nil {
		return nil, err
	}
	out.TransitGateways = slices.DeleteFunc(out.TransitGateways, func(gateway types.TransitGateway) bool {
		return !passes(in.Filters, gateway.Tags, nil)
	})
	return out, nil
}

// ModifyTransitGateway needs a table for a default.
func (f *Fake) ModifyTransitGateway(
	ctx context.Context, in *ec2.ModifyTransitGatewayInput,
) (*ec2.ModifyTransitGatewayOutput, error) {
	// Reported in floci-io/floci#2329: default association and propagation are switched on with a table's id.
	if options := in.Options; options != nil &&
		(options.DefaultRouteTableAssociation == "enable" && options.AssociationDefaultRouteTableId == nil ||
			options.DefaultRouteTablePropagation == "enable" && options.PropagationDefaultRouteTableId == nil) {
		return nil, badCombination("enable conflicts with a default route table id of null")
	}
	return f.moto.ModifyTransitGateway(ctx, in)
}

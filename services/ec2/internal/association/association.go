// Package association ties a subnet or an internet gateway to its route table.
package association

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Holder is a subnet or a gateway, so it has one of the two ids. AWS gives it at most one association.
type Holder struct {
	Client              *sdk.Client
	SubnetID, GatewayID *string
}

// current returns the holder's association; the zero one if it has none.
func (h Holder) current(ctx context.Context) (none types.RouteTableAssociation, err error) {
	filter := types.Filter{Name: new("association.subnet-id"), Values: []string{convert.Value(h.SubnetID)}}
	if h.GatewayID != nil {
		filter = types.Filter{Name: new("association.gateway-id"), Values: []string{*h.GatewayID}}
	}
	pages := sdk.NewDescribeRouteTablesPaginator(h.Client, &sdk.DescribeRouteTablesInput{Filters: []types.Filter{filter}})
	tables, err := convert.All(ctx, pages, func(page *sdk.DescribeRouteTablesOutput) []types.RouteTable { return page.RouteTables })
	for _, table := range tables {
		if i := slices.IndexFunc(table.Associations, h.holds); i >= 0 {
			return table.Associations[i], nil
		}
	}
	return none, err
}

func (h Holder) holds(a types.RouteTableAssociation) bool {
	state := string(convert.Value(a.AssociationState).State)
	return convert.Value(a.SubnetId) == convert.Value(h.SubnetID) && convert.Value(a.GatewayId) == convert.Value(h.GatewayID) && Live(&state)
}

// Live reports whether an association of a table or a CIDR block holds, or soon will. AWS lists ended ones for a while.
func Live(state *string) bool {
	return !convert.OneOf(state, "disassociating", "disassociated", "failing", "failed")
}

// Tables returns the id of the holder's table, if it has one.
func (h Holder) Tables(ctx context.Context) ([]string, error) {
	current, err := h.current(ctx)
	return convert.ListOf(current.RouteTableId), err
}

// Associate gives the holder the one table in wanted. It replaces another in one call, since
// traffic would follow the VPC's main table between two.
func (h Holder) Associate(ctx context.Context, wanted []string) error {
	if len(slices.Compact(slices.Clone(wanted))) != 1 {
		return parts.Invalidf("AWS allows one route table, and spec.routeTables and spec.routeTableRefs name %q", wanted)
	}
	current, err := h.current(ctx)
	switch {
	case err != nil:
	case current.RouteTableId == nil:
		_, err = h.Client.AssociateRouteTable(ctx, &sdk.AssociateRouteTableInput{RouteTableId: &wanted[0], SubnetId: h.SubnetID, GatewayId: h.GatewayID})
	default:
		_, err = h.Client.ReplaceRouteTableAssociation(ctx, &sdk.ReplaceRouteTableAssociationInput{
			RouteTableId: &wanted[0], AssociationId: current.RouteTableAssociationId,
		})
	}
	return err
}

// Disassociate ends the association with a table, unless Associate has replaced it.
func (h Holder) Disassociate(ctx context.Context, table string) error {
	current, err := h.current(ctx)
	if err == nil && convert.Value(current.RouteTableId) == table {
		_, err = h.Client.DisassociateRouteTable(ctx, &sdk.DisassociateRouteTableInput{AssociationId: current.RouteTableAssociationId})
	}
	return err
}

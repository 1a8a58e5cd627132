package subnet

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
	"github.com/ackord/ackord/services/ec2/internal/association"
)

// ipv6Block returns the subnet's one live block; the zero one if it has none.
func ipv6Block(c *call) api.SubnetIPv6CIDRBlockAssociation {
	return convert.Value(convert.Head(convert.Where(c.Status.IPv6CIDRBlockAssociationSet, func(block api.SubnetIPv6CIDRBlockAssociation) bool {
		return association.Live(convert.Value(block.IPv6CIDRBlockState).State)
	})))
}

func observeIPv6Block(c *call, _ *types.Subnet) error {
	c.Observed.IPv6CIDRBlock = ipv6Block(c).IPv6CIDRBlock
	return nil
}

func pickBlockAssociation(c *call, input *sdk.DisassociateSubnetCidrBlockInput) error {
	input.AssociationId = ipv6Block(c).AssociationID
	return nil
}

func holder(c *call) association.Holder {
	return association.Holder{Client: c.Client, SubnetID: c.Status.SubnetID}
}

func observeRouteTables(ctx context.Context, c *call) (err error) {
	c.Observed.RouteTables, err = holder(c).Tables(ctx)
	return err
}

func associateRouteTable(ctx context.Context, c *call) error {
	return holder(c).Associate(ctx, c.Desired.RouteTables)
}

func disassociateRouteTable(ctx context.Context, c *call) error {
	return holder(c).Disassociate(ctx, c.Spec.RouteTables[0])
}

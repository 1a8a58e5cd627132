package internetgateway

import (
	"context"

	"github.com/ackord/ackord/services/ec2/internal/association"
)

func holder(c *call) association.Holder {
	return association.Holder{Client: c.Client, GatewayID: c.Status.InternetGatewayID}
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

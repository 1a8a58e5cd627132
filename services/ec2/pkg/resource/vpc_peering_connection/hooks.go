package vpcpeeringconnection

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// observeAcceptance reports nothing unless spec asks, as an acceptance cannot be undone.
func observeAcceptance(c *call, connection *types.VpcPeeringConnection) error {
	if convert.Value(c.Desired.AcceptRequest) {
		c.Observed.AcceptRequest = new(convert.Value(connection.Status).Code != types.VpcPeeringConnectionStateReasonCodePendingAcceptance)
	}
	return nil
}

// asAccepter makes the call in the peer's region, where AWS wants it.
func asAccepter(ctx context.Context, c *call, next op) error {
	if peer := convert.Value(c.Observed.PeerRegion); peer != "" && peer != c.Region {
		c.Client = sdk.New(c.Client.Options(), func(options *sdk.Options) { options.Region = peer })
	}
	return next(ctx, c)
}

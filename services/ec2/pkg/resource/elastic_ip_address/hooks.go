package elasticipaddress

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// namePoolOnce sends an IPAM pool in its own member. AWS reports it as the public pool, and refuses it there.
func namePoolOnce(_ *call, input *sdk.AllocateAddressInput) error {
	if pool := input.PublicIpv4Pool; strings.HasPrefix(convert.Value(pool), "ipam-pool-") && convert.Fits(input.IpamPoolId, pool) {
		input.IpamPoolId, input.PublicIpv4Pool = pool, nil
	}
	return nil
}

// awaitHolder names what has the address. While that is a NAT gateway, AWS says only that permission is lacking.
func awaitHolder(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if holder := convert.Value(c.Status.NetworkInterfaceID); holder != "" && parts.HasCode(refusal, "AuthFailure") {
		return parts.Awaiting(holder+" to give up the address", refusal)
	}
	return refusal
}

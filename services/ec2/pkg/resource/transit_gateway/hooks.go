package transitgateway

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/ec2/internal/cidr"
)

func changeBlocks(c *call, input *sdk.ModifyTransitGatewayInput) error {
	if options := input.Options; options != nil {
		options.AddTransitGatewayCidrBlocks, options.RemoveTransitGatewayCidrBlocks = convert.Changes(
			convert.Slice(c.Spec.Options.TransitGatewayCIDRBlocks, cidr.Canonical), convert.Value(c.Observed.Options).TransitGatewayCIDRBlocks)
	}
	return nil
}

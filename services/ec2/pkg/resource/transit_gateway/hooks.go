package transitgateway

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/ec2/internal/delta"
)

func changeOptions(c *call, input *sdk.ModifyTransitGatewayInput) error {
	if options, has := input.Options, convert.Value(c.Observed.Options); options != nil {
		// With some attachments, AWS refuses any ASN.
		options.AmazonSideAsn = delta.Changed(options.AmazonSideAsn, has.AmazonSideASN)
		options.AddTransitGatewayCidrBlocks, options.RemoveTransitGatewayCidrBlocks = delta.Lists(
			convert.Slice(c.Spec.Options.TransitGatewayCIDRBlocks, delta.CIDR), has.TransitGatewayCIDRBlocks)
	}
	return nil
}

package transitgatewayvpcattachment

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/services/ec2/internal/delta"
)

func changeSubnets(c *call, input *sdk.ModifyTransitGatewayVpcAttachmentInput) error {
	input.AddSubnetIds, input.RemoveSubnetIds = delta.Lists(c.Spec.SubnetIDs, c.Observed.SubnetIDs)
	return nil
}

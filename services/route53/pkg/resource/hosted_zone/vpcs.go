package hostedzone

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/route53/apis/v1alpha1"
)

// located gives a VPC with no region that of the object.
func located(c *call, vpc types.VPC) *types.VPC {
	vpc.VPCRegion = cmp.Or(vpc.VPCRegion, types.VPCRegion(c.Region))
	return &vpc
}

func locateVPC(c *call, input *sdk.AssociateVPCWithHostedZoneInput) error {
	input.VPC = located(c, convert.Value(input.VPC))
	return nil
}

func indexOf(vpcs []api.VPC, wanted *api.VPC) int {
	return slices.IndexFunc(
		vpcs,
		func(vpc api.VPC) bool { return aws.ToString(vpc.VPCID) == aws.ToString(wanted.VPCID) },
	)
}

// listVPCToo keeps vpcs from taking away what vpc asks for.
func listVPCToo(spec *api.HostedZoneSpec) {
	if spec.VPC != nil && spec.VPCs != nil && indexOf(spec.VPCs, spec.VPC) < 0 {
		spec.VPCs = append(spec.VPCs, *spec.VPC)
	}
}

// observedVPC returns the association that spec.vpc stands for; nil if there is none.
func observedVPC(c *call) *api.VPC {
	if c.Desired.VPC == nil {
		return nil
	}
	if index := indexOf(c.Observed.VPCs, c.Desired.VPC); index >= 0 {
		return &c.Observed.VPCs[index]
	}
	return nil
}

// moveToVPC associates spec.vpc. Only if the zone had one VPC is it known which to give up.
func moveToVPC(ctx context.Context, c *call) error {
	if indexOf(c.Observed.VPCs, c.Spec.VPC) >= 0 {
		return parts.Invalidf("vpc.vpcRegion is not the region of %s", aws.ToString(c.Spec.VPC.VPCID))
	}
	_, err := c.Client.AssociateVPCWithHostedZone(ctx,
		&sdk.AssociateVPCWithHostedZoneInput{HostedZoneId: c.Status.ID, VPC: located(c, vpcToSDK(*c.Spec.VPC))})
	if err == nil && len(c.Observed.VPCs) == 1 {
		_, err = c.Client.DisassociateVPCFromHostedZone(ctx,
			&sdk.DisassociateVPCFromHostedZoneInput{HostedZoneId: c.Status.ID, VPC: new(vpcToSDK(c.Observed.VPCs[0]))})
	}
	return err
}

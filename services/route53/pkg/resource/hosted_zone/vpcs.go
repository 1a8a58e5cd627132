package hostedzone

import (
	"cmp"
	"context"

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

// among returns the item that is the same VPC; nil if there is none.
func among(vpcs []api.VPC, wanted *api.VPC) *api.VPC {
	return convert.Find(vpcs, func(vpc api.VPC) bool {
		return wanted != nil && aws.ToString(vpc.VPCID) == aws.ToString(wanted.VPCID)
	})
}

// listVPCToo keeps vpcs from taking away what vpc asks for.
func listVPCToo(spec *api.HostedZoneSpec) {
	if spec.VPC != nil && spec.VPCs != nil && among(spec.VPCs, spec.VPC) == nil {
		spec.VPCs = append(spec.VPCs, *spec.VPC)
	}
}

// observeVPC finds the association that spec.vpc stands for. Status names the one before until that is given up.
func observeVPC(c *call) {
	if c.Observed.VPC = among(c.Observed.VPCs, c.Desired.VPC); c.Observed.VPC == nil {
		return
	}
	if formerVPC(c) != nil {
		c.Resend = append(c.Resend, "spec.vpc")
	} else {
		c.Status.VPCID = c.Observed.VPC.VPCID
	}
}

// formerVPC returns the association that spec.vpc stood for before an edit. Where vpcs is set, that says what stays.
func formerVPC(c *call) *api.VPC {
	last := c.Status.VPCID
	if last == nil || convert.OneOf(convert.Value(c.Desired.VPC).VPCID, *last) || len(c.Desired.VPCs) > 0 {
		return nil
	}
	return among(c.Observed.VPCs, &api.VPC{VPCID: last})
}

// moveToVPC associates spec.vpc, and then gives up the one before. Any other may be someone else's.
func moveToVPC(ctx context.Context, c *call) (err error) {
	former := formerVPC(c)
	if among(c.Observed.VPCs, c.Spec.VPC) == nil {
		_, err = c.Client.AssociateVPCWithHostedZone(ctx,
			&sdk.AssociateVPCWithHostedZoneInput{HostedZoneId: c.Status.ID, VPC: located(c, vpcToSDK(*c.Spec.VPC))})
	} else if former == nil {
		return parts.Invalidf("vpc.vpcRegion is not the region of %s", aws.ToString(c.Spec.VPC.VPCID))
	}
	if err == nil && former != nil {
		_, err = c.Client.DisassociateVPCFromHostedZone(ctx,
			&sdk.DisassociateVPCFromHostedZoneInput{HostedZoneId: c.Status.ID, VPC: new(vpcToSDK(*former))})
	}
	return err
}

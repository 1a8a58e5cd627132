package vpc

import (
	"slices"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func TestEndedBlocksAreIgnored(t *testing.T) {
	block := func(id, cidr, state string) api.VPCCIDRBlockAssociation {
		return api.VPCCIDRBlockAssociation{AssociationID: &id, CIDRBlock: &cidr, CIDRBlockState: &api.VPCCIDRBlockState{State: &state}}
	}
	c := &call{
		Spec: &api.VPCSpec{CIDRBlocks: []string{"10.1.0.0/16"}}, Desired: &api.VPCSpec{}, Observed: &api.VPCSpec{},
		Status: &api.VPCStatus{CIDRBlockAssociationSet: []api.VPCCIDRBlockAssociation{
			block("live", "10.1.0.0/16", "associated"),
			block("ended", "10.1.0.0/16", "disassociated"),
			block("failed", "10.2.0.0/16", "failed"),
			block("new", "10.3.0.0/16", "associating"),
		}},
	}
	if err := observeBlocks(c, nil); err != nil || !slices.Equal(c.Observed.CIDRBlocks, []string{"10.1.0.0/16", "10.3.0.0/16"}) {
		t.Errorf("got %q, %v", c.Observed.CIDRBlocks, err)
	}
	input := &sdk.DisassociateVpcCidrBlockInput{}
	if err := pickBlockAssociation(c, input); err != nil || *input.AssociationId != "live" {
		t.Errorf("picked %s, %v", *input.AssociationId, err)
	}
}

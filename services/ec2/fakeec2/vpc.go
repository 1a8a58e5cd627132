package fakeec2

import (
	"context"
	"net/netip"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// CreateVpc refuses a block beside a length.
func (f *Fake) CreateVpc(ctx context.Context, in *ec2.CreateVpcInput) (*ec2.CreateVpcOutput, error) {
	// Reported in terraform-aws-modules/terraform-aws-vpc#1135: a pool takes exactly one of a block and a length.
	if in.CidrBlock != nil && in.Ipv4NetmaskLength != nil {
		return nil, badCombination("Exactly one of CIDR and Netmask Length should be provided.")
	}
	out, err := f.moto.CreateVpc(ctx, in)
	if err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_get_security_groups_for_vpc: the create answers with the state pending.
	out.Vpc.State = types.VpcStatePending
	return out, nil
}

// AssociateVpcCidrBlock refuses a block that overlaps another.
func (f *Fake) AssociateVpcCidrBlock(
	ctx context.Context, in *ec2.AssociateVpcCidrBlockInput,
) (*ec2.AssociateVpcCidrBlockOutput, error) {
	vpcs, err := f.moto.DescribeVpcs(ctx, &ec2.DescribeVpcsInput{VpcIds: []string{*in.VpcId}})
	if err != nil {
		return nil, err
	}
	// Assumed: the code for a block that overlaps another of the VPC.
	added, _ := netip.ParsePrefix(aws.ToString(in.CidrBlock)) // One that does not parse overlaps nothing.
	for _, block := range vpcs.Vpcs[0].CidrBlockAssociationSet {
		present, _ := netip.ParsePrefix(aws.ToString(block.CidrBlock))
		if block.CidrBlockState.State == types.VpcCidrBlockStateCodeAssociated && present.Overlaps(added) {
			return nil, fake.Errorf("CidrConflict", "CIDR range conflicts with %s", present)
		}
	}
	return f.moto.AssociateVpcCidrBlock(ctx, in)
}

// DeleteVpc refuses a VPC that is in use.
func (f *Fake) DeleteVpc(ctx context.Context, in *ec2.DeleteVpcInput) (*ec2.DeleteVpcOutput, error) {
	// API reference, DeleteVpc: its gateways must be detached first, and its groups deleted, but for the default one.
	groups, err := f.moto.DescribeSecurityGroups(ctx, &ec2.DescribeSecurityGroupsInput{Filters: filterBy("vpc-id", in.VpcId)})
	if err != nil {
		return nil, err
	}
	gateways, err := f.moto.DescribeInternetGateways(ctx, &ec2.DescribeInternetGatewaysInput{
		Filters: filterBy("attachment.vpc-id", in.VpcId),
	})
	if err != nil {
		return nil, err
	}
	if len(groups.SecurityGroups) > 1 || len(gateways.InternetGateways) > 0 {
		return nil, inUse(in.VpcId)
	}
	return f.moto.DeleteVpc(ctx, in)
}

// CreateDhcpOptions sets the tags that moto drops.
func (f *Fake) CreateDhcpOptions(
	ctx context.Context, in *ec2.CreateDhcpOptionsInput,
) (*ec2.CreateDhcpOptionsOutput, error) {
	tags := in.TagSpecifications
	in.TagSpecifications = nil
	out, err := f.moto.CreateDhcpOptions(ctx, in)
	if err != nil {
		return nil, err
	}
	return out, f.tagNew(ctx, out.DhcpOptions.DhcpOptionsId, tags)
}

// DeleteDhcpOptions looks at every VPC, where moto remembers one.
func (f *Fake) DeleteDhcpOptions(
	ctx context.Context, in *ec2.DeleteDhcpOptionsInput,
) (*ec2.DeleteDhcpOptionsOutput, error) {
	out, err := f.moto.DescribeVpcs(ctx, &ec2.DescribeVpcsInput{Filters: filterBy("dhcp-options-id", in.DhcpOptionsId)})
	if err != nil {
		return nil, err
	}
	// API reference, DeleteDhcpOptions: the options must be disassociated first.
	if len(out.Vpcs) > 0 {
		return nil, inUse(in.DhcpOptionsId)
	}
	return f.moto.DeleteDhcpOptions(ctx, in)
}

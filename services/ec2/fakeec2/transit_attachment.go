package fakeec2

import (
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func (f *Fake) checkAttachedSubnets(ctx context.Context, ids []string) error {
	// API reference, CreateTransitGatewayVpcAttachment: there must be a subnet.
	if len(ids) == 0 {
		return fake.Errorf("InvalidParameterValue", "An attachment needs a subnet.")
	}
	out, err := f.moto.DescribeSubnets(ctx, &ec2.DescribeSubnetsInput{SubnetIds: ids})
	if err != nil {
		return err
	}
	zones := map[string]bool{}
	for _, subnet := range out.Subnets {
		zones[*subnet.AvailabilityZone] = true
	}
	// Reported in zoitech/terraform-aws-network#46: a zone has one subnet.
	if len(zones) < len(out.Subnets) {
		return fake.Errorf("DuplicateSubnetsInSameZone", "Duplicate Subnets for same AZ")
	}
	return nil
}

// CreateTransitGatewayVpcAttachment checks the subnets, and sets the tags that moto drops.
func (f *Fake) CreateTransitGatewayVpcAttachment(
	ctx context.Context, in *ec2.CreateTransitGatewayVpcAttachmentInput,
) (*ec2.CreateTransitGatewayVpcAttachmentOutput, error) {
	if err := f.checkAttachedSubnets(ctx, in.SubnetIds); err != nil {
		return nil, err
	}
	tags := in.TagSpecifications
	in.TagSpecifications = nil
	out, err := f.moto.CreateTransitGatewayVpcAttachment(ctx, in)
	if err != nil {
		return nil, err
	}
	return out, f.tagNew(ctx, out.TransitGatewayVpcAttachment.TransitGatewayAttachmentId, tags)
}

// DescribeTransitGatewayVpcAttachments adds changes in progress.
func (f *Fake) DescribeTransitGatewayVpcAttachments(
	ctx context.Context, in *ec2.DescribeTransitGatewayVpcAttachmentsInput,
) (*ec2.DescribeTransitGatewayVpcAttachmentsOutput, error) {
	out, err := f.moto.DescribeTransitGatewayVpcAttachments(ctx, in)
	if err != nil {
		return nil, err
	}
	for i, one := range out.TransitGatewayVpcAttachments {
		if f.isBusy(one.TransitGatewayAttachmentId) {
			out.TransitGatewayVpcAttachments[i].State = types.TransitGatewayAttachmentStateModifying
		}
	}
	return out, nil
}

// ModifyTransitGatewayVpcAttachment checks the subnets that a change leaves, and takes time.
func (f *Fake) ModifyTransitGatewayVpcAttachment(
	ctx context.Context, in *ec2.ModifyTransitGatewayVpcAttachmentInput,
) (*ec2.ModifyTransitGatewayVpcAttachmentOutput, error) {
	id := in.TransitGatewayAttachmentId
	out, err := f.moto.DescribeTransitGatewayVpcAttachments(ctx, &ec2.DescribeTransitGatewayVpcAttachmentsInput{
		TransitGatewayAttachmentIds: []string{*id},
	})
	switch {
	case err != nil:
		return nil, err
	case len(out.TransitGatewayVpcAttachments) == 0:
		return nil, fake.Errorf("InvalidTransitGatewayAttachmentID.NotFound", "%s does not exist", *id)
	// Assumed: a change takes about a minute, and no other is taken meanwhile.
	case f.isBusy(id):
		return nil, fake.Errorf("IncorrectState", "%s is in invalid state", *id)
	}
	subnets := changed(out.TransitGatewayVpcAttachments[0].SubnetIds, in.AddSubnetIds, in.RemoveSubnetIds)
	if err := f.checkAttachedSubnets(ctx, subnets); err != nil {
		return nil, err
	}
	f.takes(id, time.Minute)
	return f.moto.ModifyTransitGatewayVpcAttachment(ctx, in)
}

// needAttachment refuses a route to a transit gateway that the VPC is not attached to.
// Reported in hashicorp/terraform-provider-aws#10025: a route that comes with the attachment finds no gateway at first.
func (f *Fake) needAttachment(ctx context.Context, gateway, vpc *string) error {
	if gateway == nil {
		return nil
	}
	out, err := f.moto.DescribeTransitGatewayVpcAttachments(ctx, nil)
	joins := func(one types.TransitGatewayVpcAttachment) bool {
		return *one.TransitGatewayId == *gateway && *one.VpcId == *vpc
	}
	if err == nil && !slices.ContainsFunc(out.TransitGatewayVpcAttachments, joins) {
		return fake.Errorf("InvalidTransitGatewayID.NotFound", "The transitGateway ID '%s' does not exist.", *gateway)
	}
	return err
}

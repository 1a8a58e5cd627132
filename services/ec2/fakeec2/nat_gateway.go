package fakeec2

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// natGateway holds what moto lacks. Its gateways are zonal, and have one address each.
type natGateway struct {
	regional  bool
	privateIP *string
	addresses []types.NatGatewayAddress
	deleted   bool
}

// CreateNatGateway makes regional gateways too, and takes time.
func (f *Fake) CreateNatGateway(
	ctx context.Context, in *ec2.CreateNatGatewayInput,
) (*ec2.CreateNatGatewayOutput, error) {
	regional := in.AvailabilityMode == types.AvailabilityModeRegional
	// API reference, CreateNatGateway: a VPC is named for a regional gateway.
	if !regional && in.VpcId != nil {
		return nil, fake.Errorf("MissingParameter", "VpcId is not supported for a NAT gateway with availability mode zonal.")
	}
	return once(f, in.ClientToken, in, func() (*ec2.CreateNatGatewayOutput, error) {
		if regional { // moto needs a subnet, so it gets any of the VPC's.
			subnets, err := f.moto.DescribeSubnets(ctx, &ec2.DescribeSubnetsInput{Filters: filterBy("vpc-id", in.VpcId)})
			if err != nil {
				return nil, err
			}
			in.SubnetId = subnets.Subnets[0].SubnetId
		}
		// API reference, CreateNatGateway: a gateway is public by default.
		in.ConnectivityType = cmp.Or(in.ConnectivityType, types.ConnectivityTypePublic)
		out, err := f.moto.CreateNatGateway(ctx, in)
		if err != nil {
			return nil, err
		}
		id := out.NatGateway.NatGatewayId
		f.natGateways[*id] = &natGateway{regional: regional, privateIP: in.PrivateIpAddress}
		f.addAddresses(id, nil, in.SecondaryAllocationIds, in.SecondaryPrivateIpAddresses, in.SecondaryPrivateIpAddressCount)
		for _, zone := range in.AvailabilityZoneAddresses {
			f.addAddresses(id, zone.AvailabilityZone, zone.AllocationIds, nil, nil)
		}
		// Assumed: a gateway is pending for about two minutes.
		f.takes(id, 2*time.Minute)
		out.NatGateway.State = types.NatGatewayStatePending
		return out, nil
	})
}

// DescribeNatGateways adds the further addresses.
func (f *Fake) DescribeNatGateways(
	ctx context.Context, in *ec2.DescribeNatGatewaysInput,
) (*ec2.DescribeNatGatewaysOutput, error) {
	out, err := f.moto.DescribeNatGateways(ctx, in)
	if err != nil {
		return nil, err
	}
	out.NatGateways = slices.DeleteFunc(out.NatGateways, func(gateway types.NatGateway) bool {
		return !passes(in.Filter, gateway.Tags, nil)
	})
	for i := range out.NatGateways {
		gateway := &out.NatGateways[i]
		own := entry(f.natGateways, gateway.NatGatewayId)
		for j := range gateway.NatGatewayAddresses {
			address := &gateway.NatGatewayAddresses[j]
			address.IsPrimary, address.PrivateIp = new(true), cmp.Or(own.privateIP, address.PrivateIp)
		}
		if own.regional {
			gateway.AvailabilityMode, gateway.SubnetId, gateway.NatGatewayAddresses = types.AvailabilityModeRegional, nil, nil
		}
		gateway.NatGatewayAddresses = slices.Concat(own.addresses, gateway.NatGatewayAddresses)
		if gateway.State == types.NatGatewayStateAvailable && f.isBusy(gateway.NatGatewayId) {
			gateway.State = types.NatGatewayStatePending
		}
	}
	return out, nil
}

func (f *Fake) addAddresses(id, zone *string, allocations, privateIPs []string, count *int32) {
	gateway := entry(f.natGateways, id)
	for i := range max(int(aws.ToInt32(count)), len(allocations), len(privateIPs)) {
		association := f.newID("eipassoc")
		address := types.NatGatewayAddress{
			Status: types.NatGatewayAddressStatusSucceeded, AvailabilityZone: zone,
			PrivateIp: new(fmt.Sprintf("10.0.1.%d", 200+f.made)),
		}
		if i < len(privateIPs) {
			address.PrivateIp = &privateIPs[i]
		}
		if i < len(allocations) {
			address.AllocationId, address.AssociationId = &allocations[i], &association
		}
		gateway.addresses = append(gateway.addresses, address)
	}
}

// removeAddresses takes private addresses or the ids of associations.
func (f *Fake) removeAddresses(id *string, keys []string) {
	gateway := entry(f.natGateways, id)
	gateway.addresses = slices.DeleteFunc(gateway.addresses, func(address types.NatGatewayAddress) bool {
		return slices.Contains(keys, *address.PrivateIp) || slices.Contains(keys, aws.ToString(address.AssociationId))
	})
}

// AssignPrivateNatGatewayAddress adds private addresses.
func (f *Fake) AssignPrivateNatGatewayAddress(
	_ context.Context, in *ec2.AssignPrivateNatGatewayAddressInput,
) (*ec2.AssignPrivateNatGatewayAddressOutput, error) {
	f.addAddresses(in.NatGatewayId, nil, nil, in.PrivateIpAddresses, in.PrivateIpAddressCount)
	return &ec2.AssignPrivateNatGatewayAddressOutput{}, nil
}

// AssociateNatGatewayAddress adds public addresses.
func (f *Fake) AssociateNatGatewayAddress(
	_ context.Context, in *ec2.AssociateNatGatewayAddressInput,
) (*ec2.AssociateNatGatewayAddressOutput, error) {
	f.addAddresses(in.NatGatewayId, in.AvailabilityZone, in.AllocationIds, in.PrivateIpAddresses, nil)
	return &ec2.AssociateNatGatewayAddressOutput{}, nil
}

// UnassignPrivateNatGatewayAddress removes private addresses.
func (f *Fake) UnassignPrivateNatGatewayAddress(
	_ context.Context, in *ec2.UnassignPrivateNatGatewayAddressInput,
) (*ec2.UnassignPrivateNatGatewayAddressOutput, error) {
	f.removeAddresses(in.NatGatewayId, in.PrivateIpAddresses)
	return &ec2.UnassignPrivateNatGatewayAddressOutput{}, nil
}

// DisassociateNatGatewayAddress removes public addresses.
func (f *Fake) DisassociateNatGatewayAddress(
	_ context.Context, in *ec2.DisassociateNatGatewayAddressInput,
) (*ec2.DisassociateNatGatewayAddressOutput, error) {
	f.removeAddresses(in.NatGatewayId, in.AssociationIds)
	return &ec2.DisassociateNatGatewayAddressOutput{}, nil
}

// DeleteNatGateway frees the gateway's address.
func (f *Fake) DeleteNatGateway(
	ctx context.Context, in *ec2.DeleteNatGatewayInput,
) (*ec2.DeleteNatGatewayOutput, error) {
	gateways, err := f.moto.DescribeNatGateways(ctx, &ec2.DescribeNatGatewaysInput{NatGatewayIds: []string{*in.NatGatewayId}})
	if err != nil {
		return nil, err
	}
	// API reference, DeleteNatGateway: its Elastic IP address is disassociated, and not released.
	for _, gateway := range gateways.NatGateways {
		for _, address := range gateway.NatGatewayAddresses {
			if gateway.State == types.NatGatewayStateDeleted || aws.ToString(address.AssociationId) == "" {
				continue
			}
			input := &ec2.DisassociateAddressInput{AssociationId: address.AssociationId}
			if _, err := f.moto.DisassociateAddress(ctx, input); err != nil {
				return nil, err
			}
		}
	}
	entry(f.natGateways, in.NatGatewayId).deleted = true
	return f.moto.DeleteNatGateway(ctx, in)
}

// refuseIfNATGateway returns the refusal if a gateway that is not deleted matches.
func (f *Fake) refuseIfNATGateway(ctx context.Context, refusal error, matches func(types.NatGateway) bool) error {
	out, err := f.DescribeNatGateways(ctx, &ec2.DescribeNatGatewaysInput{})
	if err == nil && slices.ContainsFunc(out.NatGateways, func(gateway types.NatGateway) bool {
		return gateway.State != types.NatGatewayStateDeleted && matches(gateway)
	}) {
		return refusal
	}
	return err
}

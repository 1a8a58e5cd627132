package fakeec2

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func allocationsOf(gateway types.NatGateway) []string {
	var ids []string
	for _, address := range gateway.NatGatewayAddresses {
		if id := aws.ToString(address.AllocationId); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// DetachInternetGateway refuses while a NAT gateway needs it.
func (f *Fake) DetachInternetGateway(
	ctx context.Context, in *ec2.DetachInternetGatewayInput,
) (*ec2.DetachInternetGatewayOutput, error) {
	// API reference, DetachInternetGateway: the VPC must have no public address in use.
	refusal := fake.Errorf("DependencyViolation", "Network %s has some mapped public address(es).", *in.VpcId)
	if err := f.refuseIfNATGateway(ctx, refusal, func(gateway types.NatGateway) bool {
		return aws.ToString(gateway.VpcId) == *in.VpcId && len(allocationsOf(gateway)) > 0
	}); err != nil {
		return nil, err
	}
	return f.moto.DetachInternetGateway(ctx, in)
}

// AllocateAddress takes an IPAM pool only as such.
func (f *Fake) AllocateAddress(ctx context.Context, in *ec2.AllocateAddressInput) (*ec2.AllocateAddressOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#39449: an IPAM pool is refused as a public pool.
	if pool := aws.ToString(in.PublicIpv4Pool); strings.HasPrefix(pool, "ipam-pool-") {
		return nil, fake.Errorf("InvalidParameterValue", "invalid value for parameter pool: %s", pool)
	}
	out, err := f.moto.AllocateAddress(ctx, in)
	if err == nil {
		f.pools[*out.AllocationId] = cmp.Or(in.IpamPoolId, in.PublicIpv4Pool)
	}
	return out, err
}

// DescribeAddresses adds the pool.
func (f *Fake) DescribeAddresses(
	ctx context.Context, in *ec2.DescribeAddressesInput,
) (*ec2.DescribeAddressesOutput, error) {
	out, err := f.moto.DescribeAddresses(ctx, in)
	if err != nil {
		return nil, err
	}
	for i, address := range out.Addresses {
		// Reported in hashicorp/terraform-provider-aws#39124: an IPAM pool comes back as the public pool.
		out.Addresses[i].PublicIpv4Pool = cmp.Or(f.pools[aws.ToString(address.AllocationId)], new("amazon"))
	}
	return out, nil
}

// ReleaseAddress refuses an address that a NAT gateway has.
func (f *Fake) ReleaseAddress(ctx context.Context, in *ec2.ReleaseAddressInput) (*ec2.ReleaseAddressOutput, error) {
	// Reported in kubernetes/kops#938: the refusal reads as if a permission were missing.
	id := aws.ToString(in.AllocationId)
	refusal := fake.Errorf("AuthFailure", "You do not have permission to access the specified resource.")
	if err := f.refuseIfNATGateway(ctx, refusal, func(gateway types.NatGateway) bool {
		return slices.Contains(allocationsOf(gateway), id)
	}); err != nil {
		return nil, err
	}
	return f.moto.ReleaseAddress(ctx, in)
}

// CreateEgressOnlyInternetGateway honours its token.
func (f *Fake) CreateEgressOnlyInternetGateway(
	ctx context.Context, in *ec2.CreateEgressOnlyInternetGatewayInput,
) (*ec2.CreateEgressOnlyInternetGatewayOutput, error) {
	return once(f, in.ClientToken, in, func() (*ec2.CreateEgressOnlyInternetGatewayOutput, error) {
		return f.moto.CreateEgressOnlyInternetGateway(ctx, in)
	})
}

// DescribeEgressOnlyInternetGateways applies the filters by tag.
func (f *Fake) DescribeEgressOnlyInternetGateways(
	ctx context.Context, in *ec2.DescribeEgressOnlyInternetGatewaysInput,
) (*ec2.DescribeEgressOnlyInternetGatewaysOutput, error) {
	out, err := f.moto.DescribeEgressOnlyInternetGateways(ctx, in)
	if err != nil {
		return nil, err
	}
	out.EgressOnlyInternetGateways = slices.DeleteFunc(out.EgressOnlyInternetGateways,
		func(gateway types.EgressOnlyInternetGateway) bool { return !passes(in.Filters, gateway.Tags, nil) })
	return out, nil
}

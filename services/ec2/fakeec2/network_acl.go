package fakeec2

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// entryQuota is how many entries an ACL may have in each direction, besides the final ones.
// Assumed: AWS's default.
const entryQuota = 20

type aclEntry struct {
	acl    string
	number int32
	egress bool
}

// CreateNetworkAcl honours its token.
//
//nolint:revive // The name is the SDK's.
func (f *Fake) CreateNetworkAcl(
	ctx context.Context, in *ec2.CreateNetworkAclInput,
) (*ec2.CreateNetworkAclOutput, error) {
	return once(f, in.ClientToken, in, func() (*ec2.CreateNetworkAclOutput, error) {
		return f.moto.CreateNetworkAcl(ctx, in)
	})
}

// DescribeNetworkAcls adds ICMP types, which moto drops.
func (f *Fake) DescribeNetworkAcls(
	ctx context.Context, in *ec2.DescribeNetworkAclsInput,
) (*ec2.DescribeNetworkAclsOutput, error) {
	for i, filter := range in.Filters {
		// moto lacks this filter, and compares the ACL's own id in the other.
		if aws.ToString(filter.Name) == "network-acl-id" {
			in.Filters[i].Name = new("association.network-acl-id")
		}
	}
	out, err := f.moto.DescribeNetworkAcls(ctx, in)
	if hasCode(err, "InvalidRouteTableID.NotFound") { // moto has the wrong code.
		return nil, fake.Errorf("InvalidNetworkAclID.NotFound", "The network ACL %s does not exist", in.NetworkAclIds)
	} else if err != nil {
		return nil, err
	}
	for _, acl := range out.NetworkAcls {
		for i, one := range acl.Entries {
			acl.Entries[i].IcmpTypeCode = f.icmp[aclEntry{*acl.NetworkAclId, *one.RuleNumber, aws.ToBool(one.Egress)}]
		}
	}
	return out, nil
}

// CreateNetworkAclEntry checks the entry and the quota.
//
//nolint:revive // The name is the SDK's.
func (f *Fake) CreateNetworkAclEntry(
	ctx context.Context, in *ec2.CreateNetworkAclEntryInput,
) (*ec2.CreateNetworkAclEntryOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#6264: ICMP needs a type, over IPv6 too.
	if (*in.Protocol == "1" || *in.Protocol == "58") && in.IcmpTypeCode == nil {
		return nil, fake.Errorf("MissingParameter", "The request must contain the parameter icmpTypeCode.type")
	}
	acls, err := f.DescribeNetworkAcls(ctx, &ec2.DescribeNetworkAclsInput{NetworkAclIds: []string{*in.NetworkAclId}})
	if err != nil {
		return nil, err
	}
	if len(slices.DeleteFunc(acls.NetworkAcls[0].Entries, func(one types.NetworkAclEntry) bool {
		return aws.ToBool(one.Egress) != *in.Egress || *one.RuleNumber >= 32767
	})) >= entryQuota {
		return nil, fake.Errorf("NetworkAclEntryLimitExceeded", "The maximum number of entries has been reached.")
	}
	// API reference, CreateNetworkAclEntry: the block gets its canonical form.
	in.CidrBlock = canonical(in.CidrBlock)
	f.icmp[aclEntry{*in.NetworkAclId, *in.RuleNumber, *in.Egress}] = in.IcmpTypeCode
	return f.moto.CreateNetworkAclEntry(ctx, in)
}

// ReplaceNetworkAclEntry keeps the ICMP type.
//
//nolint:revive // The name is the SDK's.
func (f *Fake) ReplaceNetworkAclEntry(
	ctx context.Context, in *ec2.ReplaceNetworkAclEntryInput,
) (*ec2.ReplaceNetworkAclEntryOutput, error) {
	f.icmp[aclEntry{*in.NetworkAclId, *in.RuleNumber, *in.Egress}] = in.IcmpTypeCode
	return f.moto.ReplaceNetworkAclEntry(ctx, in)
}

// leaveACL hands a subnet to some default ACL, since moto cannot end its association.
func (f *Fake) leaveACL(ctx context.Context, subnet *string) error {
	acls, err := f.moto.DescribeNetworkAcls(ctx, nil)
	if err != nil {
		return err
	}
	input := &ec2.ReplaceNetworkAclAssociationInput{}
	for _, acl := range acls.NetworkAcls {
		if aws.ToBool(acl.IsDefault) {
			input.NetworkAclId = acl.NetworkAclId
			continue
		}
		for _, association := range acl.Associations {
			if aws.ToString(association.SubnetId) == *subnet {
				input.AssociationId = association.NetworkAclAssociationId
			}
		}
	}
	if input.AssociationId != nil {
		_, err = f.moto.ReplaceNetworkAclAssociation(ctx, input)
	}
	return err
}

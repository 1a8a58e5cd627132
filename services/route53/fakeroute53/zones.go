package fakeroute53

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

type zone struct {
	types.HostedZone
	delegation *types.DelegationSet
	vpcs       []types.VPC
	sets       []types.ResourceRecordSet
}

func (z *zone) described() *types.HostedZone {
	described := z.HostedZone
	described.ResourceRecordSetCount = new(int64(len(z.sets)))
	return &described
}

// Recorded by LocalStack, test_delete_hosted_zone.
func noSuchZone(id string) error {
	return &types.NoSuchHostedZone{Message: new("No hosted zone found with ID: " + id)}
}

func (f *Fake) zone(id *string) (*zone, error) {
	if z := f.zones[*id]; z != nil {
		return z, nil
	}
	return nil, noSuchZone(*id)
}

// CreateHostedZone lets zones share a name.
func (f *Fake) CreateHostedZone(_ context.Context, in *sdk.CreateHostedZoneInput) (*sdk.CreateHostedZoneOutput, error) {
	// API reference, CreateHostedZone: a caller reference is used once.
	if f.references[*in.CallerReference] {
		return nil, &types.HostedZoneAlreadyExists{
			Message: new("A hosted zone has already been created with the specified caller reference."),
		}
	}
	// Recorded by LocalStack, test_create_hosted_zone: the id has a prefix, and Config is always there.
	id, config := f.newID("Z"), cmp.Or(in.HostedZoneConfig, &types.HostedZoneConfig{})
	z := &zone{HostedZone: types.HostedZone{
		Id: new("/hostedzone/" + id), Name: respell(*in.Name), CallerReference: in.CallerReference, Config: config,
	}}
	switch {
	// API reference, CreateHostedZone: a private zone needs a VPC, with its region.
	case config.PrivateZone != (in.VPC != nil), in.VPC != nil && in.VPC.VPCRegion == "":
		return nil, &types.InvalidInput{
			Message: new("A private hosted zone, and no other, needs a VPC and its region."),
		}
	case in.VPC != nil:
		// Recorded by LocalStack, test_create_private_hosted_zone: it has VPCs, and no delegation set.
		z.vpcs = []types.VPC{*in.VPC}
	default:
		z.delegation = &types.DelegationSet{NameServers: []string{"ns-1.awsdns-01.org", "ns-2.awsdns-02.net"}}
		if in.DelegationSetId != nil {
			z.delegation.Id = new("/delegationset/" + strings.TrimPrefix(*in.DelegationSetId, "/delegationset/"))
		}
	}
	for _, own := range []types.RRType{types.RRTypeNs, types.RRTypeSoa} {
		z.sets = append(z.sets, types.ResourceRecordSet{
			Name:            z.Name,
			Type:            own,
			TTL:             aws.Int64(900),
			ResourceRecords: []types.ResourceRecord{{Value: new("ns-1.awsdns-01.org.")}},
		})
	}
	f.zones[id], f.references[*in.CallerReference] = z, true
	return &sdk.CreateHostedZoneOutput{
		HostedZone:    z.described(),
		DelegationSet: z.delegation,
		VPC:           in.VPC,
		ChangeInfo:    f.newChange(),
	}, nil
}

// GetHostedZone takes a bare id, which the SDK makes of any.
func (f *Fake) GetHostedZone(_ context.Context, in *sdk.GetHostedZoneInput) (*sdk.GetHostedZoneOutput, error) {
	z, err := f.zone(in.Id)
	if err != nil {
		return nil, err
	}
	return &sdk.GetHostedZoneOutput{HostedZone: z.described(), DelegationSet: z.delegation, VPCs: z.vpcs}, nil
}

// ListHostedZones has pages of 100.
func (f *Fake) ListHostedZones(_ context.Context, in *sdk.ListHostedZonesInput) (*sdk.ListHostedZonesOutput, error) {
	page, next := fake.Page(sorted(f.zones), in.Marker, 100)
	out := &sdk.ListHostedZonesOutput{NextMarker: next, IsTruncated: next != nil, MaxItems: aws.Int32(100)}
	for _, z := range page {
		out.HostedZones = append(out.HostedZones, *z.described())
	}
	return out, nil
}

// UpdateHostedZoneComment replaces the comment.
func (f *Fake) UpdateHostedZoneComment(
	_ context.Context,
	in *sdk.UpdateHostedZoneCommentInput,
) (*sdk.UpdateHostedZoneCommentOutput, error) {
	z, err := f.zone(in.Id)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateHostedZoneComment: no comment deletes the one that it has.
	z.Config.Comment = convert.NonZero(aws.ToString(in.Comment))
	return &sdk.UpdateHostedZoneCommentOutput{HostedZone: z.described()}, nil
}

// DeleteHostedZone wants the zone empty.
func (f *Fake) DeleteHostedZone(_ context.Context, in *sdk.DeleteHostedZoneInput) (*sdk.DeleteHostedZoneOutput, error) {
	z, err := f.zone(in.Id)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteHostedZone: only its SOA and NS records may be left.
	if len(z.sets) > 2 {
		return nil, &types.HostedZoneNotEmpty{
			Message: new(
				"The specified hosted zone contains non-required resource record sets and so cannot be deleted.",
			),
		}
	}
	delete(f.zones, *in.Id)
	return &sdk.DeleteHostedZoneOutput{ChangeInfo: f.newChange()}, nil
}

// AssociateVPCWithHostedZone takes any VPC id.
func (f *Fake) AssociateVPCWithHostedZone(
	_ context.Context,
	in *sdk.AssociateVPCWithHostedZoneInput,
) (*sdk.AssociateVPCWithHostedZoneOutput, error) {
	z, err := f.zone(in.HostedZoneId)
	switch {
	case err != nil:
		return nil, err
	// API reference, AssociateVPCWithHostedZone: a public zone cannot be made private.
	case !z.Config.PrivateZone:
		return nil, &types.PublicZoneVPCAssociation{
			Message: new("Attempting to associate a VPC with a public hosted zone."),
		}
	case in.VPC.VPCRegion == "" || z.vpcIndex(in.VPC) >= 0:
		return nil, &types.InvalidInput{Message: new("The VPC has no region, or is associated already.")}
	}
	z.vpcs = append([]types.VPC{*in.VPC}, z.vpcs...)
	return &sdk.AssociateVPCWithHostedZoneOutput{ChangeInfo: f.newChange()}, nil
}

// DisassociateVPCFromHostedZone leaves one VPC at least.
func (f *Fake) DisassociateVPCFromHostedZone(
	_ context.Context,
	in *sdk.DisassociateVPCFromHostedZoneInput,
) (*sdk.DisassociateVPCFromHostedZoneOutput, error) {
	z, err := f.zone(in.HostedZoneId)
	switch {
	case err != nil:
		return nil, err
	case z.vpcIndex(in.VPC) < 0:
		return nil, &types.VPCAssociationNotFound{Message: new("The VPC is not associated with the hosted zone.")}
	// API reference, DisassociateVPCFromHostedZone: the last one stays.
	case len(z.vpcs) == 1:
		return nil, &types.LastVPCAssociation{Message: new("Cannot remove last VPC association for the private zone.")}
	}
	index := z.vpcIndex(in.VPC)
	z.vpcs = slices.Delete(z.vpcs, index, index+1)
	return &sdk.DisassociateVPCFromHostedZoneOutput{ChangeInfo: f.newChange()}, nil
}

func (z *zone) vpcIndex(wanted *types.VPC) int {
	return slices.IndexFunc(z.vpcs, func(vpc types.VPC) bool { return *vpc.VPCId == *wanted.VPCId })
}

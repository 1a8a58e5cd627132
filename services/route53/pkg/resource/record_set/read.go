package recordset

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/route53/apis/v1alpha1"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
)

// mostOfAName is how many record sets Route 53 lets share a name and a type.
const mostOfAName = 100

// lookUp returns the record set as AWS has it.
func lookUp(ctx context.Context, c *call) (*types.ResourceRecordSet, error) {
	name, err := fullName(ctx, c)
	if err != nil {
		return nil, err
	}
	recordType, identifier := types.RRType(aws.ToString(c.Spec.RecordType)), aws.ToString(c.Spec.SetIdentifier)
	input := &sdk.ListResourceRecordSetsInput{
		HostedZoneId: c.Spec.HostedZoneID, StartRecordName: new(name + "."), StartRecordType: recordType,
		MaxItems: aws.Int32(mostOfAName),
	}
	for {
		out, err := c.Client.ListResourceRecordSets(ctx, input)
		if err != nil {
			return nil, err
		}
		// The list only starts at the name, and goes on with whatever follows it.
		matches := convert.Where(out.ResourceRecordSets, func(set types.ResourceRecordSet) bool {
			return sameName(name, aws.ToString(set.Name)) && set.Type == recordType &&
				aws.ToString(set.SetIdentifier) == identifier
		})
		goesOn := sameName(name, aws.ToString(out.NextRecordName)) && out.NextRecordType == recordType &&
			out.NextRecordIdentifier != nil && !convert.OneOf(input.StartRecordIdentifier, *out.NextRecordIdentifier)
		if len(matches) > 0 || !goesOn {
			return parts.Only(matches)
		}
		input.StartRecordIdentifier = out.NextRecordIdentifier
	}
}

func readRecordSet(ctx context.Context, c *call) error {
	set, err := lookUp(ctx, c)
	if err != nil {
		return err
	}
	*c.Observed = api.RecordSetSpec{
		HostedZoneID:     c.Spec.HostedZoneID,
		Name:             c.Spec.Name,
		RecordType:       c.Spec.RecordType,
		SetIdentifier:    set.SetIdentifier,
		Failover:         convert.NonZero(string(set.Failover)),
		Region:           convert.NonZero(string(set.Region)),
		HealthCheckID:    set.HealthCheckId,
		MultiValueAnswer: set.MultiValueAnswer,
		TTL:              set.TTL,
		Weight:           set.Weight,
	}
	for _, record := range set.ResourceRecords {
		// A value that means what one in spec does is shown in that spelling.
		same := convert.Find(c.Desired.ResourceRecords, func(wanted api.ResourceRecord) bool {
			return sameValue(set.Type, aws.ToString(wanted.Value), aws.ToString(record.Value))
		})
		shown := cmp.Or(same, &api.ResourceRecord{Value: record.Value})
		c.Observed.ResourceRecords = append(c.Observed.ResourceRecords, *shown)
	}
	observeRouting(c.Observed, set)
	c.Status.FQDN = new(dnsname.Canonical(aws.ToString(set.Name)))
	if change := c.Status.Change; change != nil {
		c.Status.ID, c.Status.Status, c.Status.SubmittedAt = change.ID, change.Status, change.SubmittedAt
	}
	return nil
}

func observeRouting(observed *api.RecordSetSpec, set *types.ResourceRecordSet) {
	if alias := set.AliasTarget; alias != nil {
		observed.AliasTarget = &api.AliasTarget{
			DNSName: alias.DNSName, EvaluateTargetHealth: &alias.EvaluateTargetHealth, HostedZoneID: alias.HostedZoneId,
		}
	}
	if zone := set.AZAffinity; zone != nil {
		observed.AZAffinity = &api.AZAffinity{LocationID: zone.LocationId, LocationType: new(string(zone.LocationType))}
	}
	if cidr := set.CidrRoutingConfig; cidr != nil {
		observed.CIDRRoutingConfig = &api.CIDRRoutingConfig{
			CollectionID: cidr.CollectionId,
			LocationName: cidr.LocationName,
		}
	}
	if geo := set.GeoLocation; geo != nil {
		observed.GeoLocation = &api.GeoLocation{
			ContinentCode: geo.ContinentCode, CountryCode: geo.CountryCode, SubdivisionCode: geo.SubdivisionCode,
		}
	}
	if near := set.GeoProximityLocation; near != nil {
		observed.GeoProximityLocation = &api.GeoProximityLocation{
			AWSRegion: near.AWSRegion, Bias: near.Bias, LocalZoneGroup: near.LocalZoneGroup,
			Coordinates: convert.Ptr(near.Coordinates, func(at types.Coordinates) api.Coordinates {
				return api.Coordinates{Latitude: at.Latitude, Longitude: at.Longitude}
			}),
		}
	}
}

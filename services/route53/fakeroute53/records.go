package fakeroute53

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/test/harness/fake"
)

var special = regexp.MustCompile(`[^a-z0-9_.\\-]`)

// respell gives a name as Route 53 lists it.
// API reference, CreateHostedZone: a name is taken to end in a dot.
// User guide, "DNS domain name format": it is stored in lower case, and special characters have octal escapes.
// Assumed: that is all but letters, digits, - and _.
func respell(name string) *string {
	name = special.ReplaceAllStringFunc(
		strings.ToLower(name),
		func(char string) string { return fmt.Sprintf(`\%03o`, char[0]) },
	)
	return new(strings.TrimSuffix(name, ".") + ".")
}

// API reference, ListResourceRecordSets: the order is by the name with its labels reversed, and then by type.
func position(set types.ResourceRecordSet) string {
	labels := strings.Split(strings.TrimSuffix(*set.Name, "."), ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".") + ".\x00" + string(set.Type) + "\x00" + aws.ToString(set.SetIdentifier)
}

func byPosition(a, b types.ResourceRecordSet) int { return cmp.Compare(position(a), position(b)) }

// ListResourceRecordSets starts at a name, and goes on past it.
func (f *Fake) ListResourceRecordSets(
	_ context.Context,
	in *sdk.ListResourceRecordSetsInput,
) (*sdk.ListResourceRecordSetsOutput, error) {
	z, err := f.zone(in.HostedZoneId)
	if err != nil {
		return nil, err
	}
	sets, size := slices.SortedFunc(slices.Values(z.sets), byPosition), cmp.Or(aws.ToInt32(in.MaxItems), 300)
	if in.StartRecordName != nil {
		start := types.ResourceRecordSet{
			Name:          respell(*in.StartRecordName),
			Type:          in.StartRecordType,
			SetIdentifier: in.StartRecordIdentifier,
		}
		index, _ := slices.BinarySearchFunc(sets, start, byPosition)
		sets = sets[index:]
	}
	// Assumed: a page that starts at a name may be shorter than MaxItems allows.
	if in.StartRecordName != nil {
		size = min(size, 3)
	}
	out := &sdk.ListResourceRecordSetsOutput{ResourceRecordSets: sets, MaxItems: &size}
	if len(sets) > int(size) {
		next := sets[size]
		out.ResourceRecordSets, out.IsTruncated = sets[:size], true
		out.NextRecordName, out.NextRecordType, out.NextRecordIdentifier = next.Name, next.Type, next.SetIdentifier
	}
	return out, nil
}

// ChangeResourceRecordSets makes all of a batch's changes, or none.
func (f *Fake) ChangeResourceRecordSets(
	_ context.Context,
	in *sdk.ChangeResourceRecordSetsInput,
) (*sdk.ChangeResourceRecordSetsOutput, error) {
	z, err := f.zone(in.HostedZoneId)
	if err != nil {
		return nil, err
	}
	sets := slices.Clone(z.sets)
	for _, change := range in.ChangeBatch.Changes {
		set := asStored(*change.ResourceRecordSet)
		if err := checkRecordSet(z, set); err != nil {
			return nil, err
		}
		index := slices.IndexFunc(sets, func(other types.ResourceRecordSet) bool { return byPosition(set, other) == 0 })
		found := index >= 0
		switch {
		// API reference, ChangeResourceRecordSets: only UPSERT changes a record set that exists.
		case change.Action == types.ChangeActionCreate && found:
			return nil, fake.Errorf(
				"InvalidChangeBatch",
				"Tried to create resource record set %s but it already exists",
				*set.Name,
			)
		// API reference, ChangeResourceRecordSets: a delete must have all the same values.
		case change.Action == types.ChangeActionDelete && (!found || asText(sets[index]) != asText(set)):
			return nil, fake.Errorf(
				"InvalidChangeBatch",
				"Tried to delete resource record set %s but the values provided do not match",
				*set.Name,
			)
		case found:
			sets = slices.Delete(sets, index, index+1)
		}
		if change.Action != types.ChangeActionDelete {
			if err := checkNeighbours(z, sets, set); err != nil {
				return nil, err
			}
			sets = append(sets, set)
		}
	}
	z.sets = sets
	return &sdk.ChangeResourceRecordSetsOutput{ChangeInfo: f.newChange()}, nil
}

func asText(set types.ResourceRecordSet) string {
	text, _ := json.Marshal(set) // It holds only strings and numbers.
	return string(text)
}

// Reported in go-to-k/cdk-real-drift#46: an alias target is listed in lower case.
// Assumed: it is escaped as a name is, and values are listed in another order.
func asStored(set types.ResourceRecordSet) types.ResourceRecordSet {
	if set.Name = respell(*set.Name); set.AliasTarget != nil {
		set.AliasTarget.DNSName = respell(*set.AliasTarget.DNSName)
	}
	slices.SortFunc(set.ResourceRecords, func(a, b types.ResourceRecord) int { return cmp.Compare(*b.Value, *a.Value) })
	return set
}

func checkRecordSet(z *zone, set types.ResourceRecordSet) error {
	alias, routed := set.AliasTarget != nil, set.Weight != nil || set.Failover != "" || set.Region != "" ||
		set.GeoLocation != nil || set.GeoProximityLocation != nil || set.CidrRoutingConfig != nil ||
		set.MultiValueAnswer != nil || set.AZAffinity != nil
	switch {
	// Reported in aws-cloudformation/cfn-lint#1400.
	case !strings.HasSuffix("."+*set.Name, "."+*z.Name):
		return fake.Errorf(
			"InvalidChangeBatch",
			"RRSet with DNS name %s is not permitted in zone %s",
			*set.Name,
			*z.Name,
		)
	// API reference, ChangeResourceRecordSets: an alias omits TTL and ResourceRecords.
	case alias == (set.TTL != nil), alias == (set.ResourceRecords != nil):
		return &types.InvalidInput{
			Message: new("Expected exactly one of [AliasTarget, all of [TTL, and ResourceRecords]]"),
		}
	// Reported in hashicorp/terraform-provider-aws#1668: an identifier needs a routing policy.
	// Assumed: so does a policy an identifier, and the zone of an alias is a bare id.
	case routed != (set.SetIdentifier != nil), alias && strings.Contains(*set.AliasTarget.HostedZoneId, "/"):
		return &types.InvalidInput{
			Message: new("Invalid request: the routing policy or the alias target is not complete"),
		}
	}
	return nil
}

// checkNeighbours refuses a record set for what else the zone has, or lacks.
func checkNeighbours(z *zone, others []types.ResourceRecordSet, set types.ResourceRecordSet) error {
	refuse := func(reason string) error {
		return fake.Errorf("InvalidChangeBatch", "[RRSet with DNS name %s, type %s %s]", *set.Name, set.Type, reason)
	}
	for _, other := range others {
		switch {
		case *other.Name != *set.Name:
		// Reported in aws/aws-sdk-java#1996.
		case set.Type == types.RRTypeCname && other.Type != set.Type:
			return refuse("is not permitted as it conflicts with other records with the same DNS name")
		// Reported in boto/boto3#1475.
		case other.Type == types.RRTypeCname && other.Type != set.Type:
			return refuse("is not permitted because a conflicting RRSet of type CNAME already exists")
		// Reported in kubernetes-sigs/external-dns#4058.
		case other.Type == set.Type && set.SetIdentifier == nil:
			return refuse("cannot be created as other RRSets exist with the same name and type")
		// Reported in hashicorp/terraform-provider-aws#1668.
		case other.Type == set.Type && set.Region != "" && other.Region == set.Region:
			return refuse("cannot be created because a latency RRSet with the same name, type and region already exists")
		// Reported in kubernetes-sigs/external-dns#1411.
		case other.Type == set.Type && set.Weight != nil && other.Weight == nil:
			return refuse("cannot be created as a non-weighted set exists with the same name and type")
		}
	}
	// Reported in barnybug/cli53#227.
	if alias := set.AliasTarget; alias != nil && "/hostedzone/"+*alias.HostedZoneId == *z.Id &&
		!slices.ContainsFunc(others, func(other types.ResourceRecordSet) bool {
			return *other.Name == *alias.DNSName && other.Type == set.Type
		}) {
		return fake.Errorf("InvalidChangeBatch",
			"Tried to create an alias that targets %s, but that target was not found", *alias.DNSName)
	}
	return nil
}

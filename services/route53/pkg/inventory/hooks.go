package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
)

// listEveryRecordSet is a hook because the list's pages go by three tokens.
func listEveryRecordSet(ctx context.Context, c *call) (found []parts.Listed, _ error) {
	zones, err := convert.All(ctx, sdk.NewListHostedZonesPaginator(c.Client, &sdk.ListHostedZonesInput{}),
		func(page *sdk.ListHostedZonesOutput) []types.HostedZone { return page.HostedZones })
	if err != nil {
		return nil, err
	}
	for _, zone := range zones {
		input := &sdk.ListResourceRecordSetsInput{HostedZoneId: zone.Id}
		sets, err := convert.All(ctx, sdk.NewListResourceRecordSetsPaginator(c.Client, input),
			func(page *sdk.ListResourceRecordSetsOutput) []types.ResourceRecordSet { return page.ResourceRecordSets })
		if err != nil && !parts.HasCode(err, "NoSuchHostedZone") {
			return nil, err
		}
		for _, set := range sets {
			found = append(found, judge(zone, set))
		}
	}
	return found, nil
}

func judge(zone types.HostedZone, set types.ResourceRecordSet) parts.Listed {
	manager := convert.Value(convert.Value(zone.LinkedService).ServicePrincipal)
	listed := parts.Listed{ManagedBy: manager, Fields: map[parts.Path]string{
		"spec.hostedZoneID": convert.Value(zone.Id), "spec.name": dnsname.Canonical(convert.Value(set.Name)) + ".",
		"spec.recordType": string(set.Type), "spec.setIdentifier": convert.Value(set.SetIdentifier),
	}}
	// These two come and go with the zone.
	listed.Ignored = (set.Type == types.RRTypeSoa || set.Type == types.RRTypeNs) &&
		dnsname.Same(convert.Value(set.Name), convert.Value(zone.Name))
	if set.TrafficPolicyInstanceId != nil {
		listed.Unfit = "it belongs to a traffic policy"
	}
	return listed
}

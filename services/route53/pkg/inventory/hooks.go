package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
)

func manager(linked *types.LinkedService) string {
	return convert.Value(convert.Value(linked).ServicePrincipal)
}

func judgeZone(_ context.Context, _ *call, zone types.HostedZone, listed *parts.Listed) {
	listed.ManagedBy = manager(zone.LinkedService)
}

func judgeHealthCheck(_ context.Context, _ *call, check types.HealthCheck, listed *parts.Listed) {
	listed.ManagedBy = manager(check.LinkedService)
}

// listEveryRecordSet is a hook because the list's pages go by three tokens.
func listEveryRecordSet(ctx context.Context, c *call) (found []parts.Listed, _ error) {
	zones, err := convert.All(ctx, sdk.NewListHostedZonesPaginator(c.Client, &sdk.ListHostedZonesInput{}),
		func(page *sdk.ListHostedZonesOutput) []types.HostedZone { return page.HostedZones })
	if err != nil {
		return nil, err
	}
	for _, zone := range zones {
		pages := sdk.NewListResourceRecordSetsPaginator(
			c.Client,
			&sdk.ListResourceRecordSetsInput{HostedZoneId: zone.Id},
		)
		listed, err := convert.All(ctx, pages, func(page *sdk.ListResourceRecordSetsOutput) []parts.Listed {
			return convert.Slice(
				page.ResourceRecordSets,
				func(set types.ResourceRecordSet) parts.Listed { return judge(zone, set) },
			)
		})
		if err != nil && !parts.HasCode(err, "NoSuchHostedZone") {
			return nil, err
		}
		found = append(found, listed...)
	}
	return found, nil
}

func judge(zone types.HostedZone, set types.ResourceRecordSet) parts.Listed {
	listed := parts.Listed{ManagedBy: manager(zone.LinkedService), Fields: map[parts.Path]string{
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

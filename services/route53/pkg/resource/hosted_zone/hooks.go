package hostedzone

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
	"github.com/ackord/ackord/services/route53/internal/owned"
)

const idPrefix = "/hostedzone/"

func sameName(desired, observed string) bool { return dnsname.Same(desired, observed) }

func tenAtATime(ctx context.Context, c *call, next op) error {
	return owned.TenTagsAtATime(ctx, c, next)
}

func prepareCreate(c *call, input *sdk.CreateHostedZoneInput) error {
	input.CallerReference = owned.CallerReference(c.Request)
	if first := cmp.Or(c.Spec.VPC, convert.Head(c.Spec.VPCs)); first != nil {
		if private := convert.Value(c.Spec.HostedZoneConfig).PrivateZone; private != nil && !*private {
			return parts.Invalidf("a zone with a VPC is private; remove hostedZoneConfig.privateZone, or the VPC")
		}
		input.VPC = located(c, vpcToSDK(*first))
		convert.Ensure(&input.HostedZoneConfig).PrivateZone = true
	}
	if config := input.HostedZoneConfig; config != nil {
		config.Comment = new(aws.ToString(config.Comment)) // An empty one is none.
	}
	return nil
}

func findByOwner(ctx context.Context, c *call) error {
	zones, err := convert.All(ctx, sdk.NewListHostedZonesPaginator(c.Client, &sdk.ListHostedZonesInput{}),
		func(page *sdk.ListHostedZonesOutput) []types.HostedZone { return page.HostedZones })
	if err != nil {
		return err
	}
	references := map[string]string{}
	for _, zone := range zones {
		// Asking for the tags of every zone would use up the rate limit.
		reference, name := aws.ToString(zone.CallerReference), c.Desired.Name
		if name == nil || sameName(*name, aws.ToString(zone.Name)) || owned.CreatedFor(c.Request, reference) {
			references[strings.TrimPrefix(aws.ToString(zone.Id), idPrefix)] = reference
		}
	}
	id, err := owned.Find(ctx, c.Client, c.Request, types.TagResourceTypeHostedzone, references)
	if err == nil {
		c.Status.ID = new(idPrefix + *id)
	}
	return err
}

func completeRead(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	c.Status.ZoneID = convert.TrimPrefix(c.Status.ID, idPrefix)
	c.ARN = "arn:" + c.Partition + ":route53:::hostedzone/" + aws.ToString(c.Status.ZoneID)
	if id := aws.ToString(convert.Value(c.Status.DelegationSet).ID); id != "" {
		c.Observed.DelegationSetID = &id
	}
	observeVPC(c)
	return nil
}

// emptyIfForced deletes the records of a zone that AWS has refused to delete for them.
func emptyIfForced(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if !c.ForceDelete || !parts.HasCode(refusal, "HostedZoneNotEmpty") {
		return refusal
	}
	sets, err := convert.All(ctx,
		sdk.NewListResourceRecordSetsPaginator(c.Client, &sdk.ListResourceRecordSetsInput{HostedZoneId: c.Status.ID}),
		func(page *sdk.ListResourceRecordSetsOutput) []types.ResourceRecordSet { return page.ResourceRecordSets })
	if err != nil {
		return err
	}
	// One at a time, a record always fits the limits on a request.
	for _, set := range sets {
		atApex := sameName(aws.ToString(set.Name), aws.ToString(c.Observed.Name))
		if atApex && (set.Type == types.RRTypeSoa || set.Type == types.RRTypeNs) {
			continue
		}
		batch := &types.ChangeBatch{
			Changes: []types.Change{{Action: types.ChangeActionDelete, ResourceRecordSet: &set}},
		}
		input := &sdk.ChangeResourceRecordSetsInput{HostedZoneId: c.Status.ID, ChangeBatch: batch}
		if _, err := c.Client.ChangeResourceRecordSets(ctx, input); err != nil {
			return err
		}
	}
	return next(ctx, c)
}

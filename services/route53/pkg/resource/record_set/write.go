package recordset

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func withFullName(ctx context.Context, c *call, next op) error {
	name, err := fullName(ctx, c)
	if err != nil {
		return err
	}
	c.Spec.Name, c.Status.FQDN = &name, &name
	return next(ctx, c)
}

// completeChange takes out what Route 53 would refuse. An update has AWS's values for the fields that spec leaves out,
// and those may be of an alias where spec has values, or the reverse.
func completeChange(c *call, input *sdk.ChangeResourceRecordSetsInput) error {
	set, wantsValues := input.ChangeBatch.Changes[0].ResourceRecordSet, len(c.Desired.ResourceRecords) > 0
	switch {
	case c.Desired.AliasTarget != nil && (wantsValues || c.Desired.TTL != nil):
		return parts.Invalidf("a record with an aliasTarget has no resourceRecords and no ttl")
	case wantsValues:
		set.AliasTarget = nil
	case set.AliasTarget != nil:
		set.ResourceRecords, set.TTL = nil, nil
		set.AliasTarget.HostedZoneId = convert.TrimPrefix(set.AliasTarget.HostedZoneId, "/hostedzone/")
	}
	set.SetIdentifier = convert.NonZero(aws.ToString(set.SetIdentifier))
	set.HealthCheckId = convert.NonZero(aws.ToString(set.HealthCheckId))
	set.MultiValueAnswer = convert.NonZero(aws.ToBool(set.MultiValueAnswer))
	return nil
}

// deleteAsItIs sends the record set as a read shows it, since Route 53 refuses a delete that differs in any value.
func deleteAsItIs(ctx context.Context, c *call) error {
	set, err := lookUp(ctx, c)
	if err != nil {
		return err
	}
	if len(set.ResourceRecords) == 0 {
		set.ResourceRecords = nil // An alias may be listed with an empty list, which a change must not have.
	}
	_, err = c.Client.ChangeResourceRecordSets(ctx, &sdk.ChangeResourceRecordSetsInput{
		HostedZoneId: c.Spec.HostedZoneID,
		ChangeBatch: &types.ChangeBatch{
			Changes: []types.Change{{Action: types.ChangeActionDelete, ResourceRecordSet: set}},
		},
	})
	return err
}

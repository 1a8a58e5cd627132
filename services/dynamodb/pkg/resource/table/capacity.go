package table

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

// dropZeroCapacity drops the zeros that AWS reports for on-demand tables and their indexes.
func dropZeroCapacity(capacity **api.ProvisionedThroughput) {
	if c := convert.Value(*capacity); aws.ToInt64(c.ReadCapacityUnits) == 0 && aws.ToInt64(c.WriteCapacityUnits) == 0 {
		*capacity = nil
	}
}

// prepareBilling adds the capacity that a switch to PROVISIONED needs, of the table and of every index.
// It draws on the whole spec, since capacity whose drift is ignored is not among the changes.
func prepareBilling(c *call, input *sdk.UpdateTableInput) error {
	if input.BillingMode != types.BillingModeProvisioned {
		return nil
	}
	if c.Desired.ProvisionedThroughput == nil {
		return parts.Invalidf("the billing mode PROVISIONED needs spec.provisionedThroughput")
	}
	input.ProvisionedThroughput = convert.Ptr(c.Desired.ProvisionedThroughput, provisionedThroughputToSDK)
	for _, index := range c.Observed.GlobalSecondaryIndexes {
		capacity := named(c.Desired.GlobalSecondaryIndexes, index.IndexName, indexName).ProvisionedThroughput
		if capacity == nil {
			return parts.Invalidf("the billing mode PROVISIONED needs provisionedThroughput for the index %s; "+
				"set it in spec.globalSecondaryIndexes, or remove the index first", aws.ToString(index.IndexName))
		}
		input.GlobalSecondaryIndexUpdates = append(input.GlobalSecondaryIndexUpdates, types.GlobalSecondaryIndexUpdate{
			Update: &types.UpdateGlobalSecondaryIndexAction{IndexName: index.IndexName, ProvisionedThroughput: new(provisionedThroughputToSDK(*capacity))},
		})
	}
	return nil
}

func prepareWarmThroughput(c *call, input *sdk.UpdateTableInput) error {
	input.WarmThroughput = convert.Ptr(raised(c.Spec.WarmThroughput, c.Observed.WarmThroughput), warmThroughputToSDK)
	return nil
}

// raised returns the units that must go up; nil if none must.
func raised(want, have *api.WarmThroughput) *api.WarmThroughput {
	return convert.NonZero(api.WarmThroughput{
		ReadUnitsPerSecond:  above(convert.Value(want).ReadUnitsPerSecond, convert.Value(have).ReadUnitsPerSecond),
		WriteUnitsPerSecond: above(convert.Value(want).WriteUnitsPerSecond, convert.Value(have).WriteUnitsPerSecond),
	})
}

func above(want, have *int64) *int64 {
	if have != nil && aws.ToInt64(want) <= *have {
		return nil
	}
	return want
}

// changedMaximum is changed for an on-demand maximum, where -1 stands for none.
func changedMaximum(want, have *int64) *int64 {
	none := new(int64(-1))
	return changed(cmp.Or(want, none), cmp.Or(have, none))
}

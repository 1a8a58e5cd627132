package table

import (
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

// observeWarmThroughput counts more than spec asks for as enough: AWS raises it with use, and cannot lower it.
func observeWarmThroughput(want, have *api.TableSpec) {
	limit := func(want, have *api.WarmThroughput) {
		if want != nil && have != nil {
			have.ReadUnitsPerSecond = atMost(have.ReadUnitsPerSecond, want.ReadUnitsPerSecond)
			have.WriteUnitsPerSecond = atMost(have.WriteUnitsPerSecond, want.WriteUnitsPerSecond)
		}
	}
	limit(want.WarmThroughput, have.WarmThroughput)
	for _, index := range have.GlobalSecondaryIndexes {
		limit(named(want.GlobalSecondaryIndexes, index.IndexName, indexName).WarmThroughput, index.WarmThroughput)
	}
}

func atMost(value, limit *int64) *int64 {
	if value != nil && limit != nil && *value > *limit {
		return limit
	}
	return value
}

func prepareWarmThroughput(c *call, input *sdk.UpdateTableInput) error {
	input.WarmThroughput = convert.Ptr(raised(c.Spec.WarmThroughput, c.Observed.WarmThroughput), warmThroughputToSDK)
	return nil
}

// raised returns the units that must go up; nil if none must.
func raised(want, have *api.WarmThroughput) *api.WarmThroughput {
	return convert.NonZero(api.WarmThroughput{
		ReadUnitsPerSecond:  changed(convert.Value(want).ReadUnitsPerSecond, convert.Value(have).ReadUnitsPerSecond),
		WriteUnitsPerSecond: changed(convert.Value(want).WriteUnitsPerSecond, convert.Value(have).WriteUnitsPerSecond),
	})
}

// changedMaximum is changed for an on-demand maximum, where -1 stands for none.
func changedMaximum(want, have *int64) *int64 {
	orNone := func(maximum *int64) *int64 {
		if maximum == nil {
			return new(int64(-1))
		}
		return maximum
	}
	return changed(orNone(want), orNone(have))
}

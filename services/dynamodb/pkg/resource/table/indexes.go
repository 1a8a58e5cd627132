package table

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

func indexName(index api.GlobalSecondaryIndex) *string { return index.IndexName }

// definitionsUsedBy keeps the definitions that the keys in specs use. AWS refuses any other.
func definitionsUsedBy(definitions []api.AttributeDefinition, specs ...*api.TableSpec) []types.AttributeDefinition {
	var keys []api.KeySchemaElement
	used := map[string]bool{}
	for _, spec := range specs {
		keys = append(keys, spec.KeySchema...)
		for _, index := range spec.LocalSecondaryIndexes {
			keys = append(keys, index.KeySchema...)
		}
		for _, index := range spec.GlobalSecondaryIndexes {
			keys = append(keys, index.KeySchema...)
		}
		for _, index := range spec.VectorIndexes {
			for _, element := range index.SearchSchema {
				used[aws.ToString(element.AttributeName)] = true
			}
		}
	}
	for _, key := range keys {
		used[aws.ToString(key.AttributeName)] = true
	}
	isUsed := func(definition api.AttributeDefinition) bool { return used[aws.ToString(definition.AttributeName)] }
	return convert.Slice(convert.Where(definitions, isUsed), attributeDefinitionToSDK)
}

// normalizeProjection drops an empty list, which AWS refuses.
func normalizeProjection(projection *api.Projection) {
	if projection != nil && len(projection.NonKeyAttributes) == 0 {
		projection.NonKeyAttributes = nil
	}
}

// normalizeKeys puts the partition key before the sort key, as AWS requires. Within each, the order counts.
func normalizeKeys(keys []api.KeySchemaElement) {
	slices.SortStableFunc(keys, func(a, b api.KeySchemaElement) int {
		return cmp.Compare(aws.ToString(a.KeyType), aws.ToString(b.KeyType))
	})
}

func prepareNewIndex(c *call, input *sdk.UpdateTableInput) error {
	index := input.GlobalSecondaryIndexUpdates[0].Create
	index.OnDemandThroughput = firstMaximum(index.OnDemandThroughput)
	index.WarmThroughput = firstWarmth(index.WarmThroughput, index.ProvisionedThroughput)
	return defineNewAttributes(c, input)
}

// markFull tells the quota of indexes from the other limits that have its code.
func markFull(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasMessage(err, "LimitExceededException", "exceeds per-table limit") {
		return parts.Full(err)
	}
	return err
}

func defineNewAttributes(c *call, input *sdk.UpdateTableInput) error {
	input.AttributeDefinitions = definitionsUsedBy(c.Desired.AttributeDefinitions, c.Observed, c.Spec)
	return retyped(c)
}

// retyped returns an error if spec gives another type to an attribute that a key uses.
func retyped(c *call) error {
	for _, have := range c.Observed.AttributeDefinitions {
		want := named(c.Desired.AttributeDefinitions, have.AttributeName, func(d api.AttributeDefinition) *string { return d.AttributeName })
		if changed(want.AttributeType, have.AttributeType) != nil {
			return parts.Invalidf("the attribute %s has the type %s, which AWS cannot change while a key uses it; "+
				"set it back, and remove the indexes that use it first", aws.ToString(have.AttributeName), aws.ToString(have.AttributeType))
		}
	}
	return nil
}

func refuseRetyping(_ context.Context, c *call) error { return retyped(c) }

// changeIndex sends the throughput that differs. All else in an index is fixed.
func changeIndex(ctx context.Context, c *call, next op) error {
	want := &c.Spec.GlobalSecondaryIndexes[0]
	have := named(c.Observed.GlobalSecondaryIndexes, want.IndexName, indexName)
	if want.KeySchema != nil && changed(&want.KeySchema, &have.KeySchema) != nil || changed(sorted(want.Projection), sorted(have.Projection)) != nil {
		return needsRebuild("the keys or the projection", want.IndexName)
	}
	wantMost, haveMost := convert.Value(want.OnDemandThroughput), convert.Value(have.OnDemandThroughput)
	want.OnDemandThroughput = convert.NonZero(api.OnDemandThroughput{
		MaxReadRequestUnits:  changedMaximum(wantMost.MaxReadRequestUnits, haveMost.MaxReadRequestUnits),
		MaxWriteRequestUnits: changedMaximum(wantMost.MaxWriteRequestUnits, haveMost.MaxWriteRequestUnits),
	})
	if units, had := want.ProvisionedThroughput, have.ProvisionedThroughput; units != nil && had != nil {
		// AWS wants both.
		units.ReadCapacityUnits = cmp.Or(units.ReadCapacityUnits, had.ReadCapacityUnits)
		units.WriteCapacityUnits = cmp.Or(units.WriteCapacityUnits, had.WriteCapacityUnits)
	}
	want.ProvisionedThroughput = changed(want.ProvisionedThroughput, have.ProvisionedThroughput)
	want.WarmThroughput = raised(want.WarmThroughput, have.WarmThroughput)
	if want.OnDemandThroughput == nil && want.ProvisionedThroughput == nil && want.WarmThroughput == nil {
		return nil
	}
	return next(ctx, c)
}

func sorted(projection *api.Projection) *api.Projection {
	return convert.Ptr(projection, func(p api.Projection) api.Projection {
		p.NonKeyAttributes = slices.Compact(slices.Sorted(slices.Values(p.NonKeyAttributes)))
		return p
	})
}

func refuseVectorIndexChange(_ context.Context, c *call) error {
	return needsRebuild("any setting", c.Spec.VectorIndexes[0].IndexName)
}

// needsRebuild leaves a rebuild to the user, since queries fail for as long as it takes.
func needsRebuild(what string, index *string) error {
	return parts.Invalidf("AWS cannot change %s of the index %s; add the new index under another name, "+
		"or remove this one from spec, wait until it has gone and add it again", what, aws.ToString(index))
}

package table

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

// normalize drops what AWS neither takes nor reports, such as zero capacity.
func normalize(spec *api.TableSpec) {
	normalizeKeys(spec.KeySchema)
	normalizeThroughput(spec, &spec.ProvisionedThroughput, &spec.OnDemandThroughput)
	for i := range spec.GlobalSecondaryIndexes {
		index := &spec.GlobalSecondaryIndexes[i]
		normalizeThroughput(spec, &index.ProvisionedThroughput, &index.OnDemandThroughput)
		normalizeKeys(index.KeySchema)
		normalizeProjection(index.Projection)
	}
	for _, index := range spec.LocalSecondaryIndexes {
		normalizeKeys(index.KeySchema)
		normalizeProjection(index.Projection)
	}
	if encryption := spec.SSESpecification; encryption != nil {
		encryption.SSEType = convert.NonZero(aws.ToString(encryption.SSEType))
	}
	normalizeReplicas(spec)
	normalizeInsights(spec)
}

func prepareCreate(c *call, input *sdk.CreateTableInput) error {
	input.AttributeDefinitions = definitionsUsedBy(c.Desired.AttributeDefinitions, c.Spec)
	nameKey(input.SSESpecification)
	if !aws.ToBool(convert.Value(input.StreamSpecification).StreamEnabled) {
		input.StreamSpecification = nil
	}
	input.OnDemandThroughput = firstMaximum(input.OnDemandThroughput)
	input.WarmThroughput = firstWarmth(input.WarmThroughput, input.ProvisionedThroughput)
	for i := range input.GlobalSecondaryIndexes {
		index := &input.GlobalSecondaryIndexes[i]
		index.OnDemandThroughput = firstMaximum(index.OnDemandThroughput)
		index.WarmThroughput = firstWarmth(index.WarmThroughput, index.ProvisionedThroughput)
	}
	return nil
}

func observeTable(c *call, table *types.TableDescription) error {
	have := c.Observed
	have.BillingMode = cmp.Or(have.BillingMode, new(string(types.BillingModeProvisioned)))
	have.TableClass = cmp.Or(have.TableClass, new(string(types.TableClassStandard)))
	observeReplicas(c, table.Replicas)
	if retyped(c) == nil && c.Desired.AttributeDefinitions != nil {
		// AWS holds just the definitions that keys use, so only another type is a difference.
		have.AttributeDefinitions = c.Desired.AttributeDefinitions
	}
	return nil
}

// changed returns want, or nil if AWS has it already. UpdateTable refuses a change that changes nothing.
func changed[T any](want, have *T) *T {
	if equality.Semantic.DeepEqual(want, have) {
		return nil
	}
	return want
}

// named returns the item that has a name, or the zero item.
func named[T any](items []T, name *string, nameOf func(T) *string) (item T) {
	if i := slices.IndexFunc(items, func(item T) bool { return aws.ToString(nameOf(item)) == aws.ToString(name) }); i >= 0 {
		return items[i]
	}
	return item
}

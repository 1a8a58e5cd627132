package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

// normalize drops what AWS neither takes nor reports: zero capacity, and the details of a setting that is off.
func normalize(spec *api.TableSpec) {
	dropZeroCapacity(&spec.ProvisionedThroughput)
	for i := range spec.GlobalSecondaryIndexes {
		dropZeroCapacity(&spec.GlobalSecondaryIndexes[i].ProvisionedThroughput)
	}
	if s := spec.StreamSpecification; s != nil {
		settle(&s.StreamEnabled, &s.StreamViewType)
	}
	if s := spec.SSESpecification; s != nil {
		settle(&s.Enabled, &s.KMSMasterKeyID)
		settle(&s.Enabled, &s.SSEType)
	}
	if s := spec.TimeToLive; s != nil {
		settle(&s.Enabled, &s.AttributeName)
	}
	if s := spec.ContinuousBackups; s != nil {
		settle(&s.PointInTimeRecoveryEnabled, &s.RecoveryPeriodInDays)
	}
	normalizeInsights(spec)
}

// settle makes a switch and its detail agree: a detail alone means on, and off has no detail.
func settle[T any](enabled **bool, detail **T) {
	if *enabled == nil && *detail != nil {
		*enabled = new(true)
	}
	if !aws.ToBool(*enabled) {
		*detail = nil
	}
}

func prepareCreate(c *call, input *sdk.CreateTableInput) error {
	input.AttributeDefinitions = definitionsUsedBy(c.Desired.AttributeDefinitions, c.Spec)
	// AWS refuses an empty list or policy, which in spec means none.
	input.GlobalSecondaryIndexes = nilIfEmpty(input.GlobalSecondaryIndexes)
	input.LocalSecondaryIndexes = nilIfEmpty(input.LocalSecondaryIndexes)
	input.VectorIndexes = nilIfEmpty(input.VectorIndexes)
	input.ResourcePolicy = convert.NonZero(aws.ToString(input.ResourcePolicy))
	return nil
}

func observeTable(c *call, table *types.TableDescription) error {
	have := c.Observed
	if have.BillingMode == nil {
		have.BillingMode = new(string(types.BillingModeProvisioned))
	}
	if have.TableClass == nil {
		have.TableClass = new(string(types.TableClassStandard))
	}
	observeEncryption(have, table.SSEDescription)
	observeWarmThroughput(c.Desired, have)
	observeReplicas(c, table.Replicas)
	if retyped(c) == nil && c.Desired.AttributeDefinitions != nil {
		// AWS holds just the definitions that keys use, so only another type is a difference.
		have.AttributeDefinitions = c.Desired.AttributeDefinitions
	}
	c.Busy = strings.Join(changesUnderWay(table), "; ")
	return nil
}

// changesUnderWay lists the work that goes on while the table itself is ACTIVE.
func changesUnderWay(table *types.TableDescription) []string {
	if table.TableStatus != types.TableStatusActive {
		return nil
	}
	var changes []string
	note := func(what, state string) {
		if slices.Contains([]string{"CREATING", "UPDATING", "DELETING", "ENABLING", "DISABLING"}, state) {
			changes = append(changes, fmt.Sprintf("%s is %s", what, state))
		}
	}
	note("the encryption", string(convert.Value(table.SSEDescription).Status))
	note("the warm throughput", string(convert.Value(table.WarmThroughput).Status))
	for _, index := range table.GlobalSecondaryIndexes {
		note("the index "+aws.ToString(index.IndexName), string(index.IndexStatus))
		note("the warm throughput of "+aws.ToString(index.IndexName), string(convert.Value(index.WarmThroughput).Status))
	}
	for _, index := range table.VectorIndexes {
		note("the index "+aws.ToString(index.IndexName), string(index.IndexStatus))
	}
	for _, replica := range table.Replicas {
		note("the replica in "+aws.ToString(replica.RegionName), string(replica.ReplicaStatus))
	}
	return changes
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

func nilIfEmpty[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return items
}

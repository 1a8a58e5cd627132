package fakedynamodb

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

type table struct {
	// fixed holds the members of the description that are stored as they are shown.
	fixed      types.TableDescription
	work       work
	throughput throughput
	types      map[string]types.ScalarAttributeType
	indexes    []*index
	vectors    []*vectorIndex
	replicas   []*replica
	autoscaled bool
	archived   bool
	encryption encryption
	settings
	items map[string]item
}

func (t *table) isOnDemand() bool {
	return t.fixed.BillingModeSummary != nil && t.fixed.BillingModeSummary.BillingMode == types.BillingModePayPerRequest
}

// table takes a name or an ARN, and forgets what has gone by now.
func (f *Fake) table(id *string) (*table, error) {
	name := strings.TrimPrefix(*id, f.ARN("dynamodb", "table/"))
	t := f.tables[name]
	if t == nil || f.isGone(t.work) {
		// Recorded by LocalStack, test_table_crud: the error.
		return nil, &types.ResourceNotFoundException{
			Message: new("Requested resource not found: Table: " + name + " not found"),
		}
	}
	t.indexes = slices.DeleteFunc(t.indexes, func(i *index) bool { return f.isGone(i.work) })
	t.vectors = slices.DeleteFunc(t.vectors, func(v *vectorIndex) bool { return f.isGone(v.work) })
	t.replicas = slices.DeleteFunc(t.replicas, func(r *replica) bool { return f.isGone(r.work) })
	return t, nil
}

func (f *Fake) newTable(name *string, takes time.Duration) (*table, error) {
	// Recorded by LocalStack, test_create_duplicate_table: the error.
	if t, _ := f.table(name); t != nil {
		return nil, &types.ResourceInUseException{Message: new("Table already exists: " + *name)}
	}
	t := &table{work: f.begin("CREATING", takes), items: map[string]item{}}
	t.backupsFrom = f.In(takes + 3*quickWork) // Longer than the time between two polls.
	t.fixed = types.TableDescription{
		TableName: name, TableArn: new(f.ARN("dynamodb", "table/"+*name)), TableId: new(rand.Text()),
		CreationDateTime: new(f.Now()), DeletionProtectionEnabled: new(false),
		ItemCount: new(int64(0)), TableSizeBytes: new(int64(0)),
	}
	return t, nil
}

// CreateTable is the SDK's operation.
func (f *Fake) CreateTable(ctx context.Context, in *dynamodb.CreateTableInput) (*dynamodb.CreateTableOutput, error) {
	t, err := f.newTable(in.TableName, quickWork)
	if err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_table_crud: a provisioned table shows no billing mode, nor a class unless it is set.
	if in.BillingMode == types.BillingModePayPerRequest {
		t.fixed.BillingModeSummary = &types.BillingModeSummary{BillingMode: in.BillingMode}
	}
	if in.TableClass != "" {
		t.fixed.TableClassSummary = &types.TableClassSummary{TableClass: in.TableClass}
	}
	t.fixed.KeySchema, t.fixed.GlobalTableSettingsReplicationMode = in.KeySchema, in.GlobalTableSettingsReplicationMode
	t.fixed.DeletionProtectionEnabled = new(aws.ToBool(in.DeletionProtectionEnabled))
	if t.throughput, err = t.newThroughput(in.ProvisionedThroughput, in.OnDemandThroughput, in.WarmThroughput); err != nil {
		return nil, err
	}
	if err := t.addFirstIndexes(in); err != nil {
		return nil, err
	}
	if stream := in.StreamSpecification; stream != nil && (*stream.StreamEnabled || stream.StreamViewType != "") {
		if err := f.setStream(t, stream); err != nil {
			return nil, err
		}
	}
	if t.encryption.key, err = f.keyOf(ctx, in.SSESpecification); err != nil {
		return nil, err
	}
	if in.ResourcePolicy != nil {
		if err := f.setPolicy(t, *in.ResourcePolicy); err != nil {
			return nil, err
		}
	}
	f.retag(t, in.Tags, nil)
	f.tables[*in.TableName] = t
	return &dynamodb.CreateTableOutput{TableDescription: f.describe(t)}, nil
}

func (f *Fake) describe(t *table) *types.TableDescription {
	d := t.fixed
	d.TableStatus, d.SSEDescription = types.TableStatus(f.state(t.work)), f.describeEncryption(t)
	if t.archived && d.TableStatus == types.TableStatusActive {
		d.TableStatus = types.TableStatusArchived
	}
	d.ProvisionedThroughput, d.OnDemandThroughput = t.throughput.describeCapacity(), t.throughput.describeMaximum()
	d.WarmThroughput = &types.TableWarmThroughputDescription{
		ReadUnitsPerSecond: &t.throughput.warm.reads, WriteUnitsPerSecond: &t.throughput.warm.writes,
		Status: types.TableStatus(f.state(t.throughput.warming)),
	}
	// Reported in go-to-k/cdkd#1760: the definitions do not come in the order in which they were sent.
	for _, name := range slices.Backward(t.usedAttributes()) {
		d.AttributeDefinitions = append(d.AttributeDefinitions,
			types.AttributeDefinition{AttributeName: &name, AttributeType: t.types[name]})
	}
	f.describeIndexes(t, &d)
	f.describeReplicas(t, &d)
	return &d
}

// DescribeTable is the SDK's operation.
func (f *Fake) DescribeTable(
	_ context.Context, in *dynamodb.DescribeTableInput,
) (*dynamodb.DescribeTableOutput, error) {
	t, err := f.table(in.TableName)
	if err != nil {
		return nil, err
	}
	return &dynamodb.DescribeTableOutput{Table: f.describe(t)}, nil
}

// ListTables is the SDK's operation.
func (f *Fake) ListTables(context.Context, *dynamodb.ListTablesInput) (*dynamodb.ListTablesOutput, error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(f.tables)), func(name string) bool {
		return f.isGone(f.tables[name].work)
	})
	return &dynamodb.ListTablesOutput{TableNames: names}, nil
}

// API reference, UpdateTable and DeleteTable: neither is taken while the table is being created or updated.
func (f *Fake) refuseIfBusy(t *table) error {
	if state := f.state(t.work); state != "ACTIVE" {
		return &types.ResourceInUseException{Message: new("Attempt to change a resource which is " + state)}
	}
	return nil
}

// UpdateTable is the SDK's operation.
func (f *Fake) UpdateTable(ctx context.Context, in *dynamodb.UpdateTableInput) (*dynamodb.UpdateTableOutput, error) {
	t, err := f.table(in.TableName)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateTable: several sorts of change cannot go in one call.
	// Assumed: no two can, which is stricter than AWS.
	capacity := in.BillingMode != "" || in.ProvisionedThroughput != nil
	sorts := slices.DeleteFunc([]bool{
		capacity, in.GlobalSecondaryIndexUpdates != nil && in.BillingMode == "", in.VectorIndexUpdates != nil,
		in.ReplicaUpdates != nil, in.OnDemandThroughput != nil, in.WarmThroughput != nil, in.StreamSpecification != nil,
		in.SSESpecification != nil, in.TableClass != "", in.DeletionProtectionEnabled != nil,
		in.DisassociationProtectionEnabled != nil, in.GlobalTableSettingsReplicationMode != "",
	}, func(asked bool) bool { return !asked })
	if len(sorts) != 1 {
		return nil, invalid("The request must make one sort of change, and makes %d", len(sorts))
	}
	if err := f.refuseIfBusy(t); err != nil {
		return nil, err
	}
	if err := f.change(ctx, t, in); err != nil {
		return nil, err
	}
	if in.DeletionProtectionEnabled == nil {
		t.work = f.begin("UPDATING", quickWork)
	}
	return &dynamodb.UpdateTableOutput{TableDescription: f.describe(t)}, nil
}

func (f *Fake) change(ctx context.Context, t *table, in *dynamodb.UpdateTableInput) error {
	switch {
	case in.BillingMode != "" && t.isOnDemand() != (in.BillingMode == types.BillingModePayPerRequest):
		return t.switchBilling(in)
	case in.BillingMode != "", in.ProvisionedThroughput != nil, in.OnDemandThroughput != nil, in.WarmThroughput != nil:
		return f.changeThroughput(t, &t.throughput, in.ProvisionedThroughput, in.OnDemandThroughput, in.WarmThroughput)
	case in.GlobalSecondaryIndexUpdates != nil:
		return f.changeIndexes(t, in)
	case in.VectorIndexUpdates != nil:
		return f.changeVectorIndexes(t, in)
	case in.ReplicaUpdates != nil:
		return f.changeReplicas(ctx, t, in.ReplicaUpdates)
	case in.StreamSpecification != nil:
		return f.setStream(t, in.StreamSpecification)
	case in.SSESpecification != nil:
		return f.changeEncryption(ctx, t, in.SSESpecification)
	case in.TableClass != "":
		t.fixed.TableClassSummary = &types.TableClassSummary{TableClass: in.TableClass}
	}
	d := &t.fixed
	d.DeletionProtectionEnabled = cmp.Or(in.DeletionProtectionEnabled, d.DeletionProtectionEnabled)
	d.DisassociationProtectionEnabled = cmp.Or(in.DisassociationProtectionEnabled, d.DisassociationProtectionEnabled)
	d.GlobalTableSettingsReplicationMode = cmp.Or(in.GlobalTableSettingsReplicationMode,
		d.GlobalTableSettingsReplicationMode)
	return nil
}

func (f *Fake) setStream(t *table, stream *types.StreamSpecification) error {
	switch enable := *stream.StreamEnabled; {
	case enable == (t.fixed.StreamSpecification != nil):
		// API reference, UpdateTable: a stream can be neither enabled nor disabled twice.
		return invalid("The table's stream is in that state already")
	case enable != (stream.StreamViewType != ""):
		// Assumed: a view type is needed with a stream, and refused without one.
		return invalid("StreamViewType goes with an enabled stream, and no other")
	case enable:
		label := f.Now().UTC().Format("2006-01-02T15:04:05.000")
		t.fixed.StreamSpecification, t.fixed.LatestStreamLabel = stream, &label
		t.fixed.LatestStreamArn = new(*t.fixed.TableArn + "/stream/" + label)
	case len(t.replicas) > 0:
		// Reported in hashicorp/terraform-provider-aws#43625: a table with replicas keeps its stream.
		return invalid("The stream of a table with replicas cannot be disabled")
	default:
		// Recorded by LocalStack, test_transact_write_items_streaming_for_different_tables: none is shown as nothing.
		t.fixed.StreamSpecification = nil
	}
	return nil
}

// DeleteTable is the SDK's operation.
func (f *Fake) DeleteTable(_ context.Context, in *dynamodb.DeleteTableInput) (*dynamodb.DeleteTableOutput, error) {
	t, err := f.table(in.TableName)
	switch {
	case err != nil:
	case t.work.state == "DELETING":
		// API reference, DeleteTable: a second delete is no error.
	case *t.fixed.DeletionProtectionEnabled:
		err = invalid("Resource cannot be deleted as it is currently protected against deletion.")
	case slices.ContainsFunc(t.replicas, func(r *replica) bool { return !f.Passed(r.holdsSourceUntil) }):
		// Reported in go-to-k/cdkd#1442: a table stays for a day after it was the source of a replica that is still there.
		err = invalid("Replica cannot be deleted because it has acted as a source region for new replica(s) " +
			"being added to the table in the last 24 hours.")
	default:
		if err = f.refuseIfBusy(t); err == nil {
			t.work = f.begin("DELETING", quickWork)
		}
	}
	if err != nil {
		return nil, err
	}
	return &dynamodb.DeleteTableOutput{TableDescription: f.describe(t)}, nil
}

package fakedynamodb

import (
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

type index struct {
	name       string
	keys       []types.KeySchemaElement
	projection *types.Projection
	throughput throughput
	work       work
}

type vectorIndex struct {
	types.VectorIndex
	work work
}

func (t *table) index(name *string) *index {
	if i := slices.IndexFunc(t.indexes, func(i *index) bool { return i.name == *name }); i >= 0 {
		return t.indexes[i]
	}
	return nil
}

// usedAttributes returns the sorted names of the attributes in any key.
func (t *table) usedAttributes() []string {
	keys := slices.Clone(t.fixed.KeySchema)
	for _, i := range t.fixed.LocalSecondaryIndexes {
		keys = append(keys, i.KeySchema...)
	}
	for _, i := range t.indexes {
		keys = append(keys, i.keys...)
	}
	var names []string
	for _, key := range keys {
		names = append(names, *key.AttributeName)
	}
	for _, v := range t.vectors {
		for _, element := range v.SearchSchema {
			names = append(names, *element.AttributeName)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func typesOf(definitions []types.AttributeDefinition) map[string]types.ScalarAttributeType {
	all := map[string]types.ScalarAttributeType{}
	for _, definition := range definitions {
		all[*definition.AttributeName] = definition.AttributeType
	}
	return all
}

// Reported in go-to-k/cdk-real-drift#328: the attributes of a projection come back in another order.
func reordered(projection *types.Projection) *types.Projection {
	slices.Reverse(projection.NonKeyAttributes)
	return projection
}

// API reference, CreateTable: the partition key comes first.
// Reported in awslabs/dynamodb-data-mapper-js#87: in an index too.
func checkKeys(keys []types.KeySchemaElement) error {
	if keys[0].KeyType != types.KeyTypeHash {
		return invalid("Invalid KeySchema: The first KeySchemaElement is not a HASH key type")
	}
	return nil
}

func (t *table) addIndex(in types.GlobalSecondaryIndex, building work) error {
	p, err := t.newThroughput(in.ProvisionedThroughput, in.OnDemandThroughput, in.WarmThroughput)
	if err != nil {
		return err
	}
	if t.index(in.IndexName) != nil {
		return invalid("Attempting to create an index which already exists")
	}
	// Reported in hashicorp/terraform-provider-aws#6187: the error, also for an index that is to replace another.
	// Reported in aws/aws-cdk#2262: the quota is 20.
	if len(t.indexes) >= 20 {
		return &types.LimitExceededException{
			Message: new("Subscriber limit exceeded: Number of global secondary indexes exceeds per-table limit of 20"),
		}
	}
	if err := checkKeys(in.KeySchema); err != nil {
		return err
	}
	t.indexes = append(t.indexes, &index{*in.IndexName, in.KeySchema, reordered(in.Projection), p, building})
	return nil
}

func (t *table) addFirstIndexes(in *dynamodb.CreateTableInput) error {
	if err := checkKeys(in.KeySchema); err != nil {
		return err
	}
	for _, local := range in.LocalSecondaryIndexes {
		if err := checkKeys(local.KeySchema); err != nil {
			return err
		}
		t.fixed.LocalSecondaryIndexes = append(t.fixed.LocalSecondaryIndexes, types.LocalSecondaryIndexDescription{
			IndexName: local.IndexName, KeySchema: local.KeySchema, Projection: reordered(local.Projection),
		})
	}
	for _, global := range in.GlobalSecondaryIndexes {
		if err := t.addIndex(global, t.work); err != nil {
			return err
		}
	}
	for _, vector := range in.VectorIndexes {
		t.vectors = append(t.vectors, &vectorIndex{vector, t.work})
	}
	// Reported in go-to-k/cdkd#1773: exactly the attributes in keys are defined.
	if t.types = typesOf(in.AttributeDefinitions); !slices.Equal(slices.Sorted(maps.Keys(t.types)), t.usedAttributes()) {
		return invalid("One or more parameter values were invalid: the keys do not exactly match AttributeDefinitions")
	}
	return nil
}

func (f *Fake) changeIndexes(t *table, in *dynamodb.UpdateTableInput) error {
	// API reference, UpdateTable: one index is created or deleted in a call.
	// Assumed: and none while another is.
	update := in.GlobalSecondaryIndexUpdates[0]
	busy := slices.ContainsFunc(t.indexes, func(i *index) bool { return f.state(i.work) != "ACTIVE" })
	if len(in.GlobalSecondaryIndexUpdates) > 1 || busy && update.Update == nil {
		return &types.LimitExceededException{
			Message: new("Only 1 online index can be created or deleted simultaneously per table"),
		}
	}
	switch create, change := update.Create, update.Update; {
	case create != nil:
		// API reference, UpdateTable: the definitions must include the new index's keys.
		defined := typesOf(in.AttributeDefinitions)
		isUndefined := func(k types.KeySchemaElement) bool { return defined[*k.AttributeName] == "" }
		if slices.ContainsFunc(create.KeySchema, isUndefined) {
			return invalid("Some index key attributes are not defined in AttributeDefinitions")
		}
		maps.Copy(t.types, defined)
		return t.addIndex(types.GlobalSecondaryIndex{
			IndexName: create.IndexName, KeySchema: create.KeySchema, Projection: create.Projection,
			ProvisionedThroughput: create.ProvisionedThroughput, OnDemandThroughput: create.OnDemandThroughput,
			WarmThroughput: create.WarmThroughput,
		}, f.begin("CREATING", slowWork))
	case change != nil && t.index(change.IndexName) != nil:
		return f.changeThroughput(t, &t.index(change.IndexName).throughput,
			change.ProvisionedThroughput, change.OnDemandThroughput, change.WarmThroughput)
	case update.Delete != nil && t.index(update.Delete.IndexName) != nil:
		t.index(update.Delete.IndexName).work = f.begin("DELETING", 3*quickWork)
		return nil
	}
	return &types.ResourceNotFoundException{Message: new("Requested resource not found: Index")}
}

func (f *Fake) changeVectorIndexes(t *table, in *dynamodb.UpdateTableInput) error {
	// API reference, UpdateTable: one vector index is added or removed in a call.
	if len(in.VectorIndexUpdates) != 1 {
		return invalid("Only one vector index can be added or removed at a time")
	}
	update := in.VectorIndexUpdates[0]
	if create := update.Create; create != nil {
		maps.Copy(t.types, typesOf(in.AttributeDefinitions))
		t.vectors = append(t.vectors, &vectorIndex{types.VectorIndex{
			IndexName: create.IndexName, Dimensions: create.Dimensions, DistanceFunction: create.DistanceFunction,
			Projection: create.Projection, VectorAttribute: create.VectorAttribute, SearchSchema: create.SearchSchema,
		}, f.begin("CREATING", slowWork)})
		return nil
	}
	for _, v := range t.vectors {
		if *v.IndexName == *update.Delete.IndexName {
			v.work = f.begin("DELETING", 3*quickWork)
			return nil
		}
	}
	return &types.ResourceNotFoundException{Message: new("Requested resource not found: Index")}
}

func (f *Fake) describeIndexes(t *table, d *types.TableDescription) {
	// Assumed: the indexes come in another order.
	for _, i := range slices.Backward(t.indexes) {
		p := i.throughput
		d.GlobalSecondaryIndexes = append(d.GlobalSecondaryIndexes, types.GlobalSecondaryIndexDescription{
			IndexName: &i.name, IndexArn: new(*d.TableArn + "/index/" + i.name), KeySchema: i.keys,
			Projection: i.projection, IndexStatus: types.IndexStatus(f.state(i.work)),
			ProvisionedThroughput: p.describeCapacity(), OnDemandThroughput: p.describeMaximum(),
			WarmThroughput: &types.GlobalSecondaryIndexWarmThroughputDescription{
				ReadUnitsPerSecond: &p.warm.reads, WriteUnitsPerSecond: &p.warm.writes,
				Status: types.IndexStatus(f.state(p.warming)),
			},
		})
	}
	for _, v := range t.vectors {
		d.VectorIndexes = append(d.VectorIndexes, types.VectorIndexDescription{
			IndexName: v.IndexName, Dimensions: v.Dimensions, DistanceFunction: v.DistanceFunction,
			Projection: v.Projection, VectorAttribute: v.VectorAttribute, SearchSchema: v.SearchSchema,
			IndexStatus: types.IndexStatus(f.state(v.work)),
		})
	}
}

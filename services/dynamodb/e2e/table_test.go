package dynamodb_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

// table defines more attributes than its key uses, for the indexes that tests add.
const table = `
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: orders}
spec:
  tableName: orders
  keySchema: [{attributeName: id, keyType: HASH}]
  attributeDefinitions:
    - {attributeName: id, attributeType: S}
    - {attributeName: customer, attributeType: S}
    - {attributeName: shop, attributeType: S}
`

const (
	onDemand    = table + "  billingMode: PAY_PER_REQUEST\n"
	provisioned = table + "  provisionedThroughput: {readCapacityUnits: 5, writeCapacityUnits: 5}\n"
)

var updateTable = awsproxy.Match{Operation: "UpdateTable"}

// index is a global secondary index on one attribute, with any further members.
func index(attribute string, more ...string) string {
	return fmt.Sprintf("{indexName: by-%s, keySchema: [{attributeName: %[1]s, keyType: HASH}], projection: {projectionType: ALL}, %s}",
		attribute, strings.Join(more, ", "))
}

func indexes(items ...string) string {
	return "  globalSecondaryIndexes: [" + strings.Join(items, ", ") + "]\n"
}

func client(s *simulation) *dynamodb.Client { return dynamodb.NewFromConfig(s.AWS.Config) }

func describe(s *simulation, o suite.Object) *types.TableDescription {
	s.T.Helper()
	description, err := describeTable(s.T.Context(), s.AWS.Config, o)
	s.Must(err)
	return description
}

// converge applies a manifest, and returns the table as AWS has it once the object is Ready.
func converge(s *simulation, manifest string) *types.TableDescription {
	s.T.Helper()
	o := s.Apply(manifest)
	s.WaitReady(o)
	return describe(s, o)
}

func indexNames(table *types.TableDescription) string {
	return list(table.GlobalSecondaryIndexes, func(index types.GlobalSecondaryIndexDescription) *string { return index.IndexName })
}

func TestABusyTableIsPolledHoldsNoWorkerAndTakesEditsAfterwards(t *testing.T) {
	s := simulate(t)
	creating := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeTable", Contains: "orders"},
		Effect: awsproxy.Rewrite(`"TableStatus": ?"ACTIVE"`, `"TableStatus":"CREATING"`),
	})
	o := s.Apply(onDemand)
	s.WaitNotReady(o, "Busy", "CREATING")
	s.Patch(o, "spec: {tableClass: STANDARD_INFREQUENT_ACCESS}")
	s.WaitNotReady(o, "Busy", "CREATING")

	s.WaitReady(s.Apply(strings.ReplaceAll(onDemand, "orders", "invoices")))
	s.WaitHits(creating, creating.Hits()+3)
	s.WantCalls(updateTable, 0)

	creating.Remove()
	s.WaitReady(o)
	suite.Want(t, "the class", describe(s, o).TableClassSummary.TableClass, types.TableClassStandardInfrequentAccess)
	s.WantCalls(updateTable, 1)
}

func TestIndexesChangeOneAtATimeAndNewOnesComeFirst(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+indexes())
	backfilling := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeTable"},
		Effect: awsproxy.Rewrite(`"IndexStatus": ?"ACTIVE"`, `"IndexStatus":"CREATING"`),
	})
	o := s.Apply(onDemand + indexes(index("customer"), index("shop")))
	s.WaitNotReady(o, "Busy", "the index by-customer is CREATING")
	s.WaitHits(backfilling, backfilling.Hits()+3)
	s.WantCalls(updateTable, 1)
	backfilling.Remove()
	s.WaitReady(o)
	suite.Want(t, "the indexes", indexNames(describe(s, o)), "by-customer by-shop")

	suite.Want(t, "the indexes", indexNames(converge(s, onDemand+indexes(index("shop"), index("id")))), "by-id by-shop")
	s.WantCalls(updateTable, 4)
	if last := s.AWS.Calls(updateTable)[3].Text(); !strings.Contains(last, `"Delete":{"IndexName":"by-customer"}`) {
		t.Errorf("the last update is %s", last)
	}
	suite.Want(t, "the indexes", indexNames(converge(s, onDemand)), "")
	s.WantIdle()
}

func TestAnEditThatNeedsAnIndexRebuiltIsRefused(t *testing.T) {
	s := simulate(t)
	manifest := onDemand + indexes(index("customer"))
	converge(s, manifest)
	s.WaitTerminal(s.Apply(strings.Replace(manifest, "ALL", "KEYS_ONLY", 1)), "InvalidSpec", "by-customer", "under another name")
	s.WaitTerminal(s.Apply(strings.Replace(manifest, "customer, attributeType: S", "customer, attributeType: B", 1)), "InvalidSpec", "customer has the type S")
	converge(s, manifest)
	s.WantCalls(updateTable, 0)
}

func TestAnIndexMaximumIsSetAndLifted(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+indexes(index("shop")))
	got := converge(s, onDemand+indexes(index("shop", "onDemandThroughput: {maxReadRequestUnits: 50}")))
	suite.Want(t, "the maximum", *got.GlobalSecondaryIndexes[0].OnDemandThroughput.MaxReadRequestUnits, 50)
	got = converge(s, onDemand+indexes(index("shop")))
	suite.Want(t, "the maximum", got.GlobalSecondaryIndexes[0].OnDemandThroughput, nil)
	s.WantCalls(updateTable, 2)
}

func TestVectorIndexesAreAddedAndRemovedButNotChanged(t *testing.T) {
	s := simulate(t)
	const vectors = `  vectorIndexes:
    - {indexName: similar, dimensions: 3, distanceFunction: COSINE, projection: {projectionType: ALL}, vectorAttribute: {attributeName: embedding}}
`
	converge(s, onDemand)
	suite.Want(t, "the number of indexes", len(converge(s, onDemand+vectors).VectorIndexes), 1)
	s.WaitTerminal(s.Apply(onDemand+strings.Replace(vectors, "COSINE", "EUCLIDEAN", 1)), "InvalidSpec", "similar")
	suite.Want(t, "the number of indexes", len(converge(s, onDemand).VectorIndexes), 0)
	s.WantCalls(updateTable, 2)
}

func TestTheBillingModeSwitchesBothWaysInOneCallEach(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+indexes(index("shop")))
	s.WaitTerminal(s.Apply(provisioned+indexes(index("shop"))), "InvalidSpec", "provisionedThroughput for the index by-shop")

	got := converge(s, provisioned+indexes(index("shop", "provisionedThroughput: {readCapacityUnits: 7, writeCapacityUnits: 8}")))
	suite.Want(t, "the mode", got.BillingModeSummary.BillingMode, types.BillingModeProvisioned)
	suite.Want(t, "the table's read capacity", *got.ProvisionedThroughput.ReadCapacityUnits, 5)
	suite.Want(t, "the index's read capacity", *got.GlobalSecondaryIndexes[0].ProvisionedThroughput.ReadCapacityUnits, 7)
	s.WantCalls(updateTable, 1)

	got = converge(s, onDemand+indexes(index("shop")))
	suite.Want(t, "the mode", got.BillingModeSummary.BillingMode, types.BillingModePayPerRequest)
	s.WantIdle()
	s.WantCalls(updateTable, 2)
}

func TestCapacityWhoseDriftIsIgnoredIsLeftToTheAutoscaler(t *testing.T) {
	s := simulate(t)
	o := s.Apply(strings.Replace(provisioned, "{name: orders}",
		"{name: orders, annotations: {services.k8s.aws/ignore-field-drift: spec.provisionedThroughput}}", 1) + "  billingMode: PROVISIONED\n")
	s.WaitReady(o)
	_, err := client(s).UpdateTable(t.Context(), &dynamodb.UpdateTableInput{
		TableName:             new("orders"),
		ProvisionedThroughput: &types.ProvisionedThroughput{ReadCapacityUnits: new(int64(40)), WriteCapacityUnits: new(int64(30))},
	})
	s.Must(err)
	s.WantIdle()

	s.Patch(o, "spec: {tableClass: STANDARD_INFREQUENT_ACCESS, globalSecondaryIndexes: ["+
		index("shop", "provisionedThroughput: {readCapacityUnits: 1, writeCapacityUnits: 1}")+"]}")
	s.WaitReady(o)
	suite.Want(t, "the read capacity", *describe(s, o).ProvisionedThroughput.ReadCapacityUnits, 40)
	s.WantCalls(updateTable, 2)

	s.Patch(o, "spec: {provisionedThroughput: {readCapacityUnits: 9}}")
	s.WaitReady(o)
	suite.Want(t, "the edited read capacity", *describe(s, o).ProvisionedThroughput.ReadCapacityUnits, 9)
}

func TestTakingOverAnOnDemandTableWithAnIndexUpdatesNothing(t *testing.T) {
	s := simulate(t)
	key := func(name string) []types.KeySchemaElement {
		return []types.KeySchemaElement{{AttributeName: &name, KeyType: types.KeyTypeHash}}
	}
	_, err := client(s).CreateTable(t.Context(), &dynamodb.CreateTableInput{
		TableName: new("orders"), BillingMode: types.BillingModePayPerRequest, KeySchema: key("id"),
		AttributeDefinitions: []types.AttributeDefinition{
			{AttributeName: new("shop"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("id"), AttributeType: types.ScalarAttributeTypeS},
		},
		GlobalSecondaryIndexes: []types.GlobalSecondaryIndex{
			{IndexName: new("by-shop"), KeySchema: key("shop"), Projection: &types.Projection{ProjectionType: types.ProjectionTypeAll}},
		},
		Tags: []types.Tag{{Key: new(parts.OwnerTag), Value: new(world.ClusterID + "/default/orders")}},
	})
	s.Must(err)
	s.Run(time.Minute)

	converge(s, onDemand+indexes(index("shop")))
	// A spec copied from DescribeTable has zero capacities.
	const zero = "provisionedThroughput: {readCapacityUnits: 0, writeCapacityUnits: 0}"
	converge(s, onDemand+indexes(index("shop", zero))+"  "+zero+"\n")
	s.WantIdle()
	s.WantCalls(updateTable, 0)
	s.WantCalls(awsproxy.Match{Operation: "CreateTable"}, 0)
}

func TestAKeyIsTheSameByAliasIDOrARN(t *testing.T) {
	s := simulate(t)
	keys := kms.NewFromConfig(s.AWS.Config)
	newKey := func(alias string) (id, arn string) {
		key, err := keys.CreateKey(t.Context(), &kms.CreateKeyInput{})
		s.Must(err)
		_, err = keys.CreateAlias(t.Context(), &kms.CreateAliasInput{AliasName: &alias, TargetKeyId: key.KeyMetadata.KeyId})
		s.Must(err)
		return *key.KeyMetadata.KeyId, *key.KeyMetadata.Arn
	}
	encrypted := func(key string) string {
		return onDemand + "  sseSpecification: {enabled: true, sseType: KMS, kmsMasterKeyID: '" + key + "'}\n"
	}
	id, arn := newKey("alias/first")
	_, secondARN := newKey("alias/second")

	for _, name := range []string{id, arn, "alias/first"} {
		suite.Want(t, "the key", *converge(s, encrypted(name)).SSEDescription.KMSMasterKeyArn, arn)
	}
	s.WantIdle()
	s.WantCalls(updateTable, 0)
	suite.Want(t, "the key", *converge(s, encrypted("alias/second")).SSEDescription.KMSMasterKeyArn, secondARN)
	if key := *converge(s, encrypted("")).SSEDescription.KMSMasterKeyArn; key == secondARN {
		t.Error("the key stays once spec gives empty text")
	}
	s.WantCalls(awsproxy.Match{Operation: "UpdateTable", Contains: `"KMSMasterKeyId":""`}, 0)

	o := s.Apply(encrypted("alias/missing") + "  tableClass: STANDARD_INFREQUENT_ACCESS\n")
	s.WaitNotReady(o, "AWSError", "looking up the key alias/missing")
	suite.Want(t, "the class", describe(s, o).TableClassSummary.TableClass, types.TableClassStandardInfrequentAccess)
	suite.Want(t, "the encryption", converge(s, onDemand+"  sseSpecification: {enabled: false}\n").SSEDescription, nil)
}

func TestAStreamIsEndedBeforeItsViewTypeChanges(t *testing.T) {
	s := simulate(t)
	stream := func(view string) string {
		return onDemand + "  streamSpecification: {streamEnabled: true, streamViewType: " + view + "}\n"
	}
	converge(s, stream("KEYS_ONLY"))
	s.WaitTerminal(s.Apply(stream("NEW_IMAGES")), "InvalidSpec", "NEW_IMAGES")
	s.WantCalls(updateTable, 0)
	suite.Want(t, "the view type", converge(s, stream("NEW_IMAGE")).StreamSpecification.StreamViewType, types.StreamViewTypeNewImage)
	s.WantCalls(updateTable, 2)
	suite.Want(t, "the stream", converge(s, strings.Replace(stream("NEW_IMAGE"), "true", "false", 1)).StreamSpecification, nil)
	s.WantCalls(updateTable, 3)
}

func TestSettingsAreAppliedAndTakenBack(t *testing.T) {
	s := simulate(t)
	const settings = `  timeToLive: {enabled: true, attributeName: expires}
  continuousBackups: {pointInTimeRecoveryEnabled: true}
  contributorInsights: ENABLE
  contributorInsightsMode: THROTTLED_KEYS
  deletionProtectionEnabled: true
  onDemandThroughput: {maxReadRequestUnits: 100}
  streamSpecification: {streamEnabled: true, streamViewType: KEYS_ONLY}
  resourcePolicy: '{"Version": "2012-10-17", "Statement": {"Effect": "Deny", "Principal": "*", "Action": "dynamodb:Scan", "Resource": "*"}}'
`
	summary := func(table *types.TableDescription) string {
		s.Run(time.Hour) // The time to live settles.
		ctx, name := t.Context(), table.TableName
		ttl, ttlErr := client(s).DescribeTimeToLive(ctx, &dynamodb.DescribeTimeToLiveInput{TableName: name})
		backups, backupsErr := client(s).DescribeContinuousBackups(ctx, &dynamodb.DescribeContinuousBackupsInput{TableName: name})
		insights, insightsErr := client(s).DescribeContributorInsights(ctx, &dynamodb.DescribeContributorInsightsInput{TableName: name})
		s.Must(errors.Join(ttlErr, backupsErr, insightsErr))
		_, err := client(s).GetResourcePolicy(ctx, &dynamodb.GetResourcePolicyInput{ResourceArn: table.TableArn})
		return fmt.Sprintf("ttl=%s/%s recovery=%s insights=%s/%s protected=%t maximum=%d stream=%t policy=%t",
			ttl.TimeToLiveDescription.TimeToLiveStatus, aws.ToString(ttl.TimeToLiveDescription.AttributeName),
			backups.ContinuousBackupsDescription.PointInTimeRecoveryDescription.PointInTimeRecoveryStatus,
			insights.ContributorInsightsStatus, insights.ContributorInsightsMode, *table.DeletionProtectionEnabled,
			aws.ToInt64(convert.Value(table.OnDemandThroughput).MaxReadRequestUnits), table.StreamSpecification != nil, err == nil)
	}
	var timeToLiveChanges atomic.Int32 // AWS refuses others, for an hour after each.
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "UpdateTimeToLive"},
		Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
			reply := next(call)
			if reply.OK() {
				timeToLiveChanges.Add(1)
			}
			return reply
		},
	})
	converge(s, onDemand)
	for _, read := range []string{"DescribeTimeToLive", "DescribeContinuousBackups", "DescribeContributorInsights", "GetResourcePolicy"} {
		s.WantCalls(awsproxy.Match{Operation: read}, 0)
	}
	suite.Want(t, "the table", summary(converge(s, onDemand+settings)),
		"ttl=ENABLED/expires recovery=ENABLED insights=ENABLED/THROTTLED_KEYS protected=true maximum=100 stream=true policy=true")

	converge(s, onDemand+strings.Replace(settings, "expires", "ends", 1))
	suite.Want(t, "the changes to the time to live", timeToLiveChanges.Load(), 3)
	s.Run(time.Hour)

	// Those that protect take an explicit value, and the others are reset when they are removed.
	o := s.Apply(onDemand + `  continuousBackups: {pointInTimeRecoveryEnabled: false}
  deletionProtectionEnabled: false
  resourcePolicy: ""
`)
	s.WaitReady(o)
	suite.Want(t, "the table", summary(describe(s, o)),
		"ttl=DISABLED/ recovery=DISABLED insights=DISABLED/ protected=false maximum=0 stream=false policy=false")
	suite.Want(t, "the advisory", o.Condition(suite.Advisory).Message, "")
	s.WantIdle()
}

func TestRemovedProtectionsAreKept(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+`  continuousBackups: {pointInTimeRecoveryEnabled: true}
  deletionProtectionEnabled: true
  tableReplicas: [{regionName: eu-west-1}]
`)
	since := time.Now()
	o := s.Apply(onDemand)
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.continuousBackups", "spec.deletionProtectionEnabled", "spec.tableReplicas", "set it to []")
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	suite.Want(t, "the replicas", regions(converge(s, onDemand+"  tableReplicas: []\n").Replicas), "")
}

func TestWarmThroughputIsAMinimum(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+"  warmThroughput: {readUnitsPerSecond: 15000, writeUnitsPerSecond: 5000}\n")
	got := converge(s, onDemand+"  warmThroughput: {readUnitsPerSecond: 13000, writeUnitsPerSecond: 6000}\n").WarmThroughput
	suite.Want(t, "the reads", *got.ReadUnitsPerSecond, 15000)
	suite.Want(t, "the writes", *got.WriteUnitsPerSecond, 6000)
	s.WantCalls(updateTable, 1)
}

func TestReplicasChangeOneAtATimeAndGoBeforeAnUnprotectedTable(t *testing.T) {
	s := simulate(t)
	creating := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeTable"},
		Effect: awsproxy.Rewrite(`"ReplicaStatus":"ACTIVE"`, `"ReplicaStatus":"CREATING"`),
	})
	o := s.Apply(onDemand + "  deletionProtectionEnabled: true\n  tableReplicas: [{regionName: eu-west-1}, {regionName: eu-west-2}]\n")
	s.WaitNotReady(o, "Busy", "the replica in eu-west-1 is CREATING")
	s.WantCalls(updateTable, 1)
	creating.Remove()
	s.WaitReady(o)
	suite.Want(t, "the replicas", regions(describe(s, o).Replicas), "eu-west-1 eu-west-2")

	failed := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeTable"},
		Effect: awsproxy.Rewrite(`("eu-west-1","ReplicaStatus":)"ACTIVE"`, `$1"CREATION_FAILED"`),
	})
	s.WaitTerminal(o, "", "eu-west-1 is CREATION_FAILED")
	s.Patch(o, "spec: {tableReplicas: [{regionName: eu-west-2, tableClassOverride: STANDARD_INFREQUENT_ACCESS}]}")
	s.WaitReady(o)
	failed.Remove()
	replicas := describe(s, o).Replicas
	suite.Want(t, "the replicas", regions(replicas), "eu-west-2")
	suite.Want(t, "the replica's class", replicas[0].ReplicaTableClassSummary.TableClass, types.TableClassStandardInfrequentAccess)

	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "spec.deletionProtectionEnabled")
	s.WantCalls(createBackup, 0)
	suite.Want(t, "the replicas of a protected table", regions(describe(s, o).Replicas), "eu-west-2")
	s.Patch(o, "spec: {deletionProtectionEnabled: false}")
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Operation: "UpdateTable", Contains: `"Delete":{"RegionName":"eu-west-2"}`}, 1)
}

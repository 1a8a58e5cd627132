package dynamodb_test

import (
	"errors"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func keyARN(region, id string) string { return "arn:aws:kms:" + region + ":111122223333:key/" + id }

func encryptedWith(id string) string {
	return "  sseSpecification: {kmsMasterKeyID: '" + keyARN(moto.Region, id) + "'}\n"
}

func TestAKeyNeedsNoSSEType(t *testing.T) {
	s := simulate(t)
	for _, id := range []string{"first", "second"} {
		suite.Want(t, "the key", *converge(s, onDemand+encryptedWith(id)).SSEDescription.KMSMasterKeyArn, keyARN(moto.Region, id))
	}
	converge(s, onDemand+"  sseSpecification: {enabled: false}\n")
	got := converge(s, onDemand+encryptedWith("third"))
	suite.Want(t, "the key", *got.SSEDescription.KMSMasterKeyArn, keyARN(moto.Region, "third"))
	s.WantCalls(updateTable, 3)
}

func TestANewTableWaitsForItsKeysAlias(t *testing.T) {
	s := simulate(t)
	o := s.Apply(onDemand + "  sseSpecification: {kmsMasterKeyID: alias/orders}\n")
	s.WaitNotReady(o, "Waiting", "the key")
	keys := kms.NewFromConfig(s.AWS.Config)
	key, err := keys.CreateKey(t.Context(), &kms.CreateKeyInput{})
	s.Must(err)
	_, err = keys.CreateAlias(t.Context(),
		&kms.CreateAliasInput{AliasName: new("alias/orders"), TargetKeyId: key.KeyMetadata.KeyId})
	s.Must(err)
	s.WaitReady(o)
	suite.Want(t, "the key", *describe(s, o).SSEDescription.KMSMasterKeyArn, *key.KeyMetadata.Arn)
}

func TestATableWhoseCreateWasUnansweredIsOursThoughItShowsNoTagsYet(t *testing.T) {
	s := simulate(t)
	creates := awsproxy.Match{Operation: "CreateTable"}
	s.AWS.Add(awsproxy.Rule{Match: creates, Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		next(call)
		return call.Fail(awsproxy.Error{Code: "InternalServerError", Status: 500})
	}})
	o := s.Apply(onDemand + "  timeToLive: {attributeName: expires}\n")
	s.WaitFor(o, func() error {
		if terminal := o.Condition(suite.Terminal); terminal.Status == "True" {
			t.Fatalf("the object is terminal: %s", terminal.Message)
		}
		if o.Condition(suite.Ready).Status != "True" {
			return errors.New("not Ready")
		}
		return nil
	})
	s.WantCalls(creates, 1)
	s.WantCalls(awsproxy.Match{Operation: "TagResource"}, 0)
}

func TestAnArchivedTableIsReportedAndCanBeDeleted(t *testing.T) {
	s := simulate(t)
	o := s.Apply(onDemand + "  continuousBackups: {pointInTimeRecoveryEnabled: true}\n")
	s.WaitReady(o)
	moto.Fake(s.AWS, func(f *fakedynamodb.Fake) { f.Archive("orders") })
	s.WaitTerminal(o, "Failed", "ARCHIVED")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(createBackup, 0)
	s.WantCalls(tableDeletes, 1)
}

func TestASpecFullOfEmptyValuesMakesATable(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+"  "+capacity(0, 0)+`
  onDemandThroughput: {}
  streamSpecification: {}
  sseSpecification: {enabled: false, sseType: "", kmsMasterKeyID: ""}
  timeToLive: {enabled: false, attributeName: ""}
  continuousBackups: {pointInTimeRecoveryEnabled: false}
  contributorInsights: DISABLED
  resourcePolicy: ""
  localSecondaryIndexes: []
  globalSecondaryIndexes:
    - indexName: by-shop
      keySchema: [{attributeName: shop, keyType: HASH}]
      projection: {projectionType: ALL, nonKeyAttributes: []}
      provisionedThroughput: {readCapacityUnits: 0, writeCapacityUnits: 0}
      onDemandThroughput: {}
  tableReplicas:
    - {regionName: eu-west-1, globalSecondaryIndexes: [], kmsMasterKeyID: "", provisionedThroughputOverride: {}}
    - regionName: eu-west-2
      onDemandThroughputOverride: {}
      globalSecondaryIndexes: [{indexName: by-shop, provisionedThroughputOverride: {readCapacityUnits: 0}}]
`)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 3)
}

func TestASecondChangeToTheTimeToLiveWaitsForTheHour(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+"  timeToLive: {attributeName: expires}\n")
	o := s.Apply(onDemand + "  tableClass: STANDARD_INFREQUENT_ACCESS\n")
	s.Run(40 * time.Minute)
	s.WaitNotReady(o, "Waiting", "one change to the time to live in an hour")
	suite.Want(t, "the class", describe(s, o).TableClassSummary.TableClass, types.TableClassStandardInfrequentAccess)
	s.WaitReady(o)
}

func TestTheTimeToLiveGoesOffWhateverAttributeSpecNames(t *testing.T) {
	for _, name := range []string{"", "expires", "another"} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			converge(s, onDemand+"  timeToLive: {attributeName: expires}\n")
			s.Run(time.Hour)
			converge(s, onDemand+"  timeToLive: {enabled: false, attributeName: '"+name+"'}\n")
			s.WantIdle()
			s.WantCalls(awsproxy.Match{Operation: "UpdateTimeToLive", Contains: `"AttributeName":"expires"`}, 2)
		})
	}
}

func TestANewTableWaitsForItsBackupsAndItsPolicysRole(t *testing.T) {
	s := simulate(t)
	const role = "arn:aws:iam::111122223333:role/reader"
	moto.Fake(s.AWS, func(f *fakedynamodb.Fake) { f.LearnOfRoleIn(role, 20*time.Second) })
	o := s.Apply(onDemand + `  continuousBackups: {recoveryPeriodInDays: 7}
  resourcePolicy: '{"Statement": {"Effect": "Allow", "Principal": {"AWS": "` + role + `"},
    "Action": "*", "Resource": "*"}}'
`)
	s.WaitNotReady(o, "Waiting", "Invalid principal")
	s.WaitNotReady(o, "Waiting", "the new table to allow backups")
	s.WaitReady(o)
	got, err := client(s).DescribeContinuousBackups(t.Context(),
		&dynamodb.DescribeContinuousBackupsInput{TableName: tableName(o)})
	s.Must(err)
	suite.Want(t, "the period", *got.ContinuousBackupsDescription.PointInTimeRecoveryDescription.RecoveryPeriodInDays, 7)
	s.WantIdle()
}

func TestALegacyGlobalTableIsAdoptedButNotCreated(t *testing.T) {
	s := simulate(t)
	_, err := client(s).CreateGlobalTable(t.Context(), &dynamodb.CreateGlobalTableInput{
		GlobalTableName: new("old"), ReplicationGroup: []types.Replica{{RegionName: new("eu-west-1")}},
	})
	s.Must(err)
	moto.Fake(s.AWS, (*fakedynamodb.Fake).RetireLegacyGlobalTables)
	global := func(name string) suite.Object {
		return s.Apply(`
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: GlobalTable
metadata: {name: ` + name + `, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
spec: {globalTableName: ` + name + `, replicationGroup: [{regionName: eu-west-1}, {regionName: eu-west-2}]}`)
	}
	old, fresh := global("old"), global("fresh")
	s.WaitReady(old)
	s.WantCalls(awsproxy.Match{Operation: "UpdateGlobalTable", Contains: "eu-west-2"}, 1)
	s.WaitTerminal(fresh, "", "AWS creates no new global tables", "spec.tableReplicas")
	s.Delete(fresh)
	s.WaitGone(fresh)
}

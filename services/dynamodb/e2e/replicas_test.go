package dynamodb_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// replica is the only one, in eu-west-1, with any further members.
func replica(members string) string {
	return "  tableReplicas: [{regionName: eu-west-1, " + members + "}]\n"
}

func TestAReplicasMaximumIsNeverClearedWithMinusOne(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+replica("onDemandThroughputOverride: {maxReadRequestUnits: 50}"))
	s.WaitTerminal(s.Apply(onDemand+replica("")), "InvalidSpec", "cannot clear an onDemandThroughputOverride", "eu-west-1")
	s.WantCalls(updateTable, 1)

	got := converge(s, onDemand+replica("")+"  onDemandThroughput: {maxReadRequestUnits: 80}\n")
	suite.Want(t, "the override", got.Replicas[0].OnDemandThroughputOverride, nil)
	s.WantCalls(awsproxy.Match{Contains: `"OnDemandThroughputOverride":{"MaxReadRequestUnits":80}`}, 1)
	s.WantIdle()
}

func TestAProvisionedTablesReplicaNeedsAnAutoscalerAndMayEqualTheTable(t *testing.T) {
	s := simulate(t)
	reads := func(table, index int) string {
		const override = "provisionedThroughputOverride: {readCapacityUnits: %d}"
		return replica(fmt.Sprintf(override+", globalSecondaryIndexes: [{indexName: by-shop, "+override+"}]", table, index))
	}
	manifest := provisioned + indexes(index("shop", capacity(2, 2)))
	o := s.Apply(manifest + reads(5, 2))
	s.WaitTerminal(o, "", "PAY_PER_REQUEST, or Application Auto Scaling")
	moto.Fake(s.AWS, func(f *fakedynamodb.Fake) { f.Autoscale("orders") })
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Contains: `"Update":`}, 0)

	got := converge(s, manifest+reads(9, 4)).Replicas[0]
	suite.Want(t, "the replica's reads", *got.ProvisionedThroughputOverride.ReadCapacityUnits, 9)
	suite.Want(t, "its index's reads", *got.GlobalSecondaryIndexes[0].ProvisionedThroughputOverride.ReadCapacityUnits, 4)

	got = converge(s, manifest+replica("globalSecondaryIndexes: [{indexName: by-shop}]")).Replicas[0]
	suite.Want(t, "the replica's override", got.ProvisionedThroughputOverride, nil)
	suite.Want(t, "its index's override", got.GlobalSecondaryIndexes[0].ProvisionedThroughputOverride, nil)
	s.WantIdle()
}

func TestANewKeyIsSentWithThoseOfEveryRegion(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+replica(""))
	s.WaitTerminal(s.Apply(onDemand+encryptedWith("a")+replica("")), "InvalidSpec", "eu-west-1 has none")
	for _, keys := range []struct{ table, replica string }{{"a", "x"}, {"b", "x"}, {"b", "y"}} {
		theirs := keyARN("eu-west-1", keys.replica)
		got := converge(s, onDemand+encryptedWith(keys.table)+replica("kmsMasterKeyID: '"+theirs+"'"))
		suite.Want(t, "the table's key", *got.SSEDescription.KMSMasterKeyArn, keyARN(moto.Region, keys.table))
		suite.Want(t, "the replica's key", *got.Replicas[0].KMSMasterKeyId, theirs)
	}
	s.WantCalls(updateTable, 4)
	s.WantIdle()
}

func TestTheStreamOfATableWithReplicasEndsOnlyAfterThem(t *testing.T) {
	s := simulate(t)
	const noStream = onDemand + "  streamSpecification: {streamEnabled: false}\n"
	s.WaitTerminal(s.Apply(noStream+replica("")), "InvalidSpec", "must keep its stream")
	s.WantCalls(updateTable, 1)
	suite.Want(t, "the stream", converge(s, noStream+"  tableReplicas: []\n").StreamSpecification, nil)
	s.WantCalls(updateTable, 3)
}

func TestAReplicaGetsTheOwnerTagWhenAPolicyAsksForIt(t *testing.T) {
	const anothers = `{"Tags":[{"Key":"` + parts.OwnerTag + `","Value":"another/default/orders"}]}`
	for name, test := range map[string]struct {
		tags   string
		writes int
	}{"untagged": {`{}`, 1}, "another's": {anothers, 0}} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			converge(s, onDemand+replica(""))
			arn := "arn:aws:dynamodb:eu-west-1:" + s.AWS.ID + ":table/orders"
			for operation, body := range map[string]string{"ListTagsOfResource": test.tags, "TagResource": "{}"} {
				s.AWS.Add(awsproxy.Rule{
					Match:  awsproxy.Match{Operation: operation, Contains: arn},
					Effect: func(call *awsproxy.Call, _ awsproxy.Handler) *awsproxy.Reply { return call.Succeed([]byte(body)) },
				})
			}
			s.AWS.Add(awsproxy.Rule{Match: updateTable, Times: 1, Effect: awsproxy.Fail(awsproxy.Error{
				Code: "AccessDeniedException", Message: "not authorized to perform: dynamodb:DeleteTable on resource: " + arn,
			})})
			suite.Want(t, "the replicas", regions(converge(s, onDemand+"  tableReplicas: []\n").Replicas), "")
			s.WantCalls(awsproxy.Match{Operation: "ListTagsOfResource", Contains: arn}, 1)
			s.WantCalls(awsproxy.Match{Operation: "TagResource", Contains: parts.OwnerTag}, test.writes)
		})
	}
}

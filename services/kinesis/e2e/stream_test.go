package kinesis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/ackord/ackord/services/kinesis/fakekinesis"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	keyARN   = "arn:aws:kms:us-west-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	onDemand = "streamModeDetails: {streamMode: ON_DEMAND}"
	settings = "retentionPeriodHours: 72, keyID: '" + keyARN +
		"', shardLevelMetrics: [ALL], maxRecordSizeInKiB: 2048, " +
		`resourcePolicy: '{"Statement": [{"Effect": "Deny", "Principal": "*", "Action": "kinesis:PutRecord"}]}'`
)

func ready(s *suite.Simulation, spec string) suite.Object {
	o := s.Apply(manifest("Stream", "main", "name: main, "+spec))
	s.WaitReady(o)
	return o
}

func edit(s *suite.Simulation, o suite.Object, spec string) *types.StreamDescriptionSummary {
	s.T.Helper()
	s.Patch(o, "spec: {"+spec+"}")
	s.WaitReady(o)
	out, err := sdk.NewFromConfig(s.AWS.Config).DescribeStreamSummary(s.T.Context(),
		&sdk.DescribeStreamSummaryInput{StreamName: new("main")})
	s.Must(err)
	return out.StreamDescriptionSummary
}

func TestSpecsOfACK(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]string{
		"provisioned": "shardCount: 2, streamModeDetails: {streamMode: PROVISIONED}, tags: {team: a}",
		"on demand":   "shardCount: 1, " + onDemand,
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t).CreateThenAdopt("kinesis", "Stream", "name: main, "+spec, "AddTagsToStream")
		})
	}
}

func TestShardsAreAtMostDoubledOrHalved(t *testing.T) {
	s := simulate(t)
	o := ready(s, "shardCount: 1")
	suite.Want(t, "the shards", *edit(s, o, "shardCount: 11").OpenShardCount, 11)
	s.WantCalls(awsproxy.Operation("UpdateShardCount"), 4)
	suite.Want(t, "the shards", *edit(s, o, "shardCount: 1").OpenShardCount, 1)
	s.WantCalls(awsproxy.Operation("UpdateShardCount"), 8)
	s.WantIdle()
}

// Reported in hashicorp/terraform-provider-aws#36625.
func TestAnOnDemandStreamOwnsItsShards(t *testing.T) {
	s := simulate(t)
	o := ready(s, "shardCount: 2")
	edit(s, o, onDemand+", recordDistributionStrategy: AUTO, warmThroughputMiBps: 10")
	moto.Fake(s.AWS, func(f *fakekinesis.Fake) { f.Autoscale("main", 8) })
	s.WantIdle()
	s.WaitReady(o)
	suite.Want(t, "the shards in status", o.Field("status.openShardCount"), "8")

	stream := edit(s, o, "streamModeDetails: null, recordDistributionStrategy: null, warmThroughputMiBps: null")
	suite.Want(t, "the mode", stream.StreamModeDetails.StreamMode, types.StreamModeProvisioned)
	suite.Want(t, "the shards", *stream.OpenShardCount, 2)
	s.WantIdle()
}

func TestACountIsRefusedOnceSomeoneElseHasChosenOnDemand(t *testing.T) {
	s := simulate(t)
	o := ready(s, "shardCount: 2")
	_, err := sdk.NewFromConfig(s.AWS.Config).UpdateStreamMode(t.Context(), &sdk.UpdateStreamModeInput{
		StreamARN:         new(o.Field("status.ackResourceMetadata.arn")),
		StreamModeDetails: &types.StreamModeDetails{StreamMode: types.StreamModeOnDemand},
	})
	s.Must(err)
	s.WaitTerminal(o, "", "the stream is on demand", "spec.shardCount")
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestWhatProtectsTheRecordsStays(t *testing.T) {
	s := simulate(t)
	o := ready(s, "shardCount: 1, "+settings)
	// None was refused for a busy stream.
	s.WantCalls(awsproxy.Match{Writes: true}, 5)
	s.WantIdle()
	describe := func(stream *types.StreamDescriptionSummary) string {
		return fmt.Sprint(*stream.RetentionPeriodHours, *stream.MaxRecordSizeInKiB,
			stream.EnhancedMonitoring[0].ShardLevelMetrics, " ", aws.ToString(stream.KeyId))
	}

	stream := edit(s, o, "retentionPeriodHours: null, keyID: null, shardLevelMetrics: null, "+
		"maxRecordSizeInKiB: null, resourcePolicy: null")
	suite.Want(t, "the stream", describe(stream), "72 1024 [] "+keyARN)
	s.WaitAdvisory(o, "spec.keyID", "spec.retentionPeriodHours", "spec.resourcePolicy")
	s.WantCalls(awsproxy.Operation("DeleteResourcePolicy"), 0)

	suite.Want(t, "the stream", describe(edit(s, o, "keyID: alias/aws/kinesis")), "72 1024 [] alias/aws/kinesis")
	suite.Want(t, "the stream",
		describe(edit(s, o, "keyID: '', retentionPeriodHours: 24, resourcePolicy: ''")), "24 1024 [] ")
	s.WantCalls(awsproxy.Operation("DeleteResourcePolicy"), 1)
	s.WantIdle()
}

func TestACrashAfterEachWrite(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Writes: true}, Effect: awsproxy.Chain(awsproxy.After(s.Kill), awsproxy.LoseReply()),
	})
	o := ready(s, "shardCount: 1, "+settings)
	suite.Want(t, "the shards", *edit(s, o, "shardCount: 4").OpenShardCount, 4)
	s.Destroy(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 8)
}

func TestTagsOnALaterPageCount(t *testing.T) {
	s := simulate(t)
	var tags []string
	for index := range 25 {
		tags = append(tags, fmt.Sprintf("key%02d: value", index))
	}
	ready(s, "tags: {"+strings.Join(tags, ", ")+"}")
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestAStreamWithNoCountAsksToBeOnDemand(t *testing.T) {
	s := simulate(t)
	s.MakeReady("Stream", "main", "name: main")
	s.WantCalls(awsproxy.Match{Operation: "CreateStream", Contains: "ON_DEMAND"}, 1)
}

package lambda_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	queue        = `eventSourceARN: "arn:aws:sqs:us-west-2:111122223333:orders"`
	stream       = `eventSourceARN: "arn:aws:kinesis:us-west-2:111122223333:stream/orders", startingPosition: LATEST`
	kafkaMapping = `functionName: main, topics: [orders], startingPosition: LATEST, maximumRetryAttempts: 0,
		selfManagedEventSource: {endpoints: {KAFKA_BOOTSTRAP_SERVERS: ["kafka.example.com:9092"]}},
		selfManagedKafkaEventSourceConfig: {consumerGroupID: group-1}, provisionedPollerConfig: {minimumPollers: 2},
		filterCriteria: {filters: [{pattern: '{"a": [1]}'}]}, sourceAccessConfigurations: [{type_: BASIC_AUTH, uRI: secret}]`
)

func readyMapping(s *suite.Simulation, spec string) suite.Object {
	s.T.Helper()
	outsideFunction(s, "main")
	return s.ApplyReady(manifest("EventSourceMapping", "main", "functionName: main, "+spec))
}

func mappingOf(s *suite.Simulation, o suite.Object) *lambda.GetEventSourceMappingOutput {
	s.T.Helper()
	input := &lambda.GetEventSourceMappingInput{UUID: new(o.Field("status.uuid"))}
	out, err := client(s).GetEventSourceMapping(s.T.Context(), input)
	s.Must(err)
	return out
}

func TestEventSourceMapping(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	outsideFunction(s, "other")
	create := awsproxy.Match{Operation: "CreateEventSourceMapping"}
	s.AWS.Add(awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.Apply(manifest("EventSourceMapping", "main", kafkaMapping))
	s.WaitReady(o)
	s.WantCalls(create, 1)

	sent := edit(s, o, "enabled: false, functionName: other, selfManagedKafkaEventSourceConfig: {schemaRegistryConfig: {eventRecordFormat: JSON}}",
		`{"Enabled":false}`, `"FunctionName":"other"`, `"EventRecordFormat":"JSON"`)
	if strings.Contains(sent, "group-1") {
		t.Errorf("the consumer group was sent in an update: %s", sent)
	}
	suite.Want(s.T, "the state", o.Field("status.state"), "Disabled")
}

func TestEventSourceMappingResets(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	o := s.Apply(manifest("EventSourceMapping", "main", `functionName: main, eventSourceARN: "arn:aws:sqs:us-west-2:111122223333:orders", enabled: false,
		scalingConfig: {maximumConcurrency: 2}, filterCriteria: {filters: [{pattern: '{"a": [1]}'}]}, functionResponseTypes: [ReportBatchItemFailures]`))
	s.WaitReady(o)
	edit(s, o, "enabled: null, scalingConfig: null, filterCriteria: null, functionResponseTypes: null",
		`{"Enabled":true}`, `{"ScalingConfig":{}}`, `"Filters":[]`, `"FunctionResponseTypes":[]`)
}

func TestAQueuesBatchSizeAndWindowGoTogether(t *testing.T) {
	s := simulate(t)
	o := readyMapping(s, queue)
	both := func(size string) string { return `{"BatchSize":` + size + `,"MaximumBatchingWindowInSeconds":5}` }
	edit(s, o, "batchSize: 50, maximumBatchingWindowInSeconds: 5", both("50"))
	edit(s, o, "batchSize: 80", both("80"))

	s.Patch(o, "spec: {batchSize: null, maximumBatchingWindowInSeconds: null}")
	settle(s, o)
	suite.Want(s.T, "the size", *mappingOf(s, o).BatchSize, 10)
	suite.Want(s.T, "the window", *mappingOf(s, o).MaximumBatchingWindowInSeconds, 0)
	s.WantIdle()
}

func TestAStreamsBatchSizeIsResetToItsOwnDefault(t *testing.T) {
	s := simulate(t)
	o := readyMapping(s, stream+", batchSize: 5, maximumBatchingWindowInSeconds: 3")
	edit(s, o, "batchSize: 500", `{"BatchSize":500}`)
	edit(s, o, "batchSize: null", `{"BatchSize":100}`)
	suite.Want(s.T, "the window", *mappingOf(s, o).MaximumBatchingWindowInSeconds, 3)
	s.WantIdle()
}

func TestAQueueChangesItsWayOfScaling(t *testing.T) {
	s := simulate(t)
	o := readyMapping(s, queue+", provisionedPollerConfig: {minimumPollers: 2}")
	s.Patch(o, "spec: {provisionedPollerConfig: null, scalingConfig: {maximumConcurrency: 5}}")
	settle(s, o)
	suite.Want(s.T, "the concurrency", *mappingOf(s, o).ScalingConfig.MaximumConcurrency, 5)
	s.Patch(o, "spec: {provisionedPollerConfig: {minimumPollers: 3}, scalingConfig: {maximumConcurrency: null}}")
	settle(s, o)
	suite.Want(s.T, "the pollers", *mappingOf(s, o).ProvisionedPollerConfig.MinimumPollers, 3)
	s.WantIdle()
}

func TestRabbitMQsSecretChangesAndItsHostDoesNot(t *testing.T) {
	s := simulate(t)
	access := func(secret, host string) string {
		return "sourceAccessConfigurations: [{type_: BASIC_AUTH, uRI: " + secret + "}, {type_: VIRTUAL_HOST, uRI: " + host + "}]"
	}
	o := readyMapping(s, `eventSourceARN: "arn:aws:mq:us-west-2:111122223333:broker:a:b-1", queues: [orders], `+
		access("old", "/shop"))
	edit(s, o, access("new", "/shop"), `[{"Type":"BASIC_AUTH","URI":"new"}]`)
	s.Patch(o, "spec: {"+access("new", "/other")+"}")
	s.WaitTerminal(o, "InvalidSpec", "cannot change the VIRTUAL_HOST")
}

func TestEmptyDestinationsAreNotSent(t *testing.T) {
	for name, source := range map[string]string{"a queue": queue, "a stream": stream} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			readyMapping(s, source+", destinationConfig: {onFailure: {}, onSuccess: {}}, scalingConfig: {}, filterCriteria: {}")
			s.WantIdle()
			s.WantCalls(writes, 1)
		})
	}
}

func TestAMappingWaitsForAFunctionThatItNamesLiterally(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("EventSourceMapping", "main", "functionName: main, "+queue))
	s.WaitNotReady(o, "Waiting", "Function does not exist")
	outsideFunction(s, "main")
	settle(s, o)
}

func TestRetriesAreNotCutWhileTheDestinationIsRefused(t *testing.T) {
	s := simulate(t)
	o := readyMapping(s, stream)
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Writes: true, Contains: "dead-letters"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterValueException", Message: "no such queue"}),
	})
	s.Patch(o, `spec: {maximumRetryAttempts: 0, parallelizationFactor: 2,
		destinationConfig: {onFailure: {destination: "arn:aws:sqs:us-west-2:111122223333:dead-letters"}}}`)
	s.WaitTerminal(o, "AWSError", "no such queue")
	suite.Want(s.T, "the retries", *mappingOf(s, o).MaximumRetryAttempts, -1)
	suite.Want(s.T, "the setting that stands alone", *mappingOf(s, o).ParallelizationFactor, 2)
}

func TestDocumentDBsNamesStayOutOfAnUpdate(t *testing.T) {
	s := simulate(t)
	o := readyMapping(s, `eventSourceARN: "arn:aws:rds:us-west-2:111122223333:cluster:shop", startingPosition: LATEST,
		documentDBEventSourceConfig: {databaseName: shop, collectionName: orders, fullDocument: Default}`)
	edit(s, o, "documentDBEventSourceConfig: {fullDocument: UpdateLookup}")
	suite.Want(s.T, "what is sent of a document", mappingOf(s, o).DocumentDBEventSourceConfig.FullDocument, "UpdateLookup")
	s.WantIdle()

	for _, name := range []string{"databaseName", "collectionName"} {
		s.Patch(o, "spec: {documentDBEventSourceConfig: {"+name+": other}}")
		s.WaitTerminal(o, "InvalidSpec", "cannot change databaseName or collectionName")
		s.Patch(o, "spec: {documentDBEventSourceConfig: {databaseName: shop, collectionName: orders}}")
		s.WaitReady(o)
	}
}

func TestARenamedMappingKeepsItsPlaceInTheStream(t *testing.T) {
	for name, spec := range map[string]string{"a stream": "functionName: main, " + stream, "Kafka": kafkaMapping} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			outsideFunction(s, "main")
			s.RenameAndRestore("EventSourceMapping", spec)
		})
	}
}

func TestARenamedMappingMaySpellItsFunctionOtherwise(t *testing.T) {
	s := simulate(t)
	first := readyMapping(s, stream)
	second := s.Make("EventSourceMapping", "second", stream+", functionName: '"+first.Field("status.functionARN")+"'")
	s.DeleteAndWait(first)
	s.WaitReady(second)
	suite.Want(t, "the mapping", second.Field("status.uuid"), first.Field("status.uuid"))
}

func TestEachTopicAndEachFunctionHasAMappingOfItsOwn(t *testing.T) {
	s := simulate(t)
	const cluster = `eventSourceARN: "arn:aws:kafka:us-west-2:111122223333:cluster/shop/1", startingPosition: LATEST, `
	orders := readyMapping(s, cluster+"topics: [orders]")
	outsideFunction(s, "other")
	refunds := s.Make("EventSourceMapping", "refunds", cluster+"topics: [refunds], functionName: main")
	other := s.Make("EventSourceMapping", "other", cluster+"topics: [orders], functionName: other")
	own := s.Make("EventSourceMapping", "own", kafkaMapping)
	s.DeleteAndWait(orders)
	s.WaitReady(refunds, other, own)
	s.WantCalls(awsproxy.Operation("CreateEventSourceMapping"), 4)
	s.WantCalls(awsproxy.Operation("DeleteEventSourceMapping"), 1)
}

func TestRetriesAreResetToNoneInKafkasQueueMode(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	o := s.MakeReady("EventSourceMapping", "main", strings.NewReplacer(
		"consumerGroupID: group-1", "consumptionMode: Queue", "maximumRetryAttempts: 0", "maximumRetryAttempts: 3",
	).Replace(kafkaMapping))
	edit(s, o, "maximumRetryAttempts: null", `{"MaximumRetryAttempts":0}`)
	s.WantIdle()
}

package lambda_test

import (
	"fmt"
	"strings"
	"testing"

	apigateway "github.com/ackord/ackord/services/apigatewayv2/pkg/resource"
	dynamodb "github.com/ackord/ackord/services/dynamodb/pkg/resource"
	"github.com/ackord/ackord/services/lambda/pkg/resource"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	sqs "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func manifestOf(service, kind, name, spec string) string {
	return strings.Replace(manifest(kind, name, spec), "lambda.", service+".", 1)
}

func wantSent(s *suite.Simulation, operation, format string, args ...any) {
	s.T.Helper()
	s.WantCalls(awsproxy.Match{Operation: operation, Contains: fmt.Sprintf(format, args...)}, 1)
}

func TestATopicCallsAFunctionByReference(t *testing.T) {
	t.Parallel()
	const forTopic = `{statementID: sns, ` + invoke + `, principal: sns.amazonaws.com, topicRef: {from: {name: orders}}`
	s := suite.Simulate(t, resource.Service(), sns.Service())
	o := s.ApplyReady(function("permissions: [" + forPartner + "]"))
	s.Patch(o, "spec: {permissions: ["+forTopic+"}, "+forBucket+"}]}")
	s.WaitNotReady(o, "WaitingForReference", "Topic default/orders")
	// Without its condition, the statement would let every topic in. It holds up no other.
	waitStatements(s, "s3")

	topic := s.ApplyReady(manifestOf("sns", "Topic", "orders", "name: orders"))
	subscription := s.ApplyReady(manifestOf("sns", "Subscription", "orders",
		"protocol: lambda, topicRef: {from: {name: orders}}, functionRef: {from: {name: main}}"))
	s.WaitReady(o)
	wantSent(s, "AddPermission", `"SourceArn":%q`, *topic.ARN())
	wantSent(s, "Subscribe", "Endpoint=%s", *o.ARN())
	s.WantIdle()

	s.Patch(o, "spec: {permissions: ["+forTopic+", bucketRef: {from: {name: uploads}}}]}")
	s.WaitTerminal(o, "InvalidSpec", "bucketRef and spec.permissions[].topicRef are both set")
	waitStatements(s, "s3", "sns")
	edit(s, o, "permissions: ["+forTopic+"}]")
	s.Delete(topic, o, subscription)
	s.WaitGone(topic, o, subscription)
}

func TestAnAPICallsAFunctionByReference(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, resource.Service(), apigateway.Service())
	// The API and the function refer to each other.
	api := s.Apply(manifestOf("apigatewayv2", "API", "shop",
		"name: shop, protocolType: HTTP, functionRef: {from: {name: main}}"))
	authorizer := s.Apply(manifestOf("apigatewayv2", "Authorizer", "gate", `name: gate, apiRef: {from: {name: shop}},
		authorizerType: REQUEST, authorizerPayloadFormatVersion: "2.0", identitySource: [$request.header.Authorization],
		functionRef: {from: {name: main}}`))
	o := applyFunction(s, `permissions: [{statementID: api, `+invoke+`, principal: apigateway.amazonaws.com,
		apiRef: {from: {name: shop}}}]`)
	s.WaitReady(o, api, authorizer)
	wantSent(s, "AddPermission", `"arn:aws:execute-api:us-west-2:%s:%s/*"`, s.AWS.ID, api.Field("status.apiID"))
	wantSent(s, "CreateAuthorizer",
		`"arn:aws:apigateway:us-west-2:lambda:path/2015-03-31/functions/%s/invocations"`, *o.ARN())
	s.WantIdle()
	s.Delete(o, api, authorizer)
	s.WaitGone(o, api, authorizer)
}

func TestAMappingRefersToAQueueAStreamAndAnAlias(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, resource.Service(), sqs.Service(), dynamodb.Service())
	queue := s.ApplyReady(manifestOf("sqs", "Queue", "jobs", "queueName: jobs"))
	table := s.ApplyReady(manifestOf("dynamodb", "Table", "orders", `tableName: orders, billingMode: PAY_PER_REQUEST,
		attributeDefinitions: [{attributeName: id, attributeType: S}], keySchema: [{attributeName: id, keyType: HASH}],
		streamSpecification: {streamViewType: KEYS_ONLY}`))
	s.WaitReady(applyFunction(s, "publish: true, deadLetterConfig: {queueRef: {from: {name: jobs}}}"))
	suite.Want(s.T, "the dead-letter target", *configuration(s, "main").DeadLetterConfig.TargetArn, *queue.ARN())
	alias := s.ApplyReady(manifest("Alias", "live", `name: live, functionName: main, functionVersion: "1"`))

	jobs := s.ApplyReady(manifest("EventSourceMapping", "jobs",
		"queueRef: {from: {name: jobs}}, aliasRef: {from: {name: live}}"))
	suite.Want(s.T, "the function", jobs.Field("status.functionARN"), *alias.ARN())
	s.ApplyReady(manifest("EventSourceMapping", "orders", `tableRef: {from: {name: orders}}, functionRef: {from: {name: main}},
		startingPosition: LATEST, destinationConfig: {onFailure: {queueRef: {from: {name: jobs}}}}`))
	wantSent(s, "CreateEventSourceMapping", `"EventSourceArn":%q`, *queue.ARN())
	wantSent(s, "CreateEventSourceMapping", `"EventSourceArn":%q`, table.Field("status.latestStreamARN"))
	s.WantIdle()
}

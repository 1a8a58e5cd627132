package lambda_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestAliasPermissionsAndRouting(t *testing.T) {
	s := simulate(t)
	function := applyFunction(s, "publish: true")
	s.WaitReady(function)
	edit(s, function, "code: {"+zipFile("two")+"}")
	const public = `{statementID: url, action: "lambda:InvokeFunction", principal: "*", invokedViaFunctionURL: true}`
	o := s.Apply(manifest("Alias", "live", `name: live, functionName: main, functionVersion: "1", routingConfig: {additionalVersionWeights: {"2": 0.1}},
		permissions: [`+public+`, {statementID: partner, action: "lambda:InvokeFunction", principal: "444455556666", principalOrgID: o-1234567890}]`))
	s.WaitReady(o)
	s.WantIdle()
	policy := func() (string, error) {
		out, err := client(s).GetPolicy(t.Context(), &lambda.GetPolicyInput{FunctionName: new("main"), Qualifier: new("live")})
		if err != nil {
			return "", suite.AbsentIf(err, notFound)
		}
		return *out.Policy, nil
	}

	_, err := client(s).AddPermission(t.Context(), &lambda.AddPermissionInput{
		FunctionName: new("main"), Qualifier: new("live"), StatementId: new("stranger"), Action: new("lambda:*"), Principal: new("*"),
	})
	s.Must(err)
	s.Eventually(func() error {
		if text, err := policy(); err != nil || strings.Contains(text, "stranger") {
			return fmt.Errorf("the policy is %s: %w", text, err)
		}
		return nil
	})
	sent := edit(s, o, `permissions: [`+public+`, {statementID: partner, action: "lambda:InvokeFunction", principal: "444455556666"}]`, "/policy/partner")
	if text, err := policy(); err != nil || strings.Contains(text, "o-1234567890") || !strings.Contains(text, "partner") || strings.Contains(sent, "/policy/url") {
		t.Errorf("after %s the policy is %s: %v", sent, text, err)
	}

	// Lambda refuses a weight for the version that the alias names, so both go in one call.
	edit(s, o, `permissions: null, functionVersion: "2", routingConfig: null`, `{"FunctionVersion":"2","RoutingConfig":{"AdditionalVersionWeights":{}}}`)
	_, err = policy()
	suite.Want(s.T, "reading the policy", err, suite.ErrAbsent)

	url := s.Apply(manifest("FunctionURLConfig", "live", "functionName: main, qualifierRef: {from: {name: live}}, authType: NONE, cors: {maxAge: 5}"))
	s.WaitReady(url)
	suite.Want(s.T, "the URL's target", url.Field("status.functionARN"), *o.ARN())
	edit(s, url, "cors: null, authType: AWS_IAM", `{"Cors":{}}`, "AWS_IAM")
}

func TestHeadersOfAURLThatLambdaReportsInLowerCaseAreNoDifference(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	o := s.ApplyReady(manifest("FunctionURLConfig", "main", `functionName: main, authType: AWS_IAM,
		cors: {allowHeaders: [Content-Type, X-Trace], exposeHeaders: [X-Request-Id]}`))
	s.WantIdle()
	s.WantCalls(writes, 1)
	edit(s, o, "cors: {allowHeaders: [X-Trace]}", `"AllowHeaders":["X-Trace"]`)
	s.WantIdle()
}

const warmAlias = `name: live, functionName: main, functionVersion: "1",
	provisionedConcurrencyConfig: {provisionedConcurrentExecutions: 2}`

var updateAlias = awsproxy.Match{Operation: "UpdateAlias"}

func TestLambdasOwnWeightIsLeftAloneWhileAnAliasMoves(t *testing.T) {
	s := simulate(t)
	withTwoVersions(s)
	o := s.ApplyReady(manifest("Alias", "live", warmAlias+", routingConfig: {additionalVersionWeights: {}}"))
	s.Patch(o, `spec: {functionVersion: "2"}`)
	s.WaitNotReady(o, "Waiting", "allocating")
	s.Patch(o, "spec: {provisionedConcurrencyConfig: {provisionedConcurrentExecutions: 3}}")
	settle(s, o)
	s.WantCalls(updateAlias, 1)
	s.WantIdle()
}

func TestAMoveThatFailedCanBeUndone(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.CrashingVersion = "2" })
	withTwoVersions(s)
	o := s.ApplyReady(manifest("Alias", "live", warmAlias))
	s.Patch(o, `spec: {functionVersion: "2"}`)
	s.WaitNotReady(o, "AWSError", "FUNCTION_ERROR_INIT_FAILURE")
	s.Run(time.Hour)
	s.WantCalls(updateAlias, 1)
	edit(s, o, `functionVersion: "1"`, `{"FunctionVersion":"1","RoutingConfig":{"AdditionalVersionWeights":{}}}`)
}

func TestAnAliasGetsAVersionAndProvisionedConcurrencyInOneEdit(t *testing.T) {
	s := simulate(t)
	withTwoVersions(s)
	o := s.ApplyReady(manifest("Alias", "live", "name: live, functionName: main, functionVersion: $LATEST"))
	s.Patch(o, "spec: {"+warmAlias+"}")
	settle(s, o)
	s.WantCalls(awsproxy.Match{Operation: "PutProvisionedConcurrencyConfig"}, 1)
}

func TestAnAliasDoesNotMoveWithoutItsWeights(t *testing.T) {
	s := simulate(t)
	withTwoVersions(s)
	o := s.ApplyReady(manifest("Alias", "live", `name: live, functionName: main, functionVersion: "1"`))
	s.Patch(o, `spec: {description: canary, functionVersion: "2", routingConfig: {additionalVersionWeights: {"2": 0.9}}}`)
	s.WaitTerminal(o, "AWSError", "already included")
	suite.Want(s.T, "the version behind the alias", *configuration(s, "main:live").Version, "1")
}

func TestWhatLeavesAURLsCORSIsCleared(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	o := s.ApplyReady(manifest("FunctionURLConfig", "main", `functionName: main, authType: AWS_IAM,
		cors: {allowOrigins: ["https://example.com"], allowCredentials: true, allowHeaders: [x-trace], maxAge: 5}`))
	edit(s, o, "cors: {allowCredentials: null, allowHeaders: null}", `{"Cors":{"AllowOrigins":["https://example.com"],"MaxAge":5}}`)
	s.WantIdle()
}

func TestAnAliasesURLIsAdoptedBesideTheFunctionsOwn(t *testing.T) {
	s := simulate(t)
	withTwoVersions(s)
	s.MakeReady("Alias", "live", "name: live, functionName: main, functionVersion: '1'")
	own := s.MakeReady("FunctionURLConfig", "own", "functionName: main, authType: AWS_IAM")
	made, err := client(s).CreateFunctionUrlConfig(t.Context(), &lambda.CreateFunctionUrlConfigInput{
		FunctionName: new("main"), Qualifier: new("live"), AuthType: "AWS_IAM",
	})
	s.Must(err)
	live := s.MakeReady("FunctionURLConfig", "live", "functionName: main, qualifier: live, authType: AWS_IAM",
		"adoption-policy: adopt-or-create")
	suite.Want(t, "the URL", live.Field("status.functionURL"), *made.FunctionUrl)
	s.DeleteAndWait(own)
	s.WantCalls(awsproxy.Operation("DeleteFunctionUrlConfig"), 1)
	s.WantIdle()
}

package lambda_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestVersionNeverClaimsAnothers(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	_, err := client(s).PublishVersion(t.Context(), &lambda.PublishVersionInput{FunctionName: new("main")})
	s.Must(err)
	o := s.Apply(manifest("Version", "late", "functionName: main"))
	s.WaitTerminal(o, "InvalidSpec", "has not changed since version 1")
	latest := s.Apply(`{apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Version, metadata: {name: latest, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"functionName": "main", "version": "$LATEST"}'}}}`)
	s.WaitTerminal(latest, "InvalidSpec", "not the ARN of a published version")

	s.Delete(o, latest)
	s.WaitGone(o, latest)
	wantVersions(s, "1")
}

func TestVersionIsNotPublishedAgainAfterALostReply(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	s.AWS.Add(awsproxy.Rule{Match: publishVersion, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.Apply(manifest("Version", "first", "functionName: main"))
	s.WaitTerminal(o, "CreateUnconfirmed", "PublishVersion")
	s.WantCalls(publishVersion, 1)
	wantVersions(s, "1")
}

func TestVersionSettings(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	read := awsproxy.Match{Operation: "GetProvisionedConcurrencyConfig"}
	s.AWS.Add(awsproxy.Rule{Match: read, Effect: awsproxy.Rewrite(`:900,"Status":"READY"`, `:900,"Status":"FAILED","StatusReason":"FUNCTION_ERROR_INIT_FAILURE"`)})
	o := s.Apply(manifest("Version", "first", "functionName: main, description: first, provisionedConcurrencyConfig: {provisionedConcurrentExecutions: 2}"))
	s.WaitNotReady(o, "Waiting", "allocating")
	s.WaitReady(o)
	s.Patch(o, "spec: {provisionedConcurrencyConfig: {provisionedConcurrentExecutions: 900}}")
	s.WaitNotReady(o, "AWSError", "FUNCTION_ERROR_INIT_FAILURE")
	edit(s, o, "provisionedConcurrencyConfig: null, functionEventInvokeConfig: {maximumEventAgeInSeconds: 60}",
		"DELETE /2019-09-30/functions/main/provisioned-concurrency", "concurrency?Qualifier=1", `event-invoke-config?Qualifier=1 {"MaximumEventAgeInSeconds":60}`)
}

func TestAVersionWithAnEmptyDescriptionShowsTheFunctions(t *testing.T) {
	s := simulate(t)
	s.ApplyReady(function("description: greets"))
	s.ApplyReady(manifest("Version", "first", `functionName: main, description: ""`))
	s.WantIdle()
}

func TestAVersionWaitsForTheWholeConfigurationOfItsFunction(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function(""))
	s.Patch(o, "spec: {"+tooLarge+"}")
	s.WaitTerminal(o, "AWSError", "4KB")
	version := s.Apply(manifest("Version", "first", "functionRef: {from: {name: main}}"))
	s.WaitNotReady(version, "WaitingForReference")
	s.Run(time.Hour)
	wantVersions(s, "")

	edit(s, o, "environment: {variables: {LARGE: small}}")
	s.WaitReady(version)
	suite.Want(s.T, "the published variable", configuration(s, "main:1").Environment.Variables["LARGE"], "small")
}

func TestASnapshotThatFailsIsReportedAndGetsNoTraffic(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.CrashingVersion = "2" })
	o := s.ApplyReady(function("snapStart: {applyOn: PublishedVersions}"))
	s.ApplyReady(manifest("Version", "first", "functionName: main"))
	alias := s.ApplyReady(manifest("Alias", "live", "name: live, functionName: main, functionVersionRef: {from: {name: first}}"))
	edit(s, o, "code: {"+zipFile("crashes")+"}")

	second := s.Apply(manifest("Version", "second", "functionName: main"))
	s.Patch(alias, "spec: {functionVersionRef: {from: {name: second}}}")
	s.WaitTerminal(second, "Failed", "initialization")
	s.WaitNotReady(alias, "WaitingForReference")
	s.WantIdle()
	suite.Want(s.T, "the version behind the alias", *configuration(s, "main:live").Version, "1")
}

func TestARevisionThatACKFilledInHoldsOnlyANewVersion(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	published, err := client(s).PublishVersion(t.Context(), &lambda.PublishVersionInput{FunctionName: new("main")})
	s.Must(err)
	filled := "functionName: main, revisionID: " + *published.RevisionId + ", codeSHA256: '" + *published.CodeSha256 + "'"
	s.ApplyReady(`{apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Version, metadata: {name: first, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"functionName": "main", "version": "1"}'}},
		spec: {` + filled + "}}")
	s.WantIdle()

	s.WaitTerminal(s.Apply(manifest("Version", "second", filled)), "InvalidSpec", "remove it if it was filled in")
	wantVersions(s, "1")
}

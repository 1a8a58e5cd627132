package lambda_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const fullSubnet = "vpcConfig: {subnetIDs: [subnet-f011], securityGroupIDs: [sg-1]}"

var tooLarge = "environment: {variables: {LARGE: " + strings.Repeat("x", 5000) + "}}"

func TestCodeIsNotPublishedAfterItsConfigurationWasRefused(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("publish: true"))
	s.Patch(o, "spec: {timeout: 9, handler: next.handler, code: {"+zipFile("second")+"}, "+tooLarge+"}")
	s.WaitTerminal(o, "AWSError", "4KB")
	s.Run(2 * time.Hour)
	s.WantCalls(updateCode, 0)
	wantVersions(s, "1")
	suite.Want(s.T, "the timeout, which stands alone", *configuration(s, "main").Timeout, 9)
	suite.Want(s.T, "the handler, which the old code lacks", *configuration(s, "main").Handler, "app.handler")

	edit(s, o, "environment: {variables: {LARGE: small}}")
	wantVersions(s, "1 2")
	published := configuration(s, "main:2")
	suite.Want(s.T, "the published variable", published.Environment.Variables["LARGE"], "small")
	suite.Want(s.T, "the published code's size", published.CodeSize, int64(len("second")))
}

func TestCodeIsNotPublishedAfterItsConfigurationFailed(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.FullSubnet = "subnet-f011" })
	o := s.ApplyReady(function("publish: true"))
	s.Patch(o, "spec: {code: {"+zipFile("second")+"}, "+fullSubnet+"}")
	s.WaitTerminal(o, "Failed", "SubnetOutOfIPAddresses")
	s.Run(15 * time.Minute)
	s.WantIdle()
	s.WantCalls(updateCode, 0)

	edit(s, o, "vpcConfig: {subnetIDs: [subnet-2]}")
	wantVersions(s, "1 2")
	suite.Want(s.T, "the published subnet", configuration(s, "main:2").VpcConfig.SubnetIds[0], "subnet-2")
}

func TestUndoingAFailedUpdateClearsTheFailure(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.FullSubnet = "subnet-f011" })
	o := s.ApplyReady(function(""))
	s.Patch(o, "spec: {"+fullSubnet+"}")
	s.WaitTerminal(o, "Failed", "SubnetOutOfIPAddresses")

	edit(s, o, "vpcConfig: null", `{"Role":"`+role+`"}`)
	s.WantIdle()
	s.WantCalls(updateCode, 0)
}

func TestAnEditOfTheConfigurationDoesNotHideCodeThatFailed(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.BrokenPackage = "app.zip" })
	o := s.ApplyReady(function(""))
	old := *configuration(s, "main").CodeSha256
	s.Patch(o, "spec: {code: {zipFile: null, s3Bucket: builds, s3Key: app.zip}}")
	s.WaitTerminal(o, "Failed", "InvalidZipFileException")

	s.Patch(o, "spec: {timeout: 9}")
	s.Run(5 * time.Minute)
	s.WaitTerminal(o, "Failed", "InvalidZipFileException")
	s.WantIdle()
	s.WantCalls(updateCode, 2)

	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.BrokenPackage = "" })
	edit(s, o, "timeout: 10", "app.zip")
	suite.Want(s.T, "whether the old code runs", *configuration(s, "main").CodeSha256 == old, false)
	suite.Want(s.T, "the pending digest", o.Field("status.pendingCodeSHA256"), "")
}

func TestTextThatIsNoDigestOnlyMarksAChange(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function(""))
	edit(s, o, "code: {zipFile: null, s3Bucket: builds, s3Key: app.zip, sha256: build-1}")
	edit(s, o, "code: {sha256: build-2}", "app.zip")
	s.WantIdle()
	s.WantCalls(updateCode, 2)

	s.Patch(o, "spec: {code: {sha256: "+strings.Repeat("ab", 32)+"}}")
	s.WaitNotReady(o, "", "spec.code")
	s.Run(30 * time.Minute)
	s.WaitNotReady(o, "", "spec.code")
}

func TestAnImageIsAdoptedWithoutAskingAboutCodeSigning(t *testing.T) {
	s := simulate(t)
	_, err := client(s).CreateFunction(t.Context(), &lambda.CreateFunctionInput{
		FunctionName: new("imaged"), Role: new(role), PackageType: types.PackageTypeImage,
		Code: &types.FunctionCode{ImageUri: new("111122223333.dkr.ecr.us-west-2.amazonaws.com/app:1")},
	})
	s.Must(err)
	o := s.ApplyReady(`{apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, metadata: {name: imaged, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"name": "imaged"}'}}}`)
	edit(s, o, `codeSigningConfigARN: "", timeout: 9`)
	s.WantCalls(awsproxy.Match{Operation: "GetFunctionCodeSigningConfig"}, 0)
}

func TestAFunctionIsAdoptedInARegionWithNoCodeSigning(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.NoCodeSigning = true })
	o := s.ApplyReady(`{apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, metadata: {name: main, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"name": "main"}'}}}`)
	edit(s, o, `codeSigningConfigARN: "", code: {`+zipFile("two")+"}")
	s.WantCalls(updateCode, 1)
}

func TestADeniedReadOfCodeSigningIsNotTakenForNone(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "GetFunctionCodeSigningConfig"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "AccessDeniedException", Message: "the user is not authorized"}),
	})
	s.WaitNotReady(applyFunction(s, `codeSigningConfigARN: ""`), "", "not authorized")
}

func TestALayerThatFitsOnlyTheNewCodeNamesTheWayOut(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.SizeLimit = 5 })
	layer := s.ApplyReady(manifest("LayerVersion", "helpers", "layerName: helpers, content: {"+zipFile("four")+"}"))
	layers := "layers: ['" + layer.Field("status.ackResourceMetadata.arn") + "']"
	o := s.ApplyReady(function(""))
	s.Patch(o, "spec: {code: {"+zipFile("1")+"}, "+layers+"}")
	s.WaitTerminal(o, "InvalidSpec", "deploy that first")
	s.WantCalls(updateCode, 0)

	edit(s, o, "layers: null")
	edit(s, o, layers)
	suite.Want(s.T, "the layers", len(configuration(s, "main").Layers), 1)
}

func TestARuntimeThatSuitsOnlyTheNewCodeFollowsIt(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("architectures: [arm64], publish: true"))
	edit(s, o, "runtime: go1.x, architectures: [x86_64], code: {"+zipFile("two")+"}")
	wantVersions(s, "1 2")
	version, err := client(s).GetFunctionConfiguration(t.Context(),
		&lambda.GetFunctionConfigurationInput{FunctionName: new("main"), Qualifier: new("2")})
	s.Must(err)
	suite.Want(s.T, "the version's runtime", version.Runtime, "go1.x")
	suite.Want(s.T, "the version's architecture", version.Architectures[0], "x86_64")
	suite.Want(s.T, "the version's code", *version.CodeSha256, *configuration(s, "main").CodeSha256)
	s.WantIdle()
}

func TestARuntimeThatSuitsNoCodeSendsNone(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("architectures: [arm64]"))
	s.Patch(o, "spec: {runtime: go1.x, code: {"+zipFile("two")+"}}")
	s.WaitTerminal(o, "InvalidSpec", "does not support")
	s.WantCalls(updateCode, 0)
}

func TestCodeDoesNotGoAheadOfItsRole(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("architectures: [arm64]"))
	s.Patch(o, "spec: {runtime: go1.x, architectures: [x86_64], role: '"+role+"-2'}")
	s.WaitTerminal(o, "InvalidSpec", "deploy that first")
	s.WantCalls(updateCode, 0)
	edit(s, o, "runtime: python3.13")
	edit(s, o, "runtime: go1.x")
}

package lambda_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestCodeAndConfigurationWaitForEachOther(t *testing.T) {
	s := simulate(t)
	pending := s.AWS.Add(awsproxy.Rule{Match: getFunction, Effect: awsproxy.Rewrite(`"State":"Active"`, `"State":"Pending"`)})
	o := applyFunction(s, "publish: true")
	s.WaitNotReady(o, "Busy", "Pending")
	s.Patch(o, "spec: {memorySize: 512, code: {"+zipFile("second")+"}}")
	s.WaitNotReady(o, "Busy", "Pending")
	s.WantCalls(updateConfiguration, 0)

	updating := s.AWS.Add(awsproxy.Rule{After: &updateConfiguration, Match: getFunction, Effect: awsproxy.Rewrite(`"Successful"`, `"InProgress"`)})
	pending.Remove()
	s.WaitNotReady(o, "Busy", "Updating")
	s.WaitHits(updating, 3)
	s.WantCalls(updateCode, 0)
	updating.Remove()
	s.WaitReady(o)
	s.WantCalls(updateConfiguration, 1)
	s.WantCalls(updateCode, 1)

	wantVersions(s, "1 2")
	published := configuration(s, "main:2")
	suite.Want(s.T, "the published memory", *published.MemorySize, 512)
	suite.Want(s.T, "the published code's size", published.CodeSize, int64(len("second")))
}

func TestFailedUpdateIsReportedAndCanBeMended(t *testing.T) {
	s := simulate(t)
	o := applyFunction(s, "")
	s.WaitReady(o)
	failure := s.AWS.Add(awsproxy.Rule{After: &updateCode, Match: getFunction, Effect: awsproxy.Rewrite(
		`"Successful"`, `"Failed","LastUpdateStatusReasonCode":"InvalidZipFileException","LastUpdateStatusReason":"Could not unzip"`)})
	s.Patch(o, "spec: {code: {"+zipFile("broken")+"}}")
	s.WaitTerminal(o, "Failed", "UpdateFailed", "InvalidZipFileException: Could not unzip")

	s.AWS.Add(awsproxy.Rule{Match: updateCode, Effect: awsproxy.After(failure.Remove)})
	edit(s, o, "code: {"+zipFile("mended")+"}")
	s.WantCalls(updateCode, 2)
}

func TestCodeFromElsewhereIsReplaced(t *testing.T) {
	s := simulate(t)
	const image = "111122223333.dkr.ecr.us-west-2.amazonaws.com/app:"
	inline := applyFunction(s, "")
	imaged := s.Apply(manifest("Function", "imaged", "name: imaged, packageType: Image, role: '"+role+"', code: {imageURI: '"+image+"1'}"))
	s.WaitReady(inline, imaged)
	deploy := func(input lambda.UpdateFunctionCodeInput) {
		_, err := client(s).UpdateFunctionCode(t.Context(), &input)
		s.Must(err)
		s.Run(5 * time.Second)
	}
	restored := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Writes: true, Contains: image + "1"}, Effect: awsproxy.Chain()})
	deploy(lambda.UpdateFunctionCodeInput{FunctionName: new("imaged"), ImageUri: new(image + "2")})
	s.WaitHits(restored, 1)
	restored = s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: updateCode.Operation, Contains: "b25l"}, Effect: awsproxy.Chain()})
	deploy(lambda.UpdateFunctionCodeInput{FunctionName: new("main"), ZipFile: []byte("another")})
	s.WaitHits(restored, 1)
	s.WaitReady(inline, imaged)
	s.WantIdle()
	suite.Want(s.T, "the code's size", configuration(s, "main").CodeSize, int64(len("one")))

	s.Annotate(imaged, "services.k8s.aws/ignore-field-drift", "spec.code")
	edit(s, imaged, "timeout: 9")
	deploy(lambda.UpdateFunctionCodeInput{FunctionName: new("imaged"), ImageUri: new(image + "3")})
	edit(s, imaged, "timeout: 10")
	s.WantCalls(awsproxy.Match{Operation: updateCode.Operation, Contains: "/imaged/"}, 1)
}

func TestRoleThatCannotBeAssumedYet(t *testing.T) {
	s := simulate(t)
	const message = "The role defined for the function cannot be assumed by Lambda."
	refuse := awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterValueException", Message: message})
	atCreate, atUpdate := s.AWS.Add(awsproxy.Rule{Match: createFunction, Effect: refuse}), s.AWS.Add(awsproxy.Rule{Match: updateConfiguration, Effect: refuse})
	o := applyFunction(s, "")
	s.WaitNotReady(o, "Waiting", message)
	atCreate.Remove()
	wantReadyWithinAMinute(s, o)

	s.Patch(o, "spec: {role: '"+role+"-2'}")
	s.WaitNotReady(o, "Waiting", message)
	atUpdate.Remove()
	wantReadyWithinAMinute(s, o)
	suite.Want(s.T, "the role", *configuration(s, "main").Role, role+"-2")
}

func TestFunctionSettingsAreSetAndReset(t *testing.T) {
	s := simulate(t)
	const secret = "hunter2-of-the-database"
	const a, b = `"arn:aws:lambda:us-west-2:444455556666:layer:a:1"`, `"arn:aws:lambda:us-west-2:444455556666:layer:b:1"`
	signing := *s.ApplyReady(manifest("CodeSigningConfig", "signed", `allowedPublishers: {signingProfileVersionARNs:
		["arn:aws:signer:us-west-2:111122223333:/signing-profiles/releases/abcdef1234"]}`)).ARN()
	o := applyFunction(s, "")
	s.WaitReady(o)
	edit(s, o, `reservedConcurrentExecutions: 0, functionEventInvokeConfig: {maximumRetryAttempts: 0, functionName: main}, codeSigningConfigARN: '`+signing+`',
		environment: {variables: {PASSWORD: `+secret+`}}, layers: [`+b+`, `+a+`], vpcConfig: {subnetIDs: [subnet-1], securityGroupIDs: [sg-1]},
		loggingConfig: {logFormat: JSON, systemLogLevel: WARN}, architectures: [arm64]`,
		`"ReservedConcurrentExecutions":0`, `"MaximumRetryAttempts":0`, signing, secret, `"Layers":[`+b+","+a+"]", "subnet-1", "WARN", `["arm64"]`, "ZipFile")
	version := s.Apply(manifest("Version", "first", "functionName: main"))
	s.WaitReady(version)
	if status := o.Field("status") + version.Field("status"); strings.Contains(status, secret) {
		t.Errorf("a variable's value shows in %s", status)
	}
	edit(s, o, "layers: ["+a+", "+b+"]", `"Layers":[`+a+","+b+"]")
	s.Patch(o, "spec: {functionEventInvokeConfig: {functionName: other}}")
	s.WaitTerminal(o, "InvalidSpec", "leave out its functionName")

	edit(s, o, `reservedConcurrentExecutions: null, functionEventInvokeConfig: null, codeSigningConfigARN: "", environment: null, layers: null,
		vpcConfig: {subnetIDs: [], securityGroupIDs: []}, loggingConfig: null, architectures: null`,
		"DELETE /2017-10-31/functions/main/concurrency", "DELETE /2019-09-25/functions/main/event-invoke-config", "DELETE /2020-06-30/functions/main/code-signing-config",
		`"Variables":{}`, `"Layers":[]`, `"SubnetIds":[]`, `"SecurityGroupIds":[]`, `"LoggingConfig":{"LogFormat":"Text","LogGroup":"/aws/lambda/main"}`, `["x86_64"]`)
	if sent := edit(s, o, "code: {zipFile: null, s3Bucket: builds, s3Key: app.zip}", `"S3Key":"app.zip"`); strings.Contains(sent, "ZipFile") {
		t.Errorf("two sources were sent: %s", sent)
	}
	s.WantIdle()
}

// The fake and the controller could share a mistake, which moto would not.
func TestOnMoto(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.LeaveToMoto = true })
	const name = "on-moto"
	const trust = `{"Version": "2012-10-17",
		"Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]}`
	created, err := iam.NewFromConfig(s.AWS.Config).CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: new("worker"), AssumeRolePolicyDocument: new(trust)})
	s.Must(err)
	function := s.Apply(manifest("Function", "main", "name: "+name+", runtime: python3.13, handler: app.handler, reservedConcurrentExecutions: 2, role: '"+
		*created.Role.Arn+"', code: {"+zipFile("one")+"}"))
	version := s.Apply(manifest("Version", "first", "functionRef: {from: {name: main}}"))
	alias := s.Apply(manifest("Alias", "live", `name: live, functionRef: {from: {name: main}}, functionVersionRef: {from: {name: first}},
		permissions: [{statementID: s3, action: "lambda:InvokeFunction", principal: s3.amazonaws.com, sourceARN: "arn:aws:s3:::uploads"}]`))
	layer := s.Make("LayerVersion", "helpers", "layerName: helpers, content: {"+zipFile("one")+"}")
	s.WaitReady(function, version, alias, layer)
	s.DeleteAndWait(layer)
	edit(s, function, "timeout: 9, code: {"+zipFile("second")+"}")
	latest := configuration(s, name)
	suite.Want(s.T, "the timeout", *latest.Timeout, 9)
	suite.Want(s.T, "the code's size", latest.CodeSize, int64(len("second")))
	s.WantIdle()

	s.Destroy(alias, version)
	s.WaitGone(alias, version)
	configuration(s, name)
	s.Delete(function)
	s.WaitGone(function)
	_, err = client(s).GetFunction(t.Context(), &lambda.GetFunctionInput{FunctionName: new(name)})
	suite.Want(s.T, "reading the deleted function", suite.AbsentIf(err, notFound), suite.ErrAbsent)
}

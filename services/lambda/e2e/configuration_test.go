package lambda_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestAKeyWithNothingToEncryptIsNoDifference(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("kmsKeyARN: '" + key + "'"))
	s.WantIdle()
	s.WantCalls(writes, 1)

	edit(s, o, "environment: {variables: {TEAM: b}}", `{"Environment":{"Variables":{"TEAM":"b"}},"KMSKeyArn":"`+key)
	suite.Want(s.T, "the key", aws.ToString(configuration(s, "main").KMSKeyArn), key)
	edit(s, o, "environment: null")
	s.WantIdle()
}

func TestOneEmptyListLeavesADualStackVPC(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("vpcConfig: {subnetIDs: [subnet-1, subnet-2], securityGroupIDs: [sg-1]}"))
	_, err := client(s).UpdateFunctionConfiguration(t.Context(), &lambda.UpdateFunctionConfigurationInput{
		FunctionName: new("main"), VpcConfig: &types.VpcConfig{
			SubnetIds: []string{"subnet-1", "subnet-2"}, SecurityGroupIds: []string{"sg-1"}, Ipv6AllowedForDualStack: new(true),
		},
	})
	s.Must(err)
	s.WantIdle()

	edit(s, o, "vpcConfig: {subnetIDs: [], securityGroupIDs: null}")
	suite.Want(s.T, "the VPC", *configuration(s, "main").VpcConfig.VpcId, "")
	s.WantIdle()
}

func TestALogGroupIsResetWithTheLoggingConfig(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("loggingConfig: {logFormat: Text, logGroup: shared}"))
	edit(s, o, "loggingConfig: null")
	suite.Want(s.T, "the group", *configuration(s, "main").LoggingConfig.LogGroup, "/aws/lambda/main")
	s.WantIdle()
}

func TestEachMemberOfTheLoggingConfigIsReset(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("loggingConfig: {logFormat: JSON, logGroup: shared, systemLogLevel: DEBUG}"))
	edit(s, o, "loggingConfig: {logGroup: null, systemLogLevel: null}")
	logging := configuration(s, "main").LoggingConfig
	suite.Want(s.T, "the group", *logging.LogGroup, "/aws/lambda/main")
	suite.Want(s.T, "the level", logging.SystemLogLevel, "INFO")
	suite.Want(s.T, "the format", logging.LogFormat, "JSON")

	edit(s, o, "loggingConfig: {logGroup: shared, logFormat: null}")
	suite.Want(s.T, "the format", configuration(s, "main").LoggingConfig.LogFormat, "Text")
	s.WantIdle()
}

func TestFilledLogLevelsDoNotKeepTheFormatFromChanging(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("loggingConfig: {logFormat: JSON, applicationLogLevel: INFO, systemLogLevel: INFO}"))
	edit(s, o, "loggingConfig: {logFormat: Text}")
	suite.Want(s.T, "the format", configuration(s, "main").LoggingConfig.LogFormat, "Text")
	s.WantIdle()

	s.Patch(o, "spec: {loggingConfig: {applicationLogLevel: DEBUG}}")
	s.WaitTerminal(o, "AWSError", "LogLevel is not supported")
}

func TestMinusOneEndsAReservation(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("reservedConcurrentExecutions: 5"))
	edit(s, o, "reservedConcurrentExecutions: -1", "DELETE /2017-10-31/functions/main/concurrency")
	s.WantIdle()
}

func TestAFunctionWaitsForItsDestinationAndItsLayer(t *testing.T) {
	s := simulate(t)
	o := applyFunction(s, `layers: ["arn:aws:lambda:us-west-2:${account}:layer:helpers:1"], functionEventInvokeConfig: {
		qualifier: $LATEST, destinationConfig: {onSuccess: {destination: "arn:aws:lambda:us-west-2:${account}:function:next"}}}`)
	s.WaitNotReady(o, "Waiting", "Layer version")
	s.ApplyReady(manifest("LayerVersion", "helpers", "layerName: helpers, content: {"+zipFile("one")+"}"))
	s.WaitNotReady(o, "Waiting", "The destination ARN")
	outsideFunction(s, "next")
	settle(s, o)
}

func TestEmptySettingsAsACKWritesThemAreNoDifference(t *testing.T) {
	s := simulate(t)
	s.ApplyReady(function(`description: "", kmsKeyARN: "", codeSigningConfigARN: "", deadLetterConfig: {}, environment: {},
		layers: [], fileSystemConfigs: [], vpcConfig: {subnetIDs: [], securityGroupIDs: []}, snapStart: {applyOn: None},
		loggingConfig: {}, imageConfig: {}, tracingConfig: {},
		functionEventInvokeConfig: {maximumRetryAttempts: 1, destinationConfig: {onFailure: {}, onSuccess: {}}}`))
	s.WantIdle()
	s.WantCalls(writes, 2)
}

func TestVariablesAreEncryptedAgainWithAnotherKey(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("environment: {variables: {TEAM: a}}"))
	for _, next := range []string{key, key + "6", ""} {
		edit(s, o, "kmsKeyARN: '"+next+"'", `{"Environment":{"Variables":{"TEAM":"a"}},"KMSKeyArn":"`+next+`"}`)
		suite.Want(s.T, "the key", aws.ToString(configuration(s, "main").KMSKeyArn), next)
	}
}

func TestAFunctionMayBeNamedByItsARN(t *testing.T) {
	s := simulate(t)
	const arn = "'arn:aws:lambda:us-west-2:${account}:function:main'"
	o := s.ApplyReady(strings.Replace(function(""), "name: main, runtime", "name: "+arn+", runtime", 1))
	s.ApplyReady(manifest("Version", "first", "functionName: "+arn))
	s.ApplyReady(manifest("Alias", "live", "name: live, functionVersion: '1', functionName: "+arn))
	s.ApplyReady(manifest("FunctionURLConfig", "live", "authType: AWS_IAM, qualifier: live, functionName: "+arn))
	edit(s, o, "loggingConfig: {logGroup: shared}")
	edit(s, o, "loggingConfig: null")
	suite.Want(s.T, "the group", *configuration(s, "main").LoggingConfig.LogGroup, "/aws/lambda/main")
	s.WantIdle()
}

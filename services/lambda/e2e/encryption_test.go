package lambda_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/moto"
)

const encrypted = "kmsKeyARN: '" + key + "', "

func denyKey(s *suite.Simulation, arn string) {
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.DeniedKey = arn })
}

func TestVariablesThatLambdaHidesAreNotTakenForNone(t *testing.T) {
	s := simulate(t)
	denyKey(s, key)
	o := applyFunction(s, encrypted+"environment: {variables: {TEAM: a}}")
	s.WaitNotReady(o, "", "variables cannot be read", "kms:Decrypt")

	edit(s, o, "environment: null", `{"Environment":{"Variables":{}}}`)
	denyKey(s, "")
	suite.Want(t, "the number of variables", len(configuration(s, "main").Environment.Variables), 0)
}

func TestHiddenVariablesThatSpecLacksAreLeftAlone(t *testing.T) {
	s := simulate(t)
	denyKey(s, key)
	o := s.ApplyReady(function(""))
	_, err := client(s).UpdateFunctionConfiguration(t.Context(), &lambda.UpdateFunctionConfigurationInput{
		FunctionName: new("main"), KMSKeyArn: new(key),
		Environment: &types.Environment{Variables: map[string]string{"TEAM": "a"}},
	})
	s.Must(err)
	edit(s, o, "timeout: 9", `{"Timeout":9}`)

	s.Patch(o, "spec: {kmsKeyARN: '"+key+"6'}")
	s.WaitTerminal(o, "InvalidSpec", "cannot be encrypted with another key")
	denyKey(s, "")
	suite.Want(t, "the variable", configuration(s, "main").Environment.Variables["TEAM"], "a")
}

func TestFiltersThatLambdaHidesAreReported(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	denyKey(s, key)
	o := s.Make("EventSourceMapping", "main",
		encrypted+queue+`, functionName: main, filterCriteria: {filters: [{pattern: '{"a": [1]}'}]}`)
	s.WaitNotReady(o, "", "filters cannot be read (AccessDeniedException)", "kms:Decrypt")
	denyKey(s, "")
	s.WaitReady(o)
}

package sfn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	roleARN  = "arn:aws:iam::111122223333:role/workflow"
	groupARN = "arn:aws:logs:us-west-2:111122223333:log-group:workflow"
)

func client(s *suite.Simulation) *sdk.Client { return sdk.NewFromConfig(s.AWS.Config) }

func definition(state string) string {
	return fmt.Sprintf(`{"StartAt": "%[1]s", "States": {"%[1]s": {"Type": "Succeed"}}}`, state)
}

func machineSpec(name string) string {
	return fmt.Sprintf("name: %s, roleARN: '%s', definition: '%s'", name, roleARN, definition("first"))
}

func machine(name, more string) string { return manifest("StateMachine", name, machineSpec(name)+more) }

func describe(s *suite.Simulation, arn *string) *sdk.DescribeStateMachineOutput {
	out, err := client(s).DescribeStateMachine(s.T.Context(), &sdk.DescribeStateMachineInput{StateMachineArn: arn})
	s.Must(err)
	return out
}

func TestSpecsOfACK(t *testing.T) {
	t.Parallel()
	for kind, spec := range map[string]string{
		"Activity": "name: main, tags: [{key: team, value: a}]",
		"StateMachine": machineSpec("main") + ", type_: EXPRESS, tracingConfiguration: {enabled: false}, " +
			"loggingConfiguration: {level: 'OFF', includeExecutionData: false}, tags: [{key: team, value: a}]",
	} {
		t.Run(kind, func(t *testing.T) { simulate(t).CreateThenAdopt("sfn", kind, spec, "TagResource") })
	}
}

func TestACreateThatSucceedsOnSomeoneElsesResourceOwnsNothing(t *testing.T) {
	t.Parallel()
	for kind, spec := range map[string]string{"Activity": "name: main", "StateMachine": machineSpec("main")} {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			_, err := client(s).CreateActivity(t.Context(), &sdk.CreateActivityInput{Name: new("main")})
			s.Must(err)
			_, err = client(s).CreateStateMachine(t.Context(), &sdk.CreateStateMachineInput{
				Name: new("main"), RoleArn: new(roleARN), Definition: new(definition("first")),
				Tags: []types.Tag{{Key: new("team"), Value: new("theirs")}},
			})
			s.Must(err)
			// The first read lags.
			s.AWS.Add(awsproxy.Rule{
				Match: awsproxy.Operation("Describe" + kind), Times: 1,
				Effect: awsproxy.Fail(awsproxy.Error{Code: kind + "DoesNotExist"}),
			})
			o := s.Apply(manifest(kind, "main", spec))
			s.WaitTerminal(o, "NotOwned")
			s.Delete(o)
			s.WaitGone(o)
			s.WantCalls(awsproxy.Operation("Create"+kind), 1)
			s.WantCalls(awsproxy.Match{Writes: true}, 1)
		})
	}
}

func TestACrashAfterEachWrite(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Writes: true}, Effect: awsproxy.Chain(awsproxy.After(s.Kill), awsproxy.LoseReply()),
	})
	o, activity := s.Apply(machine("main", ", publish: true")), s.Apply(manifest("Activity", "main", "name: main"))
	s.WaitReady(o, activity)
	s.Patch(o, "spec: {definition: '"+definition("second")+"'}")
	s.WaitReady(o)
	suite.Want(t, "the version", o.Field("status.stateMachineVersionARN"), *arnOf(o)+":2")
	s.Delete(o, activity)
	s.WaitGone(o, activity)
	s.WantCalls(awsproxy.Match{Writes: true}, 5)
}

func TestSettingsAreResetButEncryptionStays(t *testing.T) {
	s := simulate(t)
	o := s.Apply(machine("main", `, tracingConfiguration: {enabled: true},
  encryptionConfiguration: {type: CUSTOMER_MANAGED_KMS_KEY, kmsKeyID: alias/mine, kmsDataKeyReusePeriodSeconds: 60},
  loggingConfiguration: {level: ALL, includeExecutionData: true,
    destinations: [{cloudWatchLogsLogGroup: {logGroupARN: '`+groupARN+`'}}]}`))
	s.WaitReady(o)
	group := describe(s, arnOf(o)).LoggingConfiguration.Destinations[0].CloudWatchLogsLogGroup
	suite.Want(t, "the log group", *group.LogGroupArn, groupARN+":*")
	s.WantIdle()

	s.Patch(o, "spec: {tracingConfiguration: null, encryptionConfiguration: null, loggingConfiguration: null}")
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.encryptionConfiguration", "AWS_OWNED_KEY")
	got := describe(s, arnOf(o))
	suite.Want(t, "the logging", fmt.Sprint(got.LoggingConfiguration.Level, got.LoggingConfiguration.Destinations), "OFF[]")
	suite.Want(t, "the tracing", got.TracingConfiguration.Enabled, false)
	suite.Want(t, "the key", aws.ToString(got.EncryptionConfiguration.KmsKeyId), "alias/mine")

	s.Patch(o, "spec: {encryptionConfiguration: {type: AWS_OWNED_KEY}}")
	s.WaitReady(o)
	suite.Want(t, "the key", describe(s, arnOf(o)).EncryptionConfiguration.KmsKeyId, nil)
	s.WantIdle()
}

func TestRefusedLoggingHoldsUpNoDefinition(t *testing.T) {
	s := simulate(t)
	o := s.Apply(machine("main", ""))
	s.WaitReady(o)
	s.Patch(o, "spec: {loggingConfiguration: {level: ALL}, definition: '"+definition("second")+"'}")
	s.WaitTerminal(o, "", "InvalidLoggingConfiguration")
	suite.Want(t, "the definition", *describe(s, arnOf(o)).Definition, definition("second"))
}

// Reported in aws/aws-cdk#26432.
func TestAStateMachineWaitsForItsRole(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("CreateStateMachine"), Times: 2, Effect: awsproxy.Fail(awsproxy.Error{
		Code:    "AccessDeniedException",
		Message: "The state machine IAM Role is not authorized to access the Log Destination",
	})})
	o := s.Apply(machine("main", ""))
	s.WaitNotReady(o, "Waiting", "the role")
	s.WaitReady(o)
}

func TestARunningExecutionHoldsUpTheDeletion(t *testing.T) {
	s := simulate(t)
	finishing, forced := s.Apply(machine("finishing", "")), s.Apply(machine("forced", ""))
	express := s.Apply(machine("express", ", type_: EXPRESS"))
	s.WaitReady(finishing, forced, express)
	start := func(o suite.Object) *string {
		out, err := client(s).StartExecution(t.Context(),
			&sdk.StartExecutionInput{StateMachineArn: arnOf(o), Name: new("order-1")})
		s.Must(err)
		s.Delete(o)
		s.WaitNotReady(o, "DeletionBlocked", "order-1")
		return out.ExecutionArn
	}
	execution := start(finishing)
	start(forced)
	s.WantCalls(awsproxy.Operation("DeleteStateMachine"), 0)

	_, err := client(s).StopExecution(t.Context(), &sdk.StopExecutionInput{ExecutionArn: execution})
	s.Must(err)
	s.RunAdvice(forced, suite.ToForceDelete)
	s.Delete(express)
	s.WaitGone(finishing, forced, express)
	s.WantCalls(awsproxy.Operation("DeleteStateMachine"), 3)
}

func TestANameIsReusedOnceItsDeletionEnds(t *testing.T) {
	s := simulate(t)
	old := s.Apply(machine("main", ""))
	s.WaitReady(old)
	s.Delete(old)
	s.Run(time.Minute)
	s.WaitNotReady(old, "Deleting")
	next := s.Apply(manifest("StateMachine", "next", machineSpec("main")))
	s.WaitGone(old)
	s.WaitReady(next)
	suite.Want(t, "the status", describe(s, arnOf(next)).Status, types.StateMachineStatusActive)
	s.WantCalls(awsproxy.Operation("DeleteStateMachine"), 1)
}

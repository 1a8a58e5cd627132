package secretsmanager_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ackord/ackord/services/secretsmanager/fakesecretsmanager"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	rotator = "arn:aws:lambda:us-west-2:111122223333:function:rotate"
	rotated = secret + "  rotationLambdaARN: " + rotator + "\n" +
		"  rotationRules: {scheduleExpression: rate(10 days), duration: 3h}\n"
	adopting = `{apiVersion: secretsmanager.services.k8s.aws/v1alpha1, kind: Secret, metadata: {name: app, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"name": "app"}'}}}`
)

var schedules = awsproxy.Match{Operation: "RotateSecret"}

// rotate does what the schedule would, and returns the new value.
func rotate(s *suite.Simulation, input sdk.RotateSecretInput) string {
	s.T.Helper()
	input.SecretId = new("app")
	_, err := client(s).RotateSecret(s.T.Context(), &input)
	s.Must(err)
	out, err := client(s).GetSecretValue(s.T.Context(), &sdk.GetSecretValueInput{SecretId: new("app")})
	s.Must(err)
	return *out.SecretString
}

func waitRotation(s *suite.Simulation, enabled bool) {
	s.T.Helper()
	s.Eventually(func() error {
		if aws.ToBool(describe(s).RotationEnabled) != enabled {
			return errors.New("rotation has not been switched")
		}
		return nil
	})
}

func TestRotationIsScheduledAndNeverStarted(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	s.AWS.Add(awsproxy.Rule{Match: schedules, Effect: awsproxy.After(s.Kill), Times: 1})
	o := s.Apply(rotated)
	s.WaitKilled()
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(schedules, 1)
	if o.Field("status.rotationEnabled") != "true" || o.Field("status.rotationLambdaARN") != rotator {
		t.Errorf("status is %s", o.Field("status"))
	}

	s.Edit(o, "rotationRules: {duration: null}")
	if rules := describe(s).RotationRules; rules.Duration != nil {
		t.Errorf("the window is still %s", *rules.Duration)
	}
	s.Edit(o, "rotationRules: {scheduleExpression: null, automaticallyAfterDays: 30}")
	if rules := describe(s).RotationRules; rules.ScheduleExpression != nil || *rules.AutomaticallyAfterDays != 30 {
		t.Errorf("the schedule is %+v", rules)
	}

	_, err := client(s).CancelRotateSecret(t.Context(), &sdk.CancelRotateSecretInput{SecretId: new("app")})
	s.Must(err)
	waitRotation(s, true)
	waitValue(s, o, "first-value")

	s.Delete(o)
	s.WaitGone(o)
}

func TestARotatedValueStaysUntilTheSourceChanges(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	from := source(s, "first-value")
	o := s.Apply(rotated)
	s.WaitReady(o)
	value := rotate(s, sdk.RotateSecretInput{})
	s.WantIdle()
	s.Annotate(from, "touched", "yes")
	s.Edit(o, "description: edited, rotationLambdaARN: "+rotator+"-2")
	waitValue(s, o, value)
	s.WantCalls(puts, 0)

	s.Patch(from, "data: {password: "+encoded("second-value")+"}")
	waitValue(s, o, "second-value")
}

func TestRotationEndsOnlyWhenSpecSaysSo(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(rotated)
	s.WaitReady(o)
	s.Edit(o, "rotationEnabled: false")
	waitRotation(s, false)
	s.WantIdle()
	s.Edit(o, "rotationEnabled: null")
	waitRotation(s, true)

	s.Patch(o, "spec: {rotationLambdaARN: null, rotationRules: null}")
	s.WaitAdvisory(o, "spec.rotationEnabled", "false")
	s.WantIdle()
	waitRotation(s, true)
	s.Edit(o, "rotationEnabled: false")
	waitRotation(s, false)
	s.WantIdle()
	waitValue(s, o, "first-value")
}

func TestRotationWaitsForItsFunctionAndNeedsOneSchedule(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	moto.Fake(s.AWS, func(f *fakesecretsmanager.Fake) { f.UnreachableFunction = rotator })
	o := s.Apply(secret + "  rotationLambdaARN: " + rotator + "\n")
	s.WaitTerminal(o, "InvalidSpec", "needs a schedule")
	s.Patch(o, "spec: {rotationRules: {automaticallyAfterDays: 7, scheduleExpression: rate(7 days)}}")
	s.WaitTerminal(o, "InvalidSpec", "not both")
	s.Patch(o, "spec: {rotationRules: {scheduleExpression: null}}")
	s.WaitNotReady(o, "Waiting", "the rotation function")
	moto.Fake(s.AWS, func(f *fakesecretsmanager.Fake) { f.UnreachableFunction = "" })
	s.Run(time.Minute)
	waitRotation(s, true)
	s.WaitReady(o)
}

func TestAdoptionFillsRotationAndPolicyAndChangesNeither(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	_, err := client(s).CreateSecret(t.Context(), &sdk.CreateSecretInput{Name: new("app"), SecretString: new("theirs")})
	s.Must(err)
	putPolicy(s, policyFor(partner))
	value := rotate(s, sdk.RotateSecretInput{
		RotationLambdaARN: new(rotator), RotationRules: &types.RotationRulesType{ScheduleExpression: new("rate(10 days)")},
	})
	o := s.Apply(adopting)
	s.WaitReady(o)
	s.WantIdle()
	if o.Field("spec.rotationLambdaARN") != rotator || !strings.Contains(o.Field("spec.resourcePolicy"), "444455556666") {
		t.Errorf("spec is %s", o.Field("spec"))
	}
	s.WantCalls(schedules, 0)
	s.WantCalls(policyPuts, 0)

	// What was filled in can be sent.
	s.Edit(o, "rotationRules: {duration: 2h}")
	waitValue(s, o, value)
}

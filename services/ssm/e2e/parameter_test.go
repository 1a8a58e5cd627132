package ssm_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const secure = "name: /app/password, type: SecureString"

var puts = awsproxy.Match{Operation: "PutParameter"}

func putTheirs(s *suite.Simulation) {
	_, err := sdk.NewFromConfig(s.AWS.Config).PutParameter(s.T.Context(), &sdk.PutParameterInput{
		Name: new(
			"/app/password",
		),
		Value: new("their-own-password"),
		Type:  types.ParameterTypeSecureString,
		KeyId: new("alias/theirs"),
	})
	s.Must(err)
}

func wantValue(s *suite.Simulation, o suite.Object, value string) {
	s.T.Helper()
	got, err := valueOf(s.T.Context(), s.AWS.Config, o)
	s.Must(err)
	suite.Want(s.T, "the value", got, value)
}

func settings(s *suite.Simulation) types.ParameterMetadata {
	out, err := sdk.NewFromConfig(s.AWS.Config).DescribeParameters(s.T.Context(), &sdk.DescribeParametersInput{})
	s.Must(err)
	return out.Parameters[0]
}

func wantHidden(s *suite.Simulation, o suite.Object, value string) {
	s.T.Helper()
	s.Must(s.Refresh(o))
	suite.Want(
		s.T,
		"the value shows",
		strings.Contains(o.Field("status")+o.Field("metadata")+fmt.Sprint(s.Events(o)), value),
		false,
	)
}

func TestAnothersParameterIsNeitherOverwrittenNorDeleted(t *testing.T) {
	for _, when := range []string{"before", "between the read and the create"} {
		t.Run(when, func(t *testing.T) {
			s := simulate(t)
			if when == "before" {
				putTheirs(s)
			} else {
				s.AWS.Add(awsproxy.Rule{Match: puts, Times: 1, Effect: awsproxy.Before(func() { putTheirs(s) })})
			}
			o := s.Apply(manifest("Parameter", "password", secure+", value: ours"))
			s.WaitTerminal(o, "NotOwned")
			s.DeleteAndWait(o)
			wantValue(s, o, "their-own-password")
		})
	}
}

func TestASecureValueIsRepairedAndNeverShown(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: puts, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.ApplyReady(manifest("Parameter", "password", secure+", value: first-password-1"))
	s.WantIdle()
	s.WantCalls(puts, 1)
	wantHidden(s, o, "first-password-1")

	s.AWS.Add(awsproxy.Rule{Match: puts, Times: 1, Effect: awsproxy.Fail(awsproxy.Error{
		Code: "ParameterPatternMismatchException", Message: "Parameter value, second-password-2, does not match",
	})})
	s.Patch(o, "spec: {value: second-password-2}")
	s.WaitNotReady(o, "AWSError", "ParameterPatternMismatchException")
	wantHidden(s, o, "second-password-2")
	s.Annotate(o, "services.k8s.aws/preview", "true")
	s.WaitNotReady(o, "Preview")
	wantHidden(s, o, "second-password-2")
	wantHidden(s, o, "first-password-1")
	s.Annotate(o, "services.k8s.aws/preview", "false")
	s.WaitReady(o)
	wantValue(s, o, "second-password-2")
}

func TestAnObserverCannotTestAGuess(t *testing.T) {
	s := simulate(t)
	putTheirs(s)
	wrong := s.ApplyReady(manifest("Parameter", "wrong", secure+", value: a-wrong-guess", "read-only: 'true'"))
	suite.Want(t, "it says that the value differs", strings.Contains(wrong.Field("status"), "differs"), false)
	wantHidden(s, wrong, "their-own-password")
}

func TestAnAdoptedSecureStringKeepsItsValueAndKeyThroughAnEdit(t *testing.T) {
	s := simulate(t)
	putTheirs(s)
	o := s.ApplyReady(manifest("Parameter", "password", "name: /app/password", "adoption-policy: adopt"))
	suite.Want(t, "spec.value", o.Field("spec.value"), "")
	s.Edit(o, "description: ours now, keyID: null")
	wantValue(s, o, "their-own-password")
	suite.Want(t, "the key", aws.ToString(settings(s).KeyId), "alias/theirs")
	wantHidden(s, o, "their-own-password")
}

func TestAValueFromASecretReplacesAnAdoptedOneOnlyWhenItChanges(t *testing.T) {
	s := simulate(t)
	putTheirs(s)
	secret := s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: source}, data: {password: b3Vycw==}}")
	o := s.Apply(manifest(
		"Parameter",
		"password",
		secure+", description: ours now, secretValue: {name: source, key: password}",
		"adoption-policy: adopt-or-create",
	))
	s.WaitNotReady(o, "SecretNotSent")
	wantValue(s, o, "their-own-password")
	s.Patch(secret, "data: {password: bmV3}")
	s.WaitReady(o)
	wantValue(s, o, "new")
	suite.Want(t, "the key", aws.ToString(settings(s).KeyId), "alias/theirs")
	s.WantIdle()
	s.Patch(o, "spec: {value: both}")
	s.WaitTerminal(o, "InvalidSpec", "keep one")
}

func TestRemovedSettingsOfAParameterAreResetAndItsTierStays(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest(
		"Parameter",
		"limit",
		`name: limit, type: String, value: "10", description: A limit, allowedPattern: '^\d+$',
  tier: Intelligent-Tiering, policies: '[{"Type": "NoChangeNotification", "Version": "1.0",
  "Attributes": {"After": "30", "Unit": "Days"}},
    {"Type": "Expiration", "Version": "1.0", "Attributes": {"Timestamp": "2040-01-01T00:00:00Z"}}]'`,
	),
	)
	s.WantIdle()
	s.WantCalls(puts, 1)
	s.Edit(o, "description: null, allowedPattern: null, tier: null, policies: null")
	got := settings(s)
	suite.Want(
		t,
		"the settings",
		fmt.Sprintf(
			"%q %q %s %d",
			aws.ToString(got.Description),
			aws.ToString(got.AllowedPattern),
			got.Tier,
			len(got.Policies),
		),
		`"" "" Advanced 0`,
	)
	s.Edit(o, "value: many")
	s.WantIdle()
}

func TestAParameterNeedsAValueAndAPlainName(t *testing.T) {
	s := simulate(t)
	s.WaitTerminal(s.Apply(manifest("Parameter", "empty", secure)), "InvalidSpec", "value or secretValue")
	s.WaitTerminal(
		s.Apply(manifest("Parameter", "old", "name: 'limit:1', type: String, value: x")),
		"InvalidSpec",
		"name alone",
	)
	s.WantCalls(puts, 0)
}

func TestAParameterThatACKStoredIsTakenOverAsItIs(t *testing.T) {
	s := simulate(t)
	putTheirs(s)
	o := s.Apply(
		storedByACK(
			"Parameter",
			secure+", value: their-own-password, tier: Standard, dataType: text",
			"",
			"version: 1",
		),
	)
	s.Run(time.Minute)
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "AddTagsToResource"}, 1)
	s.WantCalls(puts, 0)
}

func TestAValueMovesToASecretAndBack(t *testing.T) {
	for _, kind := range []string{"String", "SecureString"} {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: source}, data: {password: bmV3}}")
			o := s.ApplyReady(manifest("Parameter", "password", "name: /app/password, value: old, type: "+kind))
			s.Edit(o, "value: null, secretValue: {name: source, key: password}")
			wantValue(s, o, "new")
			s.Edit(o, "description: edited")
			wantValue(s, o, "new")
			s.WantIdle()
			s.Edit(o, "value: old, secretValue: null")
			wantValue(s, o, "old")
			s.WantIdle()
		})
	}
}

func TestARotatedValueGoesOnlyByForce(t *testing.T) {
	for name, value := range map[string]string{
		"value": "value: placeholder", "secretValue": "secretValue: {name: source, key: password}",
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: source}, data: {password: b3Vycw==}}")
			o := s.MakeReady("Parameter", "password", secure+", "+value, "ignore-field-drift: spec."+name)
			_, err := sdk.NewFromConfig(s.AWS.Config).PutParameter(t.Context(),
				&sdk.PutParameterInput{Name: nameOf(o), Value: new("rotated-password"), Overwrite: new(true)})
			s.Must(err)
			s.Edit(o, "description: sends the rotated value back")
			s.Delete(o)
			s.WaitNotReady(o, "DeletionBlocked", "version 3", "force-delete")
			wantValue(s, o, "rotated-password")
			wantHidden(s, o, "rotated-password")
			s.Annotate(o, "services.k8s.aws/force-delete", "true")
			s.WaitGone(o)
			s.WantCalls(awsproxy.Operation("DeleteParameter"), 1)
		})
	}
}

func TestAnAdoptedValueThatWasNeverSentGoesOnlyByForce(t *testing.T) {
	s := simulate(t)
	s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: source}, data: {password: b3Vycw==}}")
	o := s.Make("Parameter", "password", secure+", secretValue: {name: source, key: password}",
		"adoption-policy: adopt-or-create", "deletion-policy: delete")
	_, err := sdk.NewFromConfig(s.AWS.Config).PutParameter(t.Context(),
		&sdk.PutParameterInput{Name: nameOf(o), Type: "SecureString", Value: new("the-only-copy")})
	s.Must(err)
	s.WaitNotReady(o, "SecretNotSent")
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "version 1", "force-delete")
	wantValue(s, o, "the-only-copy")
}

func TestAValueThatSpecHadGoesWithItsObject(t *testing.T) {
	s := simulate(t)
	secret := s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: source}, data: {password: b3Vycw==}}")
	hidden := s.MakeReady("Parameter", "password", secure+", secretValue: {name: source, key: password}")
	s.Patch(secret, "data: {password: bmV3}")
	s.Edit(hidden, "description: edited")
	wantValue(s, hidden, "new")
	plain := s.MakeReady("Parameter", "plain", "name: plain, type: String, value: old")
	s.Patch(plain, "spec: {value: unsent}")
	s.Delete(secret)
	s.DeleteAndWait(hidden, plain)
	s.WantCalls(awsproxy.Operation("DeleteParameter"), 2)
}

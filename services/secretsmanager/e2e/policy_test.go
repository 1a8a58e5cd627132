package secretsmanager_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	partner = `{"AWS":"arn:aws:iam::444455556666:root"}`
	anyone  = `"*"`
)

var policyPuts = awsproxy.Match{Operation: "PutResourcePolicy"}

func policyFor(principal string) string {
	return `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":` + principal +
		`,"Action":"secretsmanager:GetSecretValue","Resource":"*"}]}`
}

func putPolicy(s *suite.Simulation, policy string) {
	s.T.Helper()
	_, err := client(s).PutResourcePolicy(s.T.Context(),
		&sdk.PutResourcePolicyInput{SecretId: new("app"), ResourcePolicy: &policy})
	s.Must(err)
}

// waitPolicy passes over white space.
func waitPolicy(s *suite.Simulation, want string) {
	s.T.Helper()
	s.Eventually(func() error {
		out, err := client(s).GetResourcePolicy(s.T.Context(), &sdk.GetResourcePolicyInput{SecretId: new("app")})
		s.Must(err)
		if got := strings.Join(strings.Fields(aws.ToString(out.ResourcePolicy)), ""); got != want {
			return fmt.Errorf("the policy is %s, want %s", got, want)
		}
		return nil
	})
}

func TestAResourcePolicyIsEnforcedAndGoesOnlyWhenEmptied(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret + "  resourcePolicy: '" + policyFor(partner) + "'\n")
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(policyPuts, 1)
	putPolicy(s, policyFor(anyone))
	waitPolicy(s, policyFor(partner))

	s.Patch(o, "spec: {resourcePolicy: null}")
	s.WaitAdvisory(o, "spec.resourcePolicy")
	s.WantIdle()
	waitPolicy(s, policyFor(partner))
	s.Edit(o, `resourcePolicy: ""`)
	waitPolicy(s, "")
	s.WantIdle()
}

func TestASecretWithAPolicyIsRestoredThoughThatCannotBeRead(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	spec := "name: app, resourcePolicy: '" + policyFor(partner) + "'"
	s.DeleteAndWait(s.MakeReady("Secret", "app", spec))
	o := s.MakeReady("Secret", "app", spec)
	s.WantCalls(awsproxy.Operation("RestoreSecret"), 1)

	_, err := client(s).DeleteSecret(t.Context(), &sdk.DeleteSecretInput{SecretId: new("app")})
	s.Must(err)
	s.WaitTerminal(o, "Failed", "restore-secret")
	s.DeleteAndWait(o)
	s.WantCalls(policyPuts, 1)
}

func TestAPublicPolicyNeedsToBeAskedFor(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret + "  resourcePolicy: '" + policyFor(anyone) + "'\n")
	s.WaitTerminal(o, "InvalidSpec", "spec.blockPublicPolicy")
	waitPolicy(s, "")
	s.Edit(o, "blockPublicPolicy: false")
	waitPolicy(s, policyFor(anyone))
	s.WantIdle()

	s.Patch(o, "spec: {blockPublicPolicy: null}")
	s.WaitTerminal(o, "InvalidSpec", "spec.blockPublicPolicy")
	s.Edit(o, "resourcePolicy: '"+policyFor(partner)+"'")
	s.WantIdle()
}

func TestBlockPublicPolicyAloneSendsNothing(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	s.WaitReady(s.Apply(secret + "  blockPublicPolicy: true\n"))
	s.WantIdle()
	s.WantCalls(policyPuts, 0)
}

func TestAPolicyAndARotationThatSpecOmitsAreLeftAlone(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	source(s, "first-value")
	o := s.Apply(secret)
	s.WaitReady(o)
	putPolicy(s, policyFor(partner))
	rotate(s, sdk.RotateSecretInput{RotationLambdaARN: new(rotator)})
	s.WantIdle()
	waitPolicy(s, policyFor(partner))
	waitRotation(s, true)
	s.WantCalls(awsproxy.Match{Operation: "GetResourcePolicy"}, 0)
}

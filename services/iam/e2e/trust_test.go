package iam_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func trusting(name, principals string) string {
	return manifest("Role", name, "name: "+name+`, assumeRolePolicyDocument: '{"Version": "2012-10-17", "Statement": [`+
		`{"Effect": "Allow", "Principal": {"AWS": [`+principals+`]}, "Action": "sts:AssumeRole"}]}'`)
}

func wantTrusted(s *suite.Simulation, o suite.Object, principal string) {
	s.T.Helper()
	document, err := url.PathUnescape(*getRole(s, o).AssumeRolePolicyDocument)
	if err != nil || !strings.Contains(document, `"`+principal+`"`) || strings.Contains(document, "Deny") {
		s.T.Errorf("the trust policy is %s (%v), want one for %s", document, err, principal)
	}
}

func TestATrustPolicyWaitsForTheRoleThatItNames(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(trusting("target", `"arn:aws:iam::${account}:role/caller", "111122223333"`))
	s.WaitNotReady(o, "Waiting", "Invalid principal", "role/caller")
	caller := s.Apply(role("caller", ""))
	s.WaitReadyWithoutStalling(o)
	s.WantIdle()

	// The policy keeps the old role's id, and so must be written again for a new one.
	s.Delete(caller)
	s.WaitGone(caller)
	s.WaitNotReady(o, "Waiting", "role/caller")
	s.Apply(role("caller", ""))
	s.WaitReadyWithoutStalling(o)
	wantTrusted(s, o, s.AWS.RoleARN("caller"))
}

func TestATrustPolicyDoesNotWaitForAGroup(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(trusting("target", `"arn:aws:iam::${account}:group/admins"`))
	s.WaitTerminal(o, "AWSError", "Invalid principal", "group/admins")
	s.WantCalls(awsproxy.Operation("CreateRole"), 1)
}

func TestAnAccountThatIsTrustedByAnARNOfSTSCausesNoWrite(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(trusting("target", `"arn:aws:sts::111122223333:root"`))
	s.WaitReady(o)
	wantTrusted(s, o, "arn:aws:iam::111122223333:root")
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestARoleCanTrustItself(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	for name, others := range map[string]string{"alone": "", "shared": `, "111122223333"`} {
		o := s.Apply(trusting(name, `"`+s.AWS.RoleARN(name)+`"`+others))
		s.WaitReadyWithoutStalling(o)
		wantTrusted(s, o, s.AWS.RoleARN(name))
	}
	s.WantCalls(awsproxy.Match{Operation: "CreateRole"}, 2)
	s.WantIdle()
}

func TestANewRoleIsNeverReadyWithItsIDForAnARN(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakeiam.Fake) { f.IDForARN = time.Minute })
	o := s.Apply(role("worker", "path: /apps/"))
	s.WaitReady(o)
	s.Must(wantField(o, "status.ackResourceMetadata.arn", s.AWS.RoleARN("apps/worker")))
	s.WantIdle()
}

func TestARoleIsCreatedWithNoSigninDuration(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(role("worker", "maxSigninSessionDuration: 0, permissionsBoundary: '', description: ''"))
	s.WaitReadyWithoutStalling(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

package kms_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func createRole(s *suite.Simulation, name string) {
	s.T.Helper()
	_, err := iam.NewFromConfig(s.AWS.Config).CreateRole(s.T.Context(), &iam.CreateRoleInput{
		RoleName: &name, AssumeRolePolicyDocument: new(`{"Version": "2012-10-17", "Statement": [` +
			`{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}`),
	})
	s.Must(err)
}

func deleteRole(s *suite.Simulation, name string) {
	s.T.Helper()
	_, err := iam.NewFromConfig(s.AWS.Config).DeleteRole(s.T.Context(), &iam.DeleteRoleInput{RoleName: &name})
	s.Must(err)
}

func TestAKeyPolicyWaitsForTheRoleThatItNames(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(manifest("Key", "main", `policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", `+
		`"Principal": {"AWS": ["${account}", "arn:aws:iam::${account}:role/app"]}, "Action": "kms:*", "Resource": "*"}]}'`))
	s.WaitNotReady(o, "Waiting", "invalid principals")
	createRole(s, "app")
	s.WaitReadyWithoutStalling(o)
	s.WantIdle()

	// The policy keeps the old role's id, and so must be written again for a new one.
	deleteRole(s, "app")
	s.WaitNotReady(o, "Waiting", "invalid principals")
	createRole(s, "app")
	s.WaitReadyWithoutStalling(o)
	got, err := kms.NewFromConfig(s.AWS.Config).GetKeyPolicy(t.Context(), &kms.GetKeyPolicyInput{KeyId: keyID(o)})
	s.Must(err)
	suite.Want(t, "whether the policy names the role", strings.Contains(*got.Policy, "role/app"), true)
	keys, err := countLiveKeys(t.Context(), s.AWS.Config)
	s.Must(err)
	suite.Want(t, "the number of keys", keys, 1)
}

func TestAGrantFollowsItsPrincipals(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(manifest("Grant", "main", "operations: [Encrypt, Decrypt], keyID: "+*outsideKey(s, "shared").KeyId+
		", granteePrincipal: '"+s.AWS.RoleARN("app")+"', retiringPrincipal: '"+s.AWS.RoleARN("admin")+"'"))
	s.WaitNotReady(o, "Waiting", "principals", "InvalidArnException")
	createRole(s, "app")
	createRole(s, "admin")
	s.WaitNotReady(o, "Busy", "AROA")
	s.WaitReadyWithoutStalling(o)

	deleteRole(s, "admin")
	s.WantIdle()
	s.WaitReady(o)

	deleteRole(s, "app")
	createRole(s, "app")
	s.WaitNotReady(o, "Busy", "AROA", "apply it again")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Operation: "RevokeGrant"}, 1)
}

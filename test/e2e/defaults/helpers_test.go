// Package defaults_test covers the administrator's defaults.
package defaults_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("ec2", "Instance", "LaunchTemplate")
	suite.Main(m, fakeec2.Service, fakeiam.Service, fakesns.Service)
}

const (
	trust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`
	// own is the spec of a role that needs no default.
	own = "assumeRolePolicyDocument: '" + trust + "'"
)

// scene is an IAM controller with a namespace of its own for the ConfigMap.
type scene struct {
	*suite.Scenario
	system *suite.Scenario
	iam    *iam.Client
	// first and second are the ARNs of two policies.
	first, second string
}

// prepare gives the controller no right to read the ConfigMap, and does not start it.
func prepare(t *testing.T) *scene {
	t.Parallel()
	s := &scene{Scenario: suite.Prepare(t, "iam")}
	s.system, s.iam = s.AddNamespace(), iam.NewFromConfig(s.AWS.Config)
	s.Controller.Env["ACK_SYSTEM_NAMESPACE"], s.Controller.Flags["enable-defaults"] = s.system.Namespace, "true"
	s.first, s.second = s.createPolicy("first"), s.createPolicy("second")
	return s
}

func start(t *testing.T) *scene {
	s := prepare(t)
	s.allowReading()
	s.Start()
	return s
}

func (s *scene) allowReading() {
	s.system.Kubectl("create", "role", "defaults", "--verb=list,watch", "--resource=configmaps", "--resource-name=ack-iam-defaults")
	s.system.Kubectl("create", "rolebinding", "defaults", "--role=defaults", "--serviceaccount=ack-system:ack-iam-controller")
}

func (s *scene) createPolicy(name string) string {
	out, err := s.iam.CreatePolicy(s.T.Context(), &iam.CreatePolicyInput{
		PolicyName: &name, PolicyDocument: new(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`),
	})
	s.Must(err)
	return *out.Policy.Arn
}

// setDefaults replaces the entry for roles with the lines.
func (s *scene) setDefaults(lines ...string) {
	s.T.Helper()
	entry, err := json.Marshal(strings.Join(lines, "\n"))
	s.Must(err)
	s.system.Apply(fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ack-iam-defaults}\ndata: {Role: %s}", entry))
}

func (s *scene) role(name string, fields ...string) suite.Object {
	s.T.Helper()
	return s.annotatedRole(name, "", fields...)
}

func (s *scene) annotatedRole(name, annotations string, fields ...string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf("apiVersion: iam.services.k8s.aws/v1alpha1\nkind: Role\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s}",
		name, annotations, strings.Join(append(fields, "name: "+name), ", ")))
}

// has checks a role's boundary and attached policies in AWS.
func (s *scene) has(o suite.Object, boundary string, policies ...string) error {
	role, err := s.iam.GetRole(s.T.Context(), &iam.GetRoleInput{RoleName: new(o.GetName())})
	if err != nil {
		return err
	}
	attached, err := s.iam.ListAttachedRolePolicies(s.T.Context(), &iam.ListAttachedRolePoliciesInput{RoleName: new(o.GetName())})
	if err != nil {
		return err
	}
	got := []string{""}
	if role.Role.PermissionsBoundary != nil {
		got[0] = aws.ToString(role.Role.PermissionsBoundary.PermissionsBoundaryArn)
	}
	for _, policy := range attached.AttachedPolicies {
		got = append(got, *policy.PolicyArn)
	}
	if want := append([]string{boundary}, policies...); !slices.Equal(got, want) {
		return fmt.Errorf("%s has the boundary and policies %q, want %q", o, got, want)
	}
	return nil
}

func (s *scene) wantReadyWith(o suite.Object, boundary string, policies ...string) {
	s.T.Helper()
	s.WaitReady(o)
	s.Must(s.has(o, boundary, policies...))
}

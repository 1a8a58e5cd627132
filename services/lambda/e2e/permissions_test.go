package lambda_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	invoke     = `action: "lambda:InvokeFunction"`
	forPartner = `{statementID: partner, ` + invoke + `, principal: "444455556666"}`
	forBucket  = `{statementID: s3, ` + invoke + `, principal: s3.amazonaws.com, sourceARN: "arn:aws:s3:::uploads"`
)

var (
	addPermission    = awsproxy.Match{Operation: "AddPermission"}
	removePermission = awsproxy.Match{Operation: "RemovePermission"}
)

// policyOf returns the function's policy; empty if it has none.
func policyOf(s *suite.Simulation) string {
	s.T.Helper()
	out, err := client(s).GetPolicy(s.T.Context(), &lambda.GetPolicyInput{FunctionName: new("main")})
	if errors.Is(suite.AbsentIf(err, notFound), suite.ErrAbsent) {
		return ""
	}
	s.Must(err)
	return *out.Policy
}

// waitStatements waits until the function's policy has these statements, in the order of their ids, and no other.
func waitStatements(s *suite.Simulation, expected ...string) {
	s.T.Helper()
	s.Eventually(func() error {
		var policy struct{ Statement []struct{ Sid string } }
		if text := policyOf(s); text != "" {
			s.Must(json.Unmarshal([]byte(text), &policy))
		}
		var ids []string
		for _, statement := range policy.Statement {
			ids = append(ids, statement.Sid)
		}
		if slices.Sort(ids); !slices.Equal(ids, expected) {
			return fmt.Errorf("the statements are %v, want %v", ids, expected)
		}
		return nil
	})
}

func allowOutside(s *suite.Simulation, id string) {
	s.T.Helper()
	_, err := client(s).AddPermission(s.T.Context(), &lambda.AddPermissionInput{
		FunctionName: new("main"), StatementId: &id, Action: new("lambda:InvokeFunction"),
		Principal: new("events.amazonaws.com"), SourceArn: new("arn:aws:events:us-west-2:111122223333:rule/nightly"),
	})
	s.Must(err)
}

func adoptFunction(s *suite.Simulation) suite.Object {
	s.T.Helper()
	return s.ApplyReady(`{apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, metadata: {name: main, annotations: {
		services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"name": "main"}'}}}`)
}

func TestAFunctionsPermissions(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("permissions: [" + forPartner + ", " + forBucket + `, sourceAccount: "111122223333"}]`))
	waitStatements(s, "partner", "s3")
	s.WantIdle()
	s.WantCalls(addPermission, 2)

	allowOutside(s, "stranger")
	_, err := client(s).RemovePermission(t.Context(),
		&lambda.RemovePermissionInput{FunctionName: new("main"), StatementId: new("s3")})
	s.Must(err)
	waitStatements(s, "partner", "s3")

	sent := edit(s, o, "permissions: ["+forPartner+", "+forBucket+"}]", "/policy/s3")
	if policy := policyOf(s); strings.Contains(policy, "SourceAccount") || strings.Contains(sent, "partner") {
		t.Errorf("after %s the policy is %s", sent, policy)
	}

	edit(s, o, "permissions: null")
	waitStatements(s)
	allowOutside(s, "later")
	s.WantIdle()
	waitStatements(s, "later")

	edit(s, o, "permissions: []")
	waitStatements(s)
	edit(s, o, "permissions: ["+forPartner+"]")
	s.Delete(o)
	s.WaitGone(o)
	waitStatements(s)
}

func TestAFunctionWithNoPermissionsInSpecKeepsThoseThatOthersAdded(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function(""))
	allowOutside(s, "nightly")
	edit(s, o, "timeout: 9")
	s.WantIdle()
	waitStatements(s, "nightly")
	s.WantCalls(awsproxy.Match{Operation: "GetPolicy"}, 0)
}

func TestAdoptionFillsAFunctionsPermissions(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	allowOutside(s, "nightly")
	o := adoptFunction(s)
	if filled := o.Field("spec.permissions"); !strings.Contains(filled, "rule/nightly") {
		t.Errorf("spec.permissions is %s", filled)
	}
	s.Patch(o, "spec: {permissions: null}")
	s.WaitReady(o)
	s.WantIdle()
	waitStatements(s, "nightly")
	s.WantCalls(addPermission, 0)
}

func TestAPolicyThatPermissionsCannotDescribeIsLeftWhole(t *testing.T) {
	s := simulate(t)
	outsideFunction(s, "main")
	allowOutside(s, "nightly")
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { s.Must(f.Deny("main", "fence")) })
	o := adoptFunction(s)
	suite.Want(s.T, "spec.permissions", o.Field("spec.permissions"), "")

	s.Patch(o, "spec: {timeout: 9, permissions: ["+forPartner+"]}")
	s.WaitNotReady(o, "", "cannot describe")
	s.Run(time.Hour)
	suite.Want(s.T, "the timeout", *configuration(s, "main").Timeout, 9)
	waitStatements(s, "fence", "nightly")
	edit(s, o, "permissions: null")
	waitStatements(s, "fence", "nightly")
}

func TestPermissionsOutlastConflictsAndALostReply(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function(""))
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.ConcurrentUpdates = 3 })
	s.Patch(o, "spec: {permissions: ["+forPartner+"]}")
	s.WaitNotReady(o, "Waiting", "concurrent update")
	settle(s, o)

	s.AWS.Add(awsproxy.Rule{Match: addPermission, Effect: awsproxy.LoseReply(), Times: 1})
	s.Patch(o, "spec: {permissions: ["+forPartner+", "+forBucket+"}]}")
	settle(s, o)
	waitStatements(s, "partner", "s3")
	s.WantCalls(removePermission, 0)
}

func TestARefusedPermissionHoldsUpNoOther(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function("permissions: [" + forPartner + "]"))
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "AddPermission", Contains: "refused"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterValueException", Message: "Not that one."}),
	})
	s.Patch(o, "spec: {permissions: [{statementID: refused, "+invoke+`, principal: "*"}, `+forBucket+"}]}")
	s.WaitNotReady(o, "", "Not that one")
	waitStatements(s, "s3")
}

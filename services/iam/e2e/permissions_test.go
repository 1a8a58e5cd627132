package iam_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// forEachHolder runs a test for a Role, a User and a Group. apply takes more fields of spec.
func forEachHolder(t *testing.T, test func(s *suite.Simulation, kind string, apply func(more string) suite.Object)) {
	t.Parallel()
	for _, kind := range []string{"Role", "User", "Group"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			test(s, kind, func(more string) suite.Object {
				if kind == "Role" {
					return s.Apply(role("holder", more))
				}
				return s.Apply(manifest(kind, "holder", "name: holder, "+more))
			})
		})
	}
}

func TestAPolicysARNInAnotherSpellingIsTheSamePolicy(t *testing.T) {
	forEachHolder(t, func(s *suite.Simulation, kind string, apply func(string) suite.Object) {
		moto.Fake(s.AWS, func(f *fakeiam.Fake) { f.AnyPartition = true })
		s.WaitReady(s.Apply(policy("reports", "")))
		spec := "policies: ['arn:aws:iam::${account}:policy/Reports', 'arn:aws-us-gov:iam::aws:policy/ReadOnlyAccess', " +
			strings.ToLower(securityAudit) + ", " + securityAudit + "]"
		if kind != "Group" {
			spec += ", permissionsBoundary: " + strings.ToLower(administrator)
		}
		s.WaitReadyWithoutStalling(apply(spec))
		s.WantIdle()
		s.WantCalls(awsproxy.Match{Operation: "Attach" + kind + "Policy"}, 3)
		s.WantCalls(awsproxy.Match{Operation: "Detach" + kind + "Policy"}, 0)
		s.WantCalls(awsproxy.Match{Operation: "Put" + kind + "PermissionsBoundary"}, 0)
	})
}

func TestPoliciesAreSwappedAtTheirQuota(t *testing.T) {
	forEachHolder(t, func(s *suite.Simulation, kind string, apply func(string) suite.Object) {
		var arns []string
		for i := range 13 {
			made, err := client(s).CreatePolicy(s.T.Context(), &iam.CreatePolicyInput{
				PolicyName: new(fmt.Sprint("p", i)), PolicyDocument: new(allow("s3:GetObject")),
			})
			s.Must(err)
			arns = append(arns, *made.Policy.Arn)
		}
		list := func(arns []string) string { return "policies: [" + strings.Join(arns, ", ") + "]" }
		o := apply(list(arns[:10]))
		s.WaitReady(o)
		s.Patch(o, "spec: {"+list(arns[3:])+"}")
		s.WaitReadyWithoutStalling(o)
		detach := awsproxy.Match{Operation: "Detach" + kind + "Policy"}
		s.WantCalls(detach, 3)

		s.Patch(o, "spec: {"+list(arns[2:])+"}")
		s.WaitNotReady(o, "AWSError", "PoliciesPer"+kind)
		s.WantCalls(detach, 3)
	})
}

func TestALargeInlinePolicyIsRenamed(t *testing.T) {
	forEachHolder(t, func(s *suite.Simulation, kind string, apply func(string) suite.Object) {
		// One fits within the quota, and two do not.
		document := allow("s3:" + strings.Repeat("a", map[string]int{"Role": 6000, "User": 1500, "Group": 3000}[kind]))
		o := apply("inlinePolicies: {before: '" + document + "'}")
		s.WaitReady(o)
		s.Patch(o, "spec: {inlinePolicies: {before: null, after: '"+document+"'}}")
		s.WaitReadyWithoutStalling(o)
		s.WantCalls(awsproxy.Match{Operation: "Delete" + kind + "Policy"}, 1)
	})
}

func TestAnInlinePolicyThatIsRenamedInLetterCaseStays(t *testing.T) {
	forEachHolder(t, func(s *suite.Simulation, kind string, apply func(string) suite.Object) {
		o := apply("inlinePolicies: {read: '" + allow("s3:GetObject") + "'}")
		s.WaitReady(o)
		edit(s, o, "spec: {inlinePolicies: {read: null, Read: '"+allow("s3:ListBucket")+"'}}")
		s.WantCalls(awsproxy.Match{Operation: "Put" + kind + "Policy", Contains: "ListBucket"}, 1)
		s.WantIdle()
		s.WantCalls(awsproxy.Match{Operation: "Delete" + kind + "Policy"}, 0)
	})
}

func TestDocumentsThatFailLegacyParsingAreMended(t *testing.T) {
	const sorted = `{"Statement": {"Action": "s3:GetObject", "Effect": "Allow", "Resource": "*"}, "Version": "2012-10-17"}`
	indented := "  " + allow("s3:PutObject")
	forEachHolder(t, func(s *suite.Simulation, _ string, apply func(string) suite.Object) {
		s.WaitReadyWithoutStalling(apply("inlinePolicies: {a: '" + sorted + "', b: '" + indented + "'}"))
		o := s.Apply(manifest("Policy", "reports", "name: reports, policyDocument: '"+sorted+"'"))
		s.WaitReadyWithoutStalling(o)
		s.Patch(o, "spec: {policyDocument: '"+indented+"'}")
		s.WaitReadyWithoutStalling(o)
		wantInAWS(s, readPolicy, o, "s3:PutObject")
		s.WantIdle()
	})
}

func TestNewPermissionsWaitForTheirBoundary(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(role("worker", ""))
	s.WaitReady(o)
	s.Patch(o, "spec: {description: edited, permissionsBoundaryRef: {from: {name: bound}}, policies: ["+administrator+"], "+
		"inlinePolicies: {all: '"+allow("s3:*")+"'}}")
	s.WaitNotReady(o, "WaitingForReference", "spec.policies waits for spec.permissionsBoundary")
	s.WantCalls(awsproxy.Match{Operation: "UpdateRole"}, 1)
	wantInAWS(s, readRole, o, "3600 [] []")

	s.WaitReady(s.Apply(policy("bound", "")), o)
	wantInAWS(s, readRole, o, "3600 [AdministratorAccess] [all]")
}

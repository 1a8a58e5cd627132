package eks_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestAnEntryIsNotReadyForARoleThatWasCreatedAgain(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	roles, arn := iam.NewFromConfig(s.AWS.Config), s.AWS.RoleARN("team/app")
	createRole := func() {
		_, err := roles.CreateRole(t.Context(), &iam.CreateRoleInput{
			RoleName: new("app"), Path: new("/team/"),
			AssumeRolePolicyDocument: new(`{"Version": "2012-10-17", "Statement": [
  {"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}`),
		})
		s.Must(err)
	}
	replaceRole := func() {
		s.Run(time.Minute)
		_, err := roles.DeleteRole(t.Context(), &iam.DeleteRoleInput{RoleName: new("app")})
		s.Must(err)
		createRole()
	}
	createRole()
	entry := apply(s, "AccessEntry", `clusterName: shop, principalARN: "`+arn+`"`)
	s.WaitReady(entry)
	s.WantIdle()

	replaceRole()
	s.WaitTerminal(entry, "InvalidSpec", arn, "delete the entry in EKS")
	_, err := eks.NewFromConfig(s.AWS.Config).DeleteAccessEntry(t.Context(),
		&eks.DeleteAccessEntryInput{ClusterName: new("shop"), PrincipalArn: &arn})
	s.Must(err)
	s.WaitReady(entry)
	s.WantCalls(awsproxy.Match{Operation: "CreateAccessEntry"}, 2)

	denied := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "GetRole"},
		Effect: awsproxy.Fail(awsproxy.Error{Status: http.StatusForbidden, Code: "AccessDenied"}),
	})
	s.WaitHits(denied, 1)
	s.Must(s.Refresh(entry))
	if ready := entry.Condition("Ready"); ready.Status != "True" {
		t.Errorf("without the right to read the role: %s", ready.Message)
	}
	denied.Remove()

	replaceRole()
	s.WaitTerminal(entry, "InvalidSpec", arn)
	s.Delete(entry)
	s.WaitGone(entry)
}

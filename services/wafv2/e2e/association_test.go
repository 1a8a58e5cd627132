package wafv2_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const balancer = "arn:aws:elasticloadbalancing:us-west-2:111122223333:loadbalancer/app/shop/1"

func (s simulation) associate(acl string) suite.Object {
	s.T.Helper()
	return s.apply("WebACLAssociation", acl, "resourceARN: '"+balancer+"', webACLRef: {from: {name: "+acl+"}}")
}

func (s simulation) wantProtector(want string) {
	s.T.Helper()
	if got, err := protector(s.T.Context(), s.client, balancer); got != want {
		s.T.Fatalf("the web ACL is %q, want %q: %v", got, want, err)
	}
}

func TestAnotherWebACLIsReplacedOnlyByName(t *testing.T) {
	s := simulate(t)
	old := s.webACL("old", "")
	s.webACL("new", "")
	first := s.associate("old")
	s.WaitNotReady(first, "Waiting", "WAFUnavailableEntityException")
	s.WaitReady(first)

	second := s.associate("new")
	s.WaitTerminal(second, "InvalidSpec", *old.ARN(), "replace-web-acl")
	s.wantProtector("old")
	s.Annotate(second, "wafv2.services.k8s.aws/replace-web-acl", *old.ARN())
	s.WaitReady(second)
	s.WaitTerminal(first, "InvalidSpec", "webacl/new")
	s.Delete(first, old)
	s.WaitGone(first, old)
	s.wantProtector("new")
	s.WantCalls(awsproxy.Match{Operation: "DisassociateWebACL"}, 0)
}

func TestALostReplyLeavesTheAssociationOwned(t *testing.T) {
	s := simulate(t)
	acl := s.webACL("shop", "")
	s.WantIdle()
	s.AWS.Add(
		awsproxy.Rule{Match: awsproxy.Match{Operation: "AssociateWebACL"}, Times: 1, Effect: awsproxy.LoseReply()},
	)
	o := s.associate("shop")
	s.WaitReady(o)
	s.Delete(acl, o)
	s.WaitGone(acl, o)
	s.wantProtector("")
}

func TestAWebACLInUseWaits(t *testing.T) {
	s := simulate(t)
	acl, o := s.webACL("shop", ""), s.associate("shop")
	s.WaitReady(o)
	s.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(acl, o)
	s.WaitGone(o)
	s.WaitNotReady(acl, "DeletionBlocked", "WAFAssociatedItemException")
	s.wantProtector("shop")
}

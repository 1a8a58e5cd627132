package accounts_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestNamespacesInTwoAccountsAndRegions(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["assume-role-external-id"] = "our-cluster"
	a, b := s.AddAccount("eu-west-1"), s.AddAccount("ap-south-1")
	s.Start()
	inA, alsoInA, inB := queue(a, "jobs", ""), queue(a, "mail", annotation(region, "us-east-1")), queue(b, "jobs", "")
	s.WaitReady(inA, alsoInA, inB)
	wantAt(a, inA, "aws", "eu-west-1")
	wantAt(a, alsoInA, "aws", "us-east-1")
	wantAt(b, inB, "aws", "ap-south-1")
	a.WantIdle()

	s.Delete(inA)
	s.WaitGone(inA)
	wantQueues(a, "eu-west-1")
	wantQueues(b, "ap-south-1", "jobs")
	s.WantCalls(anySQS, 0)
	s.WantCalls(assumeRole, 2)
	if id := waitAssumed(s, a.AWS.RoleARN("ack"), a.Namespace); id != "our-cluster" {
		t.Errorf("the external id is %q", id)
	}
	if forbidden := s.Controller.Kube.Forbidden(); len(forbidden) > 0 {
		t.Errorf("the chart doesn't allow %q", forbidden)
	}
}

func TestEditsOfTheAccountMapApplyAtOnce(t *testing.T) {
	s := prepare(t)
	a, b := s.AddUnmappedAccount(), s.AddAccount(moto.Region)
	s.Start()
	a.AnnotateNamespace(ownerAccount, a.AWS.ID)
	o := queue(a, "jobs", "")
	a.WaitTerminal(o, unresolved, a.AWS.ID, "has no role", suite.AccountMap)

	s.MapRole(suite.AccountMap, a.AWS.ID, b.AWS.RoleARN("astray"))
	a.WaitTerminal(o, unresolved, "is not in account "+a.AWS.ID)
	s.MapRole(suite.AccountMap, a.AWS.ID, a.AWS.RoleARN("shared"))
	wantReadyIn(a, o)
	s.MapRole(suite.AccountMap, "sqs."+a.AWS.ID, a.AWS.RoleARN("queues"))
	waitAssumed(s, a.AWS.RoleARN("queues"), a.Namespace)

	a.AnnotateNamespace(ownerAccount, b.AWS.ID)
	a.WaitTerminal(o, "TargetChanged", a.AWS.ID, b.AWS.ID)
	a.Delete(o)
	a.WaitTerminal(o, "TargetChanged", a.AWS.ID, b.AWS.ID)
	wantQueues(a, moto.Region, "jobs")
	a.AnnotateNamespace(ownerAccount, a.AWS.ID)
	a.WaitGone(o)
	wantQueues(a, moto.Region)
	s.WantCalls(anySQS, 0)
	b.WantCalls(anySQS, 0)
}

func TestTeams(t *testing.T) {
	s := prepare(t)
	a := s.AddUnmappedAccount()
	team := a.Namespace
	a.AnnotateNamespace("services.k8s.aws/team-id", team)
	s.Controller.Flags["enable-carm"] = "false"
	s.Start()
	o := queue(a, "jobs", "")
	a.WaitTerminal(o, unresolved, "--enable-carm=false")

	delete(s.Controller.Flags, "enable-carm")
	s.Must(s.Controller.Restart(t.Context()))
	a.WaitTerminal(o, unresolved, team, suite.TeamMap)
	s.MapRole(suite.TeamMap, team, a.AWS.RoleARN("team"))
	wantReadyIn(a, o)
	s.WantCalls(anySQS, 0)
}

func TestAnObjectWaitsWhileTheAccountMapCannotBeLoaded(t *testing.T) {
	s := prepare(t)
	a := s.AddAccount(moto.Region)
	system := s.AddNamespace()
	allow := s.Controller.Kube.Deny("/api/v1/namespaces/" + system.Namespace + "/configmaps")
	s.Controller.Env["ACK_SYSTEM_NAMESPACE"] = system.Namespace
	system.Kubectl("create", "configmap", suite.AccountMap, "--from-literal", a.AWS.ID+"="+a.AWS.RoleARN("ack"))
	o := queue(a, "jobs", "")
	s.Start()
	a.WaitNotReady(o, "KubernetesError", suite.AccountMap, "forbidden")

	allow()
	wantReadyIn(a, o)
	s.WantCalls(anySQS, 0)
}

func TestAccountsThatHangOrDenyHoldUpNoOther(t *testing.T) {
	const workers = 2
	s := prepare(t)
	s.Controller.Flags["reconcile-default-max-concurrent-syncs"], s.Controller.Flags["http-client-timeout"] = fmt.Sprint(workers), "0"
	hanging, denying, healthy := s.AddAccount(moto.Region), s.AddAccount(moto.Region), s.AddAccount(moto.Region)
	gate := make(chan struct{})
	open := sync.OnceFunc(func() { close(gate) })
	defer open()
	hung := hanging.AWS.Add(awsproxy.Rule{Effect: awsproxy.Before(func() { <-gate })})
	denial := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "AssumeRole", Contains: denying.AWS.ID},
		Effect: awsproxy.Fail(awsproxy.Error{Status: http.StatusForbidden, Code: "AccessDenied", Message: "not trusted"}),
	})
	s.Start()
	var stuck []suite.Object
	for i := range 5 * workers {
		stuck = append(stuck, queue(hanging, fmt.Sprint("jobs-", i), ""))
	}
	s.WaitHits(hung, workers)
	denied := queue(denying, "jobs", "")
	s.WaitNotReady(denied, "AWSError", denying.AWS.RoleARN("ack"), "not trusted")
	wantReadyIn(healthy, queue(healthy, "jobs", ""))
	if hung.Hits() != workers {
		t.Errorf("the account that hangs has %d workers, want %d", hung.Hits(), workers)
	}

	open()
	denial.Remove()
	s.WaitReady(append(stuck, denied)...)
	s.WantCalls(anySQS, 0)
}

package accounts_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestBuiltInNamesAreOfTheObjectsOwnPlace(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs", "iam")
	a, lost := s.AddAccount("eu-west-1"), s.AddUnmappedAccount()
	lost.AnnotateNamespace(ownerAccount, lost.AWS.ID)
	s.Start()
	const name = `"$(aws.partition)-$(aws.account)-$(aws.region)"`
	const named = "{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, spec: {queueName: " + name + "}, metadata: "
	near, far := a.Apply(named+"{name: near}}"), a.Apply(named+"{name: far, "+annotation(region, "ap-south-1")+"}}")
	global := a.Apply("{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Group, metadata: {name: staff}, spec: {name: " + name + "}}")
	a.WaitReady(near, far, global)
	prefix := "aws-" + a.AWS.ID + "-"
	wantQueues(a, "eu-west-1", prefix+"eu-west-1")
	wantQueues(a, "ap-south-1", prefix+"ap-south-1")
	a.WantCalls(awsproxy.Match{Operation: "CreateGroup", Contains: prefix + "eu-west-1"}, 1)
	lost.WaitTerminal(lost.Apply(named+"{name: nowhere}}"), unresolved, lost.AWS.ID)
	s.WantCalls(anySQS, 0)

	t.Log("the values are pinned, and retaining needs no account")
	since := time.Now()
	a.AnnotateNamespace(defaultRegion, "us-east-2")
	a.WaitTerminal(near, "TargetChanged", "eu-west-1")
	a.Patch(global, "spec: {policies: []}")
	a.WaitReady(global)
	a.AnnotateNamespace(ownerAccount, lost.AWS.ID)
	for _, o := range []suite.Object{near, global} {
		a.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
		a.Delete(o)
		a.WaitGone(o)
	}
	a.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

package ownership_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

// application has a kind whose id AWS picks, one that refers to it, and one that is named.
func application(s *suite.Scenario) []suite.Object {
	s.T.Helper()
	s.Start()
	objects := s.ApplyAll(manifest("ec2/VPC", "main", "cidrBlocks: [10.0.0.0/16]") + "---\n" +
		manifest("ec2/Subnet", "main", "vpcRef: {from: {name: main}}, cidrBlock: 10.0.1.0/24") + "---\n" +
		manifest("sqs/Queue", "jobs", "queueName: jobs.fifo, fifoQueue: true"))
	s.WaitReady(objects...)
	s.Kubectl("label", "aws", "--all", "app=shop")
	return objects
}

// wantSame requires that objects of the same names have the same resources, and that only tags were written.
func wantSame(s *suite.Scenario, before []suite.Object, since time.Time) {
	s.T.Helper()
	for _, old := range before {
		o := suite.Object{Unstructured: old.DeepCopy()}
		o.SetNamespace(s.Namespace)
		s.WaitReady(o)
		if o.Field(arn) != old.Field(arn) || o.GetUID() == old.GetUID() {
			s.T.Errorf("%s has %s, want a new object with %s", o, o.Field(arn), old.Field(arn))
		}
	}
	for _, write := range s.AWS.Calls(awsproxy.Match{Writes: true, Since: since}) {
		if !strings.Contains(write.Operation, "Tag") {
			s.T.Errorf("wrote more than tags: %s", write)
		}
	}
}

// loseCluster removes the objects behind the controllers' backs.
func loseCluster(s *suite.Scenario, objects []suite.Object) {
	s.T.Helper()
	s.Stop()
	for _, o := range objects {
		s.Patch(suite.Object{Unstructured: o.DeepCopy()}, "metadata: {finalizers: null}")
	}
	s.Kubectl("delete", "aws", "--all")
}

func TestRunbookRestoresACluster(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts the controllers three times")
	}
	t.Parallel()
	s := suite.Prepare(t, "ec2", "sqs")
	objects := application(s)
	run, since := s.Runbook("OLD_CLUSTER="+world.ClusterID), time.Now()
	owner := s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}")
	s.Patch(objects[2], "metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: "+
		string(owner.GetUID())+"}]}")
	run("Back up")
	loseCluster(s, objects)
	s.Delete(owner)
	s.Start()
	run("Restore")
	wantSame(s, objects, since)
	wantWrites(s, since)

	loseCluster(s, objects)
	for _, controller := range s.Controllers() {
		controller.Flags["cluster-id"] = "another-cluster"
	}
	s.Start()
	run("Restore", "Under another cluster id")
	wantSame(s, objects, since)
}

func TestRunbookMovesObjects(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "ec2", "sqs")
	to := s.AddNamespace()
	objects, since := application(s), time.Now()
	context := strings.TrimSpace(s.Kubectl("config", "current-context"))
	env := []string{"OLD_CLUSTER=" + world.ClusterID, "SELECTOR=app=shop", "TO_CONTEXT=" + context}
	run := s.Runbook(append(env, "TO_NAMESPACE="+to.Namespace)...)
	run("Let go", "Take over")
	wantSame(to, objects, since)

	t.Log("on to another cluster")
	to.Stop()
	run = to.Runbook(append(env, "TO_NAMESPACE="+s.Namespace)...)
	run("Let go")
	for _, controller := range s.Controllers() {
		controller.Flags["cluster-id"] = "another-cluster"
	}
	s.Start()
	run("Take over")
	wantSame(s, objects, since)
}

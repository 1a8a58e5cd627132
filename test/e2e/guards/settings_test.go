package guards_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

func TestANearMissOfRetainHoldsTheDeletion(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	for name, metadata := range map[string]string{
		"capitals": "annotations: {Services.K8s.AWS/deletion-policy: retain}",
		"domain":   "annotations: {services.k8s.io/deletion-policy: retain}",
		"label":    "labels: {~deletion-policy: retain}",
	} {
		o := readyQueue(s, name, metadata, "")
		s.WaitAdvisory(o, prefix+"deletion-policy", "Nothing is deleted")
		s.Delete(o)
		s.WaitTerminal(o, "DeletionBlocked", prefix+"deletion-policy")
		s.RunAdvice(o, "To let the object go")
		s.WaitGone(o)
	}
	s.WantCalls(deleteQueue, 0)
}

func TestRetainWorksHoweverItsValueIsSaved(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	for name, value := range map[string]string{"capital": `Retain`, "line": `"retain\n"`, "mark": `"\uFEFFretain"`} {
		s.DeleteAndWait(readyQueue(s, name, "annotations: {~deletion-policy: "+value+"}", ""))
	}
	s.WantCalls(deleteQueue, 0)
}

func TestASlipOnTheNamespaceStopsItsObjectsUntilItIsMended(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	s.AnnotateNamespace("services.k8s.io/owner-account-id", "444455556666")
	o := queue(s, "jobs", "", "")
	s.WaitTerminal(o, "Unsupported", "on the namespace", prefix+"owner-account-id")
	s.WantCalls(anyWrite, 0)
	s.Kubectl("annotate", "namespace", s.Namespace, "services.k8s.io/owner-account-id-")
	s.WaitReady(o)
}

func TestASlipInTheRoleMapDoesNotGiveTheGeneralRole(t *testing.T) {
	t.Parallel()
	own := suite.Prepare(t, "sqs")
	s := own.AddAccount("eu-west-1")
	narrow := s.AWS.RoleARN("narrow")
	s.MapRole(suite.AccountMap, "SQS."+s.AWS.ID, narrow)
	edit := func(patch string) {
		s.Kubectl("patch", "configmap", suite.AccountMap, "--namespace", world.SystemNamespace, "--type=merge", "-p", fmt.Sprintf(patch, s.AWS.ID))
	}
	s.Start()
	o := queue(s, "jobs", "", "")
	s.WaitTerminal(o, "TargetUnresolved", `"SQS.`+s.AWS.ID+`"`, `did you mean "sqs.`)

	edit(`{"data": {"SQS.%[1]s": null}, "binaryData": {"sqs.%[1]s": "//5hAA=="}}`)
	s.WaitTerminal(o, "TargetUnresolved", `"sqs.`+s.AWS.ID+`" is under binaryData`)
	own.WantCalls(awsproxy.Match{Operation: "AssumeRole"}, 0)

	edit(`{"binaryData": {"sqs.%[1]s": null}, "data": {"sqs.%[1]s": "\uFEFF` + narrow + `\r\n"}}`)
	s.WaitReady(o)
	own.WantCalls(awsproxy.Match{Operation: "AssumeRole", Contains: "narrow"}, 1)
}

func TestASlipInTheDefaultsCreatesNothing(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["enable-defaults"] = "true"
	s.Start()
	defaults := func(entries string) {
		s.Kubectl("delete", "configmap", "ack-sqs-defaults", "--namespace", world.SystemNamespace, "--ignore-not-found")
		objects, err := world.ParseManifests("{apiVersion: v1, kind: ConfigMap, metadata: {name: ack-sqs-defaults}, " + entries + "}")
		s.Must(err)
		s.Must(s.World.Apply(t.Context(), world.SystemNamespace, objects[0]))
	}
	for i, c := range []struct{ entries, says string }{
		{`data: {Queue.yaml: "delaySeconds: 5"}`, `"Queue.yaml"`},
		{`data: {queue: "delaySeconds: 5"}`, `"queue"`},
		{`data: {defaults.yaml: "delaySeconds: 5"}`, `"defaults.yaml"`},
		{`binaryData: {Queue.yaml: "//5hAA=="}`, `"Queue.yaml"`},
		{`binaryData: {Queue: "//5hAA=="}`, "UTF-8"},
	} {
		defaults(c.entries)
		o := queue(s, fmt.Sprint("jobs-", i), "", "")
		s.WaitTerminal(o, "InvalidDefaults", c.says)
		s.DeleteAndWait(o)
	}
	s.WantCalls(anyWrite, 0)

	defaults(`data: {Queue: "\uFEFFdelaySeconds: 5\r\n"}`)
	readyQueue(s, "jobs", "", "")
	s.WantCalls(awsproxy.Match{Operation: "CreateQueue", Contains: `"DelaySeconds":"5"`}, 1)
}

func TestAByteOrderMarkBeforeAPolicyIsNotSent(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	readyQueue(s, "jobs", "", `policy: "\uFEFF{\"Statement\": [{\"Effect\": \"Deny\", \"Principal\": \"*\", \"Action\": \"sqs:PurgeQueue\"}]}"`)
	s.WantCalls(awsproxy.Match{Operation: "CreateQueue", Contains: `"Policy":"{`}, 1)
	s.WantIdle()
}

func TestAFeatureThatIsSwitchedOffStopsTheObjectsThatNeedIt(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["feature-gates"] = "ResourceAdoption=false,ReadOnlyResources=false"
	s.Start()
	s.WaitTerminal(queue(s, "adopts", "annotations: {~adoption-policy: adopt-or-create}", ""), "Unsupported", "ResourceAdoption")
	observer := queue(s, "observes", "annotations: {~read-only: 'true'}", "")
	s.WaitTerminal(observer, "Unsupported", "ReadOnlyResources")
	s.DeleteAndWait(observer)
	s.WantCalls(awsproxy.Match{Service: "sqs"}, 0)
	readyQueue(s, "plain", "", "")
}

func TestAnotherNamespaceAdoptsARetainedResourceOnlyByNamingItsOwner(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	other := s.AddNamespace()
	s.Start()
	s.DeleteAndWait(readyQueue(s, "jobs", "annotations: {~deletion-policy: retain}", ""))

	o := queue(other, "jobs", "annotations: {~adoption-policy: adopt-or-create, ~deletion-policy: delete}", "")
	other.WaitTerminal(o, "NotOwned", prefix+"adopt-from="+world.ClusterID+"/"+s.Namespace+"/jobs")
	s.WantCalls(anyWrite, 1)
	other.RunAdvice(o, suite.ToTakeOver)
	other.WaitReady(o)
}

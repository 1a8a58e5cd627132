package guards_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	queuesCRD    = "queues.sqs.services.k8s.aws"
	selectorsCRD = "iamroleselectors.services.k8s.aws"
	toMend       = "To mend it"
)

var restoreCRDs = []string{"apply", "--server-side", "--force-conflicts", "-f", "../../../services/sqs/helm/crds/"}

// changingCRDs is for a test that has the package's cluster to itself, as it does not run in parallel.
func changingCRDs(t *testing.T) *suite.Scenario {
	s := suite.Prepare(t, "sqs")
	t.Cleanup(func() {
		_, err := s.World.Kubectl(context.WithoutCancel(t.Context()), restoreCRDs...)
		s.Must(err)
	})
	return s
}

// withoutRechecks sees to it that only a watch can explain a change.
func withoutRechecks(s *suite.Scenario) *suite.Scenario {
	s.Controller.Flags["reconcile-default-resync-seconds"], s.Controller.Flags["terminal-retry-period"] = "3600", "1h"
	return s
}

// narrow takes fields out of a CRD, and with them the rules that name them, as applying ACK's does.
func narrow(s *suite.Scenario, crd string, paths ...string) {
	s.T.Helper()
	const schema = "/spec/versions/0/schema/openAPIV3Schema"
	operations := []string{`{"op": "add", "path": "` + schema + `/x-kubernetes-validations", "value": []}`}
	for _, path := range paths {
		operations = append(operations, fmt.Sprintf(`{"op": "remove", "path": "%s/properties/%s"}`, schema, strings.ReplaceAll(path, ".", "/properties/")))
	}
	s.Kubectl("patch", "crd", crd, "--type=json", "-p", "["+strings.Join(operations, ", ")+"]")
}

func TestACRDThatPrunesSelectorsStopsOnlyTheObjectsThatOneMayMatch(t *testing.T) {
	s := withoutRechecks(changingCRDs(t))
	other := s.AddNamespace()
	selector := fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: IAMRoleSelector, metadata: {name: admin}, spec: {arn: %q,
  namespaceSelector: {names: [%s]}, resourceLabelSelector: {matchExpressions: [{key: admin, operator: Exists}]}}}`, s.AWS.RoleARN("admin"), s.Namespace)
	s.Apply(selector)
	s.Start()
	before := readyQueue(s, "before", "", "")

	narrow(s, selectorsCRD, "spec.resourceLabelSelector.matchExpressions", "spec.sessionPolicy")
	s.WaitTerminal(before, "WrongCRD", selectorsCRD, "matchExpressions")
	after := queue(s, "after", "", "")
	s.WaitTerminal(after, "WrongCRD", selectorsCRD)
	readyQueue(other, "elsewhere", "", "")

	s.RunAdvice(after, toMend)
	s.WaitReady(before, after)
	s.WantCalls(awsproxy.Match{Operation: "AssumeRole"}, 0)
}

func TestACRDThatPrunesTheRecordStopsItsKindAndLosesNothing(t *testing.T) {
	s := withoutRechecks(changingCRDs(t))
	s.Start()
	plain, delayed := readyQueue(s, "plain", "", ""), readyQueue(s, "delayed", "", "delaySeconds: 5")
	since := time.Now()

	narrow(s, queuesCRD, "status.ownership", "spec.delaySeconds")
	s.WaitTerminal(plain, "WrongCRD", queuesCRD, "status.ownership")
	// A write would drop its delay for good, so only an Event tells.
	s.WaitWarning(delayed, "WrongCRD", queuesCRD)
	s.Patch(plain, "spec: {visibilityTimeout: 60}")
	fresh := queue(s, "fresh", "", "")
	s.WaitTerminal(fresh, "WrongCRD")
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	s.RunAdvice(fresh, toMend)
	s.WaitReady(plain, fresh, delayed)
	s.WantCalls(awsproxy.Match{Operation: "SetQueueAttributes", Since: since}, 1)
	s.WantCalls(awsproxy.Match{Operation: "CreateQueue", Since: since}, 1)
	if got := delayed.Field("spec.delaySeconds"); got != "5" {
		t.Errorf("the delay is %q", got)
	}
}

func TestOneServiceMovesOverWhileACKKeepsTheOthers(t *testing.T) {
	suite.Repeats(t, "TestACRDThatPrunesTheRecordStopsItsKindAndLosesNothing")
	t.Parallel()
	s := withoutRechecks(suite.PrepareAlone(t, "sqs"))
	s.Must(s.World.Install(t.Context(), "sqs"))
	s.Must(s.World.Install(t.Context(), "ecr"))
	narrow(s, selectorsCRD, "spec.sessionPolicy")
	narrow(s, "repositories.ecr.services.k8s.aws", "status.ownership")
	theirs := s.Apply(`{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, spec: {name: app},
  metadata: {name: app, finalizers: [finalizers.ecr.services.k8s.aws/Repository]}}`)
	version := theirs.GetResourceVersion()
	s.Start()
	s.DeleteAndWait(readyQueue(s, "jobs", "", ""))

	// Started too soon, the next controller leaves ACK's object as it is.
	s.AddController("ecr")
	s.Start()
	s.WaitWarning(theirs, "WrongCRD", "services/ecr/helm/crds/")
	if s.Must(s.Refresh(theirs)); theirs.GetResourceVersion() != version {
		t.Errorf("ACK's object was written: %s", theirs.Field("status"))
	}
	s.WantCalls(awsproxy.Match{Service: "ecr"}, 0)
}

func TestAnOlderCRDStopsOnlyTheObjectsWithSubstitutionsAndCostsNoWrite(t *testing.T) {
	s := changingCRDs(t)
	s.Kubectl("patch", "crd", queuesCRD, "--type=json", "-p", `[{"op": "remove", "path": "/spec/versions/0/selectableFields"}]`)
	narrow(s, queuesCRD, "status.awsID", "status.readyReason", "spec.substitutions", "status.substitutions")
	s.Start()
	jobs := readyQueue(s, "jobs", "", "")
	templated := queue(s, "templated", "", `tags: {account: "$(aws.account)"}`)
	s.WaitTerminal(templated, "WrongCRD", "spec.substitutions")
	s.WantIdle()

	s.Kubectl(restoreCRDs...)
	s.WaitReady(templated)
	s.WaitFor(jobs, func() error {
		if id, reason := jobs.Field("status.awsID"), jobs.Field("status.readyReason"); id != "jobs" || reason != "Synced" {
			return fmt.Errorf("with today's CRD, the id is %q and the reason %q", id, reason)
		}
		return nil
	})
	s.WantIdle()
}

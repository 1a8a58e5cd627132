package ownership_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestASubstitutionIsWokenAndHoldsItsSource(t *testing.T) {
	s := withoutRechecks(t, "kms", "sqs")
	s.AddController("sqs").Flags["reconcile-default-resync-seconds"] = "3600"
	s.Start()
	settings := s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {stage: test}}")
	// No ...Ref leads from a Key to a Queue.
	key := s.Apply(manifest("kms/Key", "main", `description: "$(stage) $(jobs)", substitutions: {
  stage: {configMapKeyRef: {name: settings, key: stage}},
  jobs: {objectFieldRef: {service: sqs, kind: Queue, name: jobs, fieldPath: spec.delaySeconds}}}`))
	s.WaitNotReady(key, "WaitingForReference", "Queue "+s.Namespace+"/jobs, which does not exist")
	jobs := s.Apply(manifest("sqs/Queue", "jobs", "queueName: jobs, delaySeconds: 1"))
	s.WaitReady(key)
	s.Patch(jobs, "spec: {delaySeconds: 2}")
	waitDescribed(s, "test 2")
	s.Patch(settings, "data: {stage: live}")
	waitDescribed(s, "live 2")

	s.Delete(jobs)
	s.WaitNotReady(jobs, blocked, "by Key "+s.Namespace+"/main;")
	s.Patch(key, "spec: {description: plain, substitutions: null}")
	s.WaitGone(jobs)
	for _, controller := range s.Controllers() {
		if refused := controller.Kube.Forbidden(); len(refused) > 0 {
			t.Errorf("the chart's rules refused %q", refused)
		}
	}
}

func waitDescribed(s *suite.Scenario, text string) {
	s.T.Helper()
	s.Eventually(func() error {
		if len(s.AWS.Calls(awsproxy.Match{Operation: "UpdateKeyDescription", Contains: text})) == 0 {
			return fmt.Errorf("the description %q was not sent", text)
		}
		return nil
	})
}

func TestALiteralNameMayGiveWayToASubstitution(t *testing.T) {
	s := withoutRechecks(t, "sqs")
	s.Start()
	settings := s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {stage: wrong}}")
	jobs := s.Apply(manifest("sqs/Queue", "jobs", "queueName: jobs-live"))
	s.WaitReady(jobs)
	s.Patch(jobs, `spec: {queueName: "jobs-$(stage)", substitutions: {stage: {configMapKeyRef: {name: settings, key: stage}}}}`)
	s.WaitTerminal(jobs, "InvalidSpec", "spec.queueName identifies the resource")
	s.Patch(settings, "data: {stage: live}")
	s.WaitReady(jobs)
	if err := s.TryPatch(jobs, `spec: {queueName: "mail-$(stage)"}`); err == nil || !strings.Contains(err.Error(), "immutable") {
		t.Errorf("another name gets %v", err)
	}
	s.Patch(jobs, "spec: {queueName: jobs-typo, substitutions: null}")
	s.WaitTerminal(jobs, "InvalidSpec", "spec.queueName identifies the resource")
	s.Patch(jobs, "spec: {queueName: jobs-live}")
	s.WaitReady(jobs)
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

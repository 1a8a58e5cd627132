package ownership_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestAMisspeltReadOnlyHoldsTheDeletion(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	o := ready(s, "sqs/Queue", "jobs", "queueName: jobs")
	since := time.Now()
	s.Annotate(o, prefix+"readonly", "true")
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", prefix+"readonly", prefix+"read-only")

	s.Patch(o, "metadata: {annotations: {"+prefix+"readonly: null, "+prefix+"read-only: 'true'}}")
	s.WaitGone(o)
	wantWrites(s, since)
}

func TestWhatADeletedNamespaceLeavesInAWSIsNamedInAnEventThatOutlastsIt(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	o := ready(s, "sqs/Queue", "jobs", "queueName: jobs")
	s.Kubectl("delete", "namespace", s.Namespace, "--wait=false")
	s.WaitGone(o)
	s.Eventually(func() error {
		events := s.Kubectl("get", "events", "--namespace", "default",
			"--field-selector", "reason=Retained,involvedObject.name="+s.Namespace, "-o", "jsonpath={.items[*].message}")
		if !strings.Contains(events, o.Field(arn)) {
			return fmt.Errorf("the Events say %q", events)
		}
		return nil
	})
}

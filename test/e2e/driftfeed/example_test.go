package driftfeed_test

import (
	"os"
	"strings"
	"testing"

	eventbridge "github.com/ackord/ackord/services/eventbridge/pkg/resource"
	iam "github.com/ackord/ackord/services/iam/pkg/resource"
	sqs "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestTheExamplesApply(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, eventbridge.Service(), iam.Service(), sqs.Service())
	var objects []suite.Object
	for _, name := range []string{"feed.yaml", "central-bus.yaml", "forward.yaml"} {
		text, err := os.ReadFile("../../../examples/drift-feed/" + name)
		s.Must(err)
		objects = append(objects, s.ApplyAll(string(text))...)
	}
	s.WaitReady(objects...)
	s.WantIdle()
	if url := objects[0].Field("status.queueURL"); !strings.HasSuffix(url, "/ackord-drift-sqs") {
		t.Errorf("the IAM policies do not allow reading %s", url)
	}
	s.Delete(objects...)
	s.WaitGone(objects...)
}

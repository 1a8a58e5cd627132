package scale_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
)

func TestEditsAndDeletesGoAheadOfRechecks(t *testing.T) {
	c := newCrowd(t, fleet.Queue, 40)
	c.run()
	c.Stop()
	c.Controller.Flags["aws-api-throttle"] = "*=2:1"
	began := time.Now()
	c.Start()
	c.WaitHits(c.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Service: "sqs"}, Effect: awsproxy.Delay(0)}), 2)

	edited, deleted := c.names[len(c.names)-1], c.names[len(c.names)-2]
	c.Must(c.Edit(t.Context(), edited, "b"))
	c.Must(c.Fleet.Delete(t.Context(), deleted))
	c.Eventually(func() error { return c.wantWrites(began, 2) })

	calls := c.calls(began)
	if len(calls) >= 2*len(c.names) {
		t.Errorf("the edit and the delete came after %d calls, which is the whole re-check", len(calls))
	}
	if span := calls[len(calls)-1].Time.Sub(began).Seconds(); float64(len(calls)) > 2*span+1 {
		t.Errorf("%d calls in %.1f s are more than the flag allows", len(calls), span)
	}
	if c.metric(`ack_outbound_api_wait_seconds_sum\{.*\}`) == 0 {
		t.Error("the metrics show no wait")
	}
}

func TestAThrottledAccountHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	crowded := s.AddAccount("us-west-2")
	throttled := crowded.AWS.Add(awsproxy.Rule{Effect: awsproxy.Throttle()})
	queue := func(in *suite.Scenario, name string) suite.Object {
		return in.Apply(fmt.Sprintf("{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %[1]s}, spec: {queueName: %[1]s}}", name))
	}
	// More than there are workers for all accounts together.
	var waiting []suite.Object
	for i := range 12 {
		waiting = append(waiting, queue(crowded, fmt.Sprint("q", i)))
	}
	s.Controller.Flags["reconcile-default-max-concurrent-syncs"] = "2"
	s.Start()
	s.WaitHits(throttled, 3)

	s.WaitReady(queue(s, "free"))
	if slices.ContainsFunc(waiting, func(o suite.Object) bool { return s.Refresh(o) != nil || o.Condition(suite.Ready).Status == "True" }) {
		t.Fatal("an object of the throttled account is Ready")
	}
	if (&crowd{Scenario: s}).metric(`ack_outbound_api_requests_throttled_total\{.*\}`) < 2 {
		t.Error("the metrics show no throttling")
	}
	throttled.Remove()
	crowded.WaitReady(waiting...)
}

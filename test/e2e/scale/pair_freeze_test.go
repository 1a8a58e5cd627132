package scale_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
	"github.com/ackord/ackord/test/harness/kubeproxy"
)

func TestALeaderThatThawsInARetryOfADeleteSendsNothing(t *testing.T) {
	const count = 8
	p := overlapping(t, "sqs")
	p.setFlag("aws-consistency-window", "2s")
	p.elect()
	p.start(p.a)
	p.start(p.b)
	queues := func() (all []suite.Object) {
		for i := range count {
			all = append(all, p.apply("Queue", fmt.Sprint("orders-", i), "any", fmt.Sprint("queueName: orders-", i)))
		}
		p.WaitReady(all...)
		return all
	}
	old := queues()

	wait, answer := p.gate()
	held := p.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DeleteQueue"}, Times: count,
		Effect: awsproxy.Chain(awsproxy.Before(wait), awsproxy.Throttle()),
	})
	p.Delete(old...)
	p.WaitHits(held, count)
	p.a.Freeze()
	defer p.a.Thaw()
	answer()
	p.WaitGone(old...)
	queues()

	thawed := time.Now()
	p.a.Thaw()
	p.Eventually(func() error {
		if logs := p.a.Logs(); !strings.Contains(logs, "the leader lease was lost") || !strings.Contains(logs, "Standing by") {
			return errors.New("the deposed leader is not standing by")
		}
		return nil
	})
	if writes := p.AWS.Calls(awsproxy.Match{Writes: true, Since: thawed}); len(writes) > 0 {
		t.Errorf("AWS got %v", writes)
	}
	if writes := p.a.Kube.Writes(kubeproxy.Match{Resource: "queues", Since: thawed}); len(writes) > 0 {
		t.Errorf("Kubernetes got %v", writes)
	}
	if left, err := fleet.Queue.List(t.Context(), p.AWS.Config); err != nil || len(left) != count {
		t.Errorf("AWS has %v, %v; want %d queues", left, err, count)
	}
}

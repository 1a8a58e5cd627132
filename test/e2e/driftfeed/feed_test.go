// Package driftfeed_test runs controllers with a drift feed, whose events are made from the calls that AWS gets.
package driftfeed_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/services/eventbridge/fakeeventbridge"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/trail"
)

func TestMain(m *testing.M) { suite.Main(m, fakeeventbridge.Service, fakeiam.Service, fakesqs.Service) }

const (
	// period is the time between re-checks without the feed, and how long a probe's evidence lasts.
	period = 6 * time.Second
	queue  = "{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %s}, " +
		"spec: {queueName: %[1]s, visibilityTimeout: 60}}"
)

// fed is a scenario whose controller has a feed, and is not yet started.
type fed struct {
	*suite.Scenario
	queue *trail.Queue
}

func prepare(t *testing.T, service string, polling time.Duration) fed {
	t.Parallel()
	s := suite.Prepare(t, service)
	f := fed{s, trail.NewQueue(s.AWS.ID, "ackord-drift-"+service)}
	t.Cleanup(f.queue.Close)
	f.queue.Follow(s.AWS)
	s.Controller.Flags["drift-queue-url"] = f.queue.URL
	s.Controller.Flags["reconcile-default-resync-seconds"] = fmt.Sprint(polling.Seconds())
	return f
}

func (f fed) waitMetric(want float64, name string, labels ...string) {
	f.T.Helper()
	f.Eventually(func() error {
		got, err := f.Controller.Metric(f.T.Context(), name, labels...)
		if err == nil && got != want {
			return fmt.Errorf("%s%q is %v, want %v", name, labels, got, want)
		}
		return err
	})
}

// waitStretched waits until each account has had no call for longer than polling would allow. On a busy machine a probe
// may come back late, and the feed is then rightly doubted for a while. So the accounts need not be quiet together.
func (f fed) waitStretched(accounts ...*moto.Account) {
	f.T.Helper()
	f.Eventually(func() error {
		accounts = slices.DeleteFunc(accounts, func(account *moto.Account) bool {
			return len(account.Calls(awsproxy.Match{Service: "sqs", Since: time.Now().Add(-2 * period)})) == 0
		})
		if len(accounts) > 0 {
			return errors.New("the controller still polls in " + accounts[0].ID)
		}
		return nil
	})
}

func setTimeout(s *suite.Scenario, o suite.Object) {
	s.T.Helper()
	_, err := sqs.NewFromConfig(s.AWS.Config).SetQueueAttributes(s.T.Context(), &sqs.SetQueueAttributesInput{
		QueueUrl: new(o.Field("status.queueURL")), Attributes: map[string]string{"VisibilityTimeout": "5"},
	})
	s.Must(err)
}

func TestAChangeIsRepairedOnItsEventAndNoOtherEventCostsACall(t *testing.T) {
	f := prepare(t, "sqs", time.Hour)
	f.Start()
	orders := f.Apply(fmt.Sprintf(queue, "orders"))
	f.WaitReady(orders, f.Apply(fmt.Sprintf(queue, "refunds")))
	f.waitMetric(1, "ack_drift_feed_up", f.AWS.ID)

	since := time.Now()
	other := trail.Event{
		Account: f.AWS.ID, Region: f.AWS.Config.Region, Service: "sqs", Name: "DeleteQueue", Time: since,
		Parameters: fmt.Sprintf(`{"queueUrl": "%s-2"}`, orders.Field("status.queueURL")),
	}
	elsewhere := other
	elsewhere.Account, elsewhere.Parameters = "999999999999", `{"queueUrl": "orders"}`
	for range 100 {
		f.queue.Send(other.Message(), elsewhere.Message(), "{", strings.Repeat("[", 1000))
	}
	f.waitMetric(200, "ack_drift_feed_events_total", "irrelevant")
	f.waitMetric(200, "ack_drift_feed_events_total", "malformed")
	f.WantCalls(awsproxy.Match{Service: "sqs", Since: since}, 0)

	// A forged event of a resource that is as it should be.
	other.Parameters = fmt.Sprintf(`{"queueUrl": %q}`, orders.Field("status.queueURL"))
	read := f.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "GetQueueAttributes"}, Effect: awsproxy.Chain()})
	f.queue.Send(other.Message())
	f.WaitHits(read, 2)
	f.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	setTimeout(f.Scenario, orders)
	f.WaitWarning(orders, "DriftRepaired", "spec.visibilityTimeout", "SetQueueAttributes by "+trail.Outsider(f.AWS.ID)+" at 20")
	f.Consistently(func() error {
		if writes := f.AWS.Calls(awsproxy.Match{Writes: true, Since: since}); len(writes) != 1 {
			return fmt.Errorf("%d writes for one change", len(writes))
		}
		return nil
	})
	f.WantCalls(awsproxy.Match{Contains: "refunds", Since: since}, 0)
	f.waitMetric(2, "ack_drift_feed_events_total", `"named"`)

	_, err := sqs.NewFromConfig(f.AWS.Config).DeleteQueue(t.Context(), &sqs.DeleteQueueInput{
		QueueUrl: new(orders.Field("status.queueURL")),
	})
	f.Must(err)
	f.WaitWarning(orders, "Recreated", "DeleteQueue by "+trail.Outsider(f.AWS.ID))

	denied, err := f.queue.Denied(awsproxy.ReadOnlyPolicy, awsproxy.Match{})
	if err != nil || len(denied) > 0 {
		t.Errorf("%q, %v", denied, err)
	}
}

// This is the one test that waits for periods to pass, so its accounts share the wait.
func TestRechecksStretchOnlyWhereAndWhileTheFeedWorks(t *testing.T) {
	f := prepare(t, "sqs", period)
	forwarded, silent := f.AddAccount("eu-west-1"), f.AddAccount("eu-west-1")
	f.queue.Follow(forwarded.AWS)
	f.Start()
	manifest := fmt.Sprintf(queue, "orders")
	own, heard, polled := f.Apply(manifest), forwarded.Apply(manifest), silent.Apply(manifest)
	f.WaitReady(own, heard, polled)
	setTimeout(silent, polled)
	f.waitStretched(f.AWS, forwarded.AWS)
	f.WaitWarning(polled, "DriftRepaired")
	f.waitMetric(1, "ack_drift_feed_up", forwarded.AWS.ID, "eu-west-1")
	f.waitMetric(0, "ack_drift_feed_up", silent.AWS.ID)
	setTimeout(forwarded, heard)
	f.WaitWarning(heard, "DriftRepaired", trail.Outsider(forwarded.AWS.ID))

	f.queue.SetRule(func(trail.Event) bool { return false })
	setTimeout(f.Scenario, own)
	f.WaitWarning(own, "DriftRepaired", "spec.visibilityTimeout")
	f.waitMetric(0, "ack_drift_feed_up", f.AWS.ID)
	warning := regexp.MustCompile("The drift feed is not shown to work.*" + f.AWS.ID)
	if logs := f.Controller.Logs(); !warning.MatchString(logs) {
		t.Errorf("the log has no word of it:\n%s", logs)
	}

	f.queue.SetRule(trail.Example)
	f.waitMetric(1, "ack_drift_feed_up", f.AWS.ID)
}

func TestAGlobalServiceIsProvedWhereItsEventsArise(t *testing.T) {
	f := prepare(t, "iam", time.Hour)
	f.queue.SetRule(func(event trail.Event) bool { return event.Region == "us-east-1" && trail.Example(event) })
	f.Start()
	group := f.Apply("{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Group, metadata: {name: ops}, spec: {name: ops}}")
	f.WaitReady(group)
	// A new process has made no write, so only its probe can come back.
	f.Must(f.Controller.Restart(t.Context()))
	f.waitMetric(1, "ack_drift_feed_up", `region="us-east-1"`)

	_, err := iam.NewFromConfig(f.AWS.Config).DeleteGroup(t.Context(), &iam.DeleteGroupInput{GroupName: new("ops")})
	f.Must(err)
	f.WaitWarning(group, "Recreated", "DeleteGroup by")
}

func TestOnlyTheLeaderReadsTheQueue(t *testing.T) {
	f := prepare(t, "sqs", time.Hour)
	f.Kubectl("create", "role", "leases", "--resource=leases", "--verb=create,get,update,watch")
	f.Kubectl("create", "rolebinding", "leases", "--role=leases", "--serviceaccount=ack-system:ack-sqs-controller")
	standby := f.AddController("sqs")
	for name, value := range map[string]string{
		"enable-leader-election": "true", "leader-election-namespace": f.Namespace,
		"drift-queue-url": f.queue.URL, "reconcile-default-resync-seconds": "3600",
	} {
		f.Controller.Flags[name], standby.Flags[name] = value, value
	}
	standby.Env["AWS_ACCESS_KEY_ID"] = "standby"
	f.Must(f.Controller.Start(t.Context()))
	orders := f.Apply(fmt.Sprintf(queue, "orders"))
	f.WaitReady(orders)
	f.Must(standby.Start(t.Context()))
	f.Consistently(func() error {
		for _, call := range f.queue.Calls(awsproxy.Match{}) {
			if call.AccessKey == "standby" {
				return errors.New("the standby reads the queue")
			}
		}
		return nil
	})

	f.Must(f.Controller.Stop())
	f.Controller = standby
	f.waitMetric(1, "ack_drift_feed_up")
	setTimeout(f.Scenario, orders)
	f.WaitWarning(orders, "DriftRepaired")
}

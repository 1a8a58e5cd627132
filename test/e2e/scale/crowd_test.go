package scale_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
)

// crowd is a scenario with many objects of one kind, which are re-checked only after a start.
type crowd struct {
	*suite.Scenario
	*fleet.Fleet
	kind  fleet.Kind
	names []string
}

// newCrowd applies the objects, and leaves the controller to be started.
func newCrowd(t *testing.T, kind fleet.Kind, size int) *crowd {
	t.Helper()
	t.Parallel()
	c := &crowd{Scenario: suite.Prepare(t, kind.Service), kind: kind}
	delete(c.Controller.Flags, "reconcile-default-resync-seconds")
	delete(c.Controller.Flags, "aws-api-throttle")
	// With a long window, how reads are batched does not depend on how busy the machine is.
	c.Controller.Flags["aws-batch-window"] = "10s"
	var err error
	c.Fleet, err = fleet.Watch(t.Context(), c.World, kind, c.Namespace)
	c.Must(err)
	for i := range size {
		c.names = append(c.names, fmt.Sprintf("o-%02d", i))
	}
	c.Must(c.Create(t.Context(), "a", c.names...))
	return c
}

// run starts the controller, and waits until it has been through each object once.
func (c *crowd) run() (began time.Time) {
	c.T.Helper()
	began = time.Now()
	c.Start()
	c.waitMetric(`ack_objects\{.*ready="true".*\}`, len(c.names))
	c.waitMetric(`workqueue_depth\{.*\}`, 0)
	c.Eventually(func() error {
		if turns := c.metric(`ack_outbound_api_wait_seconds_count\{.*\}`) + c.metric(`ack_read_batch_size_sum\{.*\}`); turns < len(c.names) {
			return fmt.Errorf("only %d reads were made", turns)
		}
		return nil
	})
	c.Eventually(func() error {
		before := len(c.calls(began))
		time.Sleep(time.Second)
		if busy := c.metric(`controller_runtime_active_workers\{.*\}`); busy > 0 || len(c.calls(began)) != before {
			return fmt.Errorf("%d workers are busy", busy)
		}
		return nil
	})
	return began
}

// calls returns those to the kind's service.
func (c *crowd) calls(since time.Time) []awsproxy.Record {
	return c.AWS.Calls(awsproxy.Match{Service: c.kind.Service, Since: since})
}

// resources returns what AWS has, and requires one for each object.
func (c *crowd) resources() []fleet.Resource {
	c.T.Helper()
	all, err := c.kind.List(c.T.Context(), c.AWS.Config)
	c.Must(err)
	var owners []string
	for _, resource := range all {
		owners = append(owners, resource.Object)
	}
	if slices.Sort(owners); !slices.Equal(owners, c.names) {
		c.T.Fatalf("AWS has resources of %v, want one for each of %v", owners, c.names)
	}
	return all
}

// metric sums the series that match a pattern.
func (c *crowd) metric(series string) int {
	c.T.Helper()
	response, err := http.Get(c.Controller.MetricsURL())
	c.Must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	c.Must(err)
	var sum float64
	for _, match := range regexp.MustCompile(`(?m)^`+series+` (\S+)$`).FindAllSubmatch(text, -1) {
		value, err := strconv.ParseFloat(string(match[1]), 64)
		c.Must(err)
		sum += value
	}
	return int(sum)
}

func (c *crowd) waitMetric(series string, want int) {
	c.T.Helper()
	c.Eventually(func() error {
		if got := c.metric(series); got != want {
			return fmt.Errorf("%s is %d, want %d", series, got, want)
		}
		return nil
	})
}

func (c *crowd) wantWrites(since time.Time, want int) error {
	if got := c.AWS.Calls(awsproxy.Match{Writes: true, Since: since}); len(got) != want {
		return fmt.Errorf("the writes to AWS are %v, want %d", got, want)
	}
	return nil
}

package scale_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// The other two ways, by a filter and by names, are those of VPC and Repository.
func TestAListAnswersTheRechecksOfSeveral(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ service, kind, spec, single string }{
		{"apigatewayv2", "API", "{name: %s, protocolType: HTTP}", "/v2/apis/"},
		{"rds", "DBParameterGroup", "{name: %s, family: postgres16, description: d}", "Action=DescribeDBParameterGroups&DBParameterGroupName="},
	} {
		t.Run(c.kind, func(t *testing.T) {
			if c.service == "rds" {
				suite.Repeats(t, "the case of API")
			}
			t.Parallel()
			s := suite.Prepare(t, c.service)
			s.Controller.Flags["aws-batch-window"] = "10s"
			s.Controller.Flags["reconcile-default-resync-seconds"] = "3"
			s.Start()
			var objects []suite.Object
			for _, name := range []string{"a", "b", "c"} {
				objects = append(objects, s.Apply(fmt.Sprintf("{apiVersion: %s.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: %s}",
					c.service, c.kind, name, fmt.Sprintf(c.spec, name))))
			}
			s.WaitReady(objects...)
			// An edit is read alone, which shows what such a read looks like.
			single := awsproxy.Match{Reads: true, Contains: c.single}
			s.Annotate(objects[0], "edited", "yes")
			s.WaitHits(hits(func() int { return len(s.AWS.Calls(single)) }), 1)
			s.Stop()

			single.Since = time.Now()
			s.Start()
			s.WantIdleSince(single.Since)
			s.WantCalls(single, 0)
			if got := (&crowd{Scenario: s}).metric(`ack_read_batch_size_sum\{.*\}`); got < 2*len(objects) {
				t.Errorf("the batches held %d reads", got)
			}
		})
	}
}

type hits func() int

func (h hits) Hits() int { return h() }

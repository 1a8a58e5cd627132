package accounts_test

import (
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	region        = "services.k8s.aws/region"
	defaultRegion = "services.k8s.aws/default-region"
	ownerAccount  = "services.k8s.aws/owner-account-id"
	unresolved    = "TargetUnresolved"
)

var (
	anySQS     = awsproxy.Match{Service: "sqs"}
	assumeRole = awsproxy.Match{Operation: "AssumeRole"}
)

// prepare returns a scenario with neither resyncs nor retries of terminal errors, so that only a watch explains a change.
func prepare(t *testing.T) *suite.Scenario {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["reconcile-default-resync-seconds"], s.Controller.Flags["terminal-retry-period"] = "3600", "1h"
	return s
}

// queue applies a Queue, with more fields of metadata if any are given.
func queue(s *suite.Scenario, name, metadata string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata: {name: %[1]s, %[2]s}
spec: {queueName: %[1]s}`, name, metadata))
}

func annotation(name, value string) string { return fmt.Sprintf("annotations: {%s: %q}", name, value) }

// selector applies an IAMRoleSelector for the scenario's namespace. Labels is YAML for the namespace's.
func selector(s *suite.Scenario, name, role, labels, more string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`
apiVersion: services.k8s.aws/v1alpha1
kind: IAMRoleSelector
metadata: {name: %[1]s-%[2]s}
spec:
  arn: %[3]s
  namespaceSelector: {names: [%[1]s], labelSelector: {matchLabels: {%[4]s}}}
  %[5]s`, s.Namespace, name, role, labels, more))
}

func wantQueues(s *suite.Scenario, region string, want ...string) {
	s.T.Helper()
	list, err := sqs.NewFromConfig(s.AWS.Config, func(o *sqs.Options) { o.Region = region }).ListQueues(s.T.Context(), nil)
	s.Must(err)
	var got []string
	for _, url := range list.QueueUrls {
		got = append(got, path.Base(url))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.T.Fatalf("account %s has the queues %q in %s, want %q", s.AWS.ID, got, region, want)
	}
}

func wantAt(s *suite.Scenario, o suite.Object, partition, region string) {
	s.T.Helper()
	want := fmt.Sprintf(`{"arn":"arn:%[1]s:sqs:%[2]s:%[3]s:%[4]s","ownerAccountID":"%[3]s","partition":"%[1]s","region":"%[2]s"}`,
		partition, region, s.AWS.ID, o.GetName())
	if got := o.Field("status.ackResourceMetadata"); got != want {
		s.T.Fatalf("%s is at %s, want %s", o, got, want)
	}
}

func wantReadyIn(s *suite.Scenario, o suite.Object) {
	s.T.Helper()
	s.WaitReady(o)
	wantAt(s, o, "aws", moto.Region)
}

// waitAssumed waits until the controller has assumed the role for the namespace, and returns the external id that it sent.
func waitAssumed(home *suite.Scenario, role, namespace string) (externalID string) {
	home.T.Helper()
	home.Eventually(func() error {
		for _, call := range home.AWS.Calls(assumeRole) {
			if call.Params.Get("RoleArn") == role && call.Params.Get("RoleSessionName") == "ack-"+namespace {
				externalID = call.Params.Get("ExternalId")
				return nil
			}
		}
		return fmt.Errorf("%s was not assumed for %s", role, namespace)
	})
	return externalID
}

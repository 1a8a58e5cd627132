package sqs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	kms "github.com/ackord/ackord/services/kms/pkg/resource"
	"github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
)

func queueWithPolicy(name string) string {
	return fmt.Sprintf(`{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %[1]s},
  spec: {queueName: %[1]s, policyRef: {from: {name: %[1]s}}}}`, name)
}

func iamPolicy(name string) string {
	return fmt.Sprintf(`{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Policy, metadata: {name: %[1]s},
  spec: {name: %[1]s, %s}}`, name, document("sqs:GetQueueUrl"))
}

func document(action string) string {
	return `policyDocument: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "` + action +
		`", "Resource": "*"}]}'`
}

func queueAllows(s *suite.Scenario, queue suite.Object, action string) error {
	out, err := sqs.NewFromConfig(s.AWS.Config).GetQueueAttributes(s.T.Context(), &sqs.GetQueueAttributesInput{
		QueueUrl:       new(queue.Field("status.queueURL")),
		AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	if err == nil && !strings.Contains(out.Attributes["Policy"], action) {
		return fmt.Errorf("the queue's policy is %q, want one with %s", out.Attributes["Policy"], action)
	}
	return err
}

// With resync an hour away, only the target's arrival can move a queue on.
// No other test of the package may install IAM's CRDs.
func TestAQueueFollowsAPolicyThatComesLater(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["reconcile-default-resync-seconds"] = "3600"
	s.Start()

	first := s.Apply(queueWithPolicy("first"))
	s.WaitNotReady(first, "WaitingForReference", "Policy", "first")
	wantQuiet(s, first)

	s.Must(s.World.Install(t.Context(), "iam"))
	s.AddController("iam")
	s.Start()
	target := s.Apply(iamPolicy("first"))
	s.WaitReady(target, first)
	s.Must(queueAllows(s, first, "sqs:GetQueueUrl"))

	// Only a watch can carry this edit.
	s.Patch(target, "spec: {"+document("sqs:SendMessage")+"}")
	s.WaitReady(target)
	s.Eventually(func() error { return queueAllows(s, first, "sqs:SendMessage") })

	// Now the CRD is watched, and only the object is late.
	second := s.Apply(queueWithPolicy("second"))
	s.WaitNotReady(second, "WaitingForReference", "Policy", "second")
	wantQuiet(s, second)
	s.WaitReady(s.Apply(iamPolicy("second")), second)
	s.Must(queueAllows(s, second, "sqs:GetQueueUrl"))
}

// wantQuiet requires that a waiting queue does not keep calling SQS or writing to Kubernetes.
func wantQuiet(s *suite.Scenario, queue suite.Object) {
	s.T.Helper()
	count := func() int {
		return len(s.AWS.Calls(awsproxy.Match{Service: "sqs", Contains: queue.GetName()})) +
			len(s.Controller.Kube.Writes(kubeproxy.Match{Group: "sqs.services.k8s.aws", Contains: queue.GetName()}))
	}
	before := count()
	s.Consistently(func() error {
		// The object's own change of status may bring one more pass.
		if more := count() - before; more > 1 {
			return fmt.Errorf("made %d calls while waiting", more)
		}
		return nil
	})
}

func TestQueueRefersToKey(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, kms.Service(), resource.Service())
	o := s.Apply(queue + "  kmsMasterKeyRef: {from: {name: main}}")
	s.WaitNotReady(o, "WaitingForReference")
	key := s.Apply(`{apiVersion: kms.services.k8s.aws/v1alpha1, kind: Key, metadata: {name: main},
  spec: {description: mine}}`)
	s.WaitReady(key, o)
	if key.Field("status.keyID") == "" {
		t.Fatal("the key has no id")
	}
	wantAttribute(s, o, "KmsMasterKeyId", key.Field("status.keyID"))
}

package ackord

import (
	"strings"
	"testing"

	iam "github.com/ackord/ackord/services/iam/pkg/resource"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	queues "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestTheREADMEShowsARealPlan(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, iam.Service(), queues.Service(), sns.Service())
	role := func(actions string) string {
		return object("iam", "Role", "worker", "", `name: worker,
  assumeRolePolicyDocument: '{"Version": "2012-10-17", "Statement": [
    {"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}',
  inlinePolicies: {orders: '{"Version": "2012-10-17", "Statement": [
    {"Effect": "Allow", "Action": [`+actions+`], "Resource": "$(queue)"}]}'},
  substitutions: {queue: {objectFieldRef: {service: sqs, kind: Queue, name: orders}}}`)
	}
	topic := object("sns", "Topic", "sales", "", "name: sales")
	s.WaitReady(s.ApplyAll(role(`"sqs:ReceiveMessage"`) + queue("orders", "visibilityTimeout: 60") + queue("old", "") + topic)...)

	out := plan(s, role(`"sqs:ReceiveMessage", "sqs:DeleteMessage"`)+queue("orders", "visibilityTimeout: 120")+topic+
		object("sns", "Subscription", "orders", "", "protocol: sqs, topicRef: {from: {name: sales}}, queueRef: {from: {name: orders}}"),
		"--prune", "-l", "app=shop")
	want(t, out, 2)
	if shown := strings.ReplaceAll(out.Stdout, s.AWS.ID, "111122223333"); !strings.Contains(readFile(t, "../../../README.md"), shown) {
		t.Errorf("the README lacks:\n%s", shown)
	}
}

package ackord

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	dynamodb "github.com/ackord/ackord/services/dynamodb/pkg/resource"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	queues "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

// kept is a manifest that stays, and names no AWS object.
const kept = "{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, labels: {app: shop}}}\n"

func prune(s *suite.Simulation, manifests string) suite.Output {
	s.T.Helper()
	return plan(s, kept+manifests, "--prune", "-l", "app=shop")
}

func TestPruneSaysWhatBecomesOfAQueuesMessages(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service())
	orders, other := s.Apply(queue("orders", "")), s.Apply(queue("other", ""))
	s.Patch(other, "metadata: {labels: {app: other}}")
	s.WaitReady(orders, other)

	want(t, prune(s, queue("orders", "")), 0)
	want(t, plan(s, kept, "-l", "app=shop"), 0)
	out := prune(s, "")
	want(t, out, 2, "- Queue default/orders: delete arn:", "DeleteQueue", "no data is lost", "Plan: 1 to delete.")
	wantNo(t, out, "default/other")

	_, err := sqs.NewFromConfig(s.AWS.Config).SendMessage(t.Context(), &sqs.SendMessageInput{
		QueueUrl: new(orders.Field("status.queueURL")), MessageBody: new("order"),
	})
	s.Must(err)
	want(t, prune(s, ""), 2, "the deletion would wait: ", "it holds messages (about 1 visible")
	s.Annotate(orders, "services.k8s.aws/force-delete", "true")
	want(t, prune(s, ""), 2, "!   Data: its data is lost for good", "about 1 visible", "1 WITH LOSS OF DATA")
	s.Annotate(orders, "services.k8s.aws/deletion-policy", "retain")
	want(t, prune(s, ""), 2, "Queue default/orders: retain arn:", "it stays in AWS with its data")
}

func TestPruneTellsAFinalBackupFromNone(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, dynamodb.Service())
	table := s.Apply(object("dynamodb", "Table", "orders", "", `tableName: orders, billingMode: PAY_PER_REQUEST,
  attributeDefinitions: [{attributeName: id, attributeType: S}], keySchema: [{attributeName: id, keyType: HASH}]`))
	s.WaitReady(table)
	out := prune(s, "")
	want(t, out, 2, "DeleteTable", "its data is kept")
	wantNo(t, out, "LOSS")
	s.Annotate(table, "dynamodb.services.k8s.aws/skip-final-snapshot", "true")
	want(t, prune(s, ""), 2, "no final snapshot is taken", "1 WITH LOSS OF DATA")

	// A wait for another object ends by itself, and the data then goes.
	backup := s.Apply(object("dynamodb", "Backup", "old", "", "backupName: old, tableRef: {from: {name: orders}}"))
	s.Patch(backup, "metadata: {labels: {app: other}}")
	want(t, prune(s, ""), 2, "in use by Backup default/old", "1 WITH LOSS OF DATA")
}

func TestPruneMindsRenamesAndReferences(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service(), sns.Service())
	topic, orders := object("sns", "Topic", "news", "", "name: news"), queue("orders", "")
	subscription := object("sns", "Subscription", "orders", "",
		"protocol: sqs, topicRef: {from: {name: news}}, queueRef: {from: {name: orders}}")
	s.WaitReady(s.ApplyAll(topic + orders + subscription)...)

	out := prune(s, "")
	want(t, out, 2, "Plan: 3 to delete.")
	wantNo(t, out, "would wait")
	want(t, prune(s, orders+subscription), 1,
		"the deletion would wait: the resource is in use by Subscription default/orders", "Topic default/news, which is being deleted")

	want(t, prune(s, topic+orders+strings.Replace(subscription, "{name: orders, labels", "{name: renamed, labels", 1)), 2,
		"Subscription default/orders: hand over")

	out = prune(s, orders+object("sns", "Topic", "renamed", "", "name: news"))
	want(t, out, 2, "Topic default/news: hand over", "Topic default/renamed: adopt")
	wantNo(t, out, "DeleteTopic", "CreateTopic", "SetTopicAttributes")
	want(t, prune(s, orders+object("sns", "Topic", "renamed", "", "name: news, displayName: News")), 2,
		"Topic default/renamed: adopt", "SetTopicAttributes", `"News"`)
	want(t, prune(s, strings.Replace(orders, "app: shop", "app: other", 1)), 2, "Queue orders is not planned", "3 to delete")
}

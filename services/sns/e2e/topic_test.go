package sns_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var setsOnTopic = awsproxy.Match{Operation: "SetTopicAttributes"}

func TestHighThroughputIsNeverReset(t *testing.T) {
	s := simulate(t)
	o := apply(s, "Topic", "orders", "name: orders.fifo, fifoTopic: true, fifoThroughputScope: Topic")
	s.WaitReady(o)
	s.Patch(o, "spec: {fifoThroughputScope: MessageGroup}")
	s.WaitReady(o)
	s.Patch(o, "spec: {fifoThroughputScope: null}")
	wantAttributes(s, o, map[string]string{"FifoThroughputScope": "MessageGroup"})
	s.WaitAdvisory(o, "spec.fifoThroughputScope")
	s.WantIdle()
	s.WantCalls(setsOnTopic, 1)
}

func TestOnlyEmptyTextLiftsADataProtectionPolicy(t *testing.T) {
	s := simulate(t)
	o := apply(s, "Topic", "orders", "name: orders")
	s.WaitReady(o)
	s.Patch(o, `spec: {dataProtectionPolicy: '{"Name":"cards"}'}`)
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "PutDataProtectionPolicy", Contains: "cards"}, 1)
	s.Patch(o, "spec: {dataProtectionPolicy: null}")
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.dataProtectionPolicy")
	s.WantCalls(awsproxy.Match{Operation: "PutDataProtectionPolicy"}, 1)
	s.Patch(o, `spec: {dataProtectionPolicy: ""}`)
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "PutDataProtectionPolicy"}, 2)
}

func TestAFIFOTopicMayStateThatItHasNoDataProtectionPolicy(t *testing.T) {
	s := simulate(t)
	o := apply(s, "Topic", "orders", `name: orders.fifo, fifoTopic: true, dataProtectionPolicy: ""`)
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, `spec: {dataProtectionPolicy: '{"Name":"cards"}'}`)
	s.WaitTerminal(o, "AWSError", "spec.dataProtectionPolicy")
}

func TestATopicMayStateDefaultsAndEmptyText(t *testing.T) {
	s := simulate(t)
	s.WaitReady(apply(s, "Topic", "orders", `name: orders, fifoTopic: "false", contentBasedDeduplication: "false",
		fifoThroughputScope: Topic, archivePolicy: "", policy: "", tracingConfig: "", displayName: "",
		kmsMasterKeyID: "", deliveryPolicy: '{"http": null}', signatureVersion: "1"`))
	s.WantIdle()
	s.WantCalls(setsOnTopic, 0)
}

func TestATopicsPolicyAndFeedbackWaitForTheirRoles(t *testing.T) {
	s := simulate(t)
	const publisher, logger = "arn:aws:iam::111122223333:role/publisher", "arn:aws:iam::111122223333:role/logger"
	moto.Fake(s.AWS, func(f *fakesns.Fake) { f.AppearIn(publisher, 20*time.Second) })
	o := apply(s, "Topic", "orders", `name: orders, policy: '{"Statement": [{"Effect": "Allow",
		"Principal": {"AWS": %q}, "Action": "sns:Publish", "Resource": "*"}]}'`, publisher)
	s.WaitNotReady(o, "Waiting", "PrincipalNotFound")
	s.WaitReadyWithoutStalling(o)

	moto.Fake(s.AWS, func(f *fakesns.Fake) { f.AppearIn(logger, 20*time.Second) })
	s.Patch(o, "spec: {sqsFailureFeedbackRoleARN: '"+logger+"'}")
	application := apply(s, "PlatformApplication", "shop",
		"name: shop, platform: GCM, platformCredential: secret, failureFeedbackRoleARN: %q", logger)
	s.WaitNotReady(o, "Waiting", "the feedback role")
	s.WaitNotReady(application, "Waiting", "the feedback role")
	s.WaitReadyWithoutStalling(o)
	s.WaitReadyWithoutStalling(application)
	s.WantIdle()
}

func TestATopicsTagsAreSwappedAtTheirQuota(t *testing.T) {
	s := simulate(t)
	s.SwapAllTags(s.MakeReady("Topic", "orders", "name: orders"))
	s.WantCalls(awsproxy.Operation("TagResource"), 2)
}

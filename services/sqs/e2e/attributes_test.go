package sqs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var setAttributes = awsproxy.Match{Operation: "SetQueueAttributes"}

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

func wantWaiting(s *suite.Simulation, o suite.Object, what string) {
	s.T.Helper()
	s.WaitNotReady(o, "Waiting", what)
	if terminal := o.Condition(suite.Terminal); terminal.Status != "" {
		s.T.Errorf("the wait is terminal: %s", terminal.Message)
	}
}

func TestARedrivePolicyWaitsForItsQueue(t *testing.T) {
	s := simulate(t)
	redrive := func(name string) string {
		return fmt.Sprintf(`'{"deadLetterTargetArn": "arn:aws:sqs:%s:%s:%s", "maxReceiveCount": "3"}'`,
			moto.Region, s.AWS.ID, name)
	}
	o := s.Apply(queue + "  redrivePolicy: " + redrive("dead"))
	wantWaiting(s, o, "the dead-letter queue")
	s.WaitReady(s.Apply(strings.ReplaceAll(queue, "jobs", "dead")), o)
	s.WantIdle()

	s.Patch(o, "spec: {redrivePolicy: "+redrive("later")+"}")
	wantWaiting(s, o, "the dead-letter queue")
	s.WaitReady(s.Apply(strings.ReplaceAll(queue, "jobs", "later")), o)

	s.Patch(o, "spec: {redrivePolicy: "+redrive("mistyped")+"}")
	s.WaitTerminal(o, "AWSError", "Dead letter target does not exist")
}

func TestAPolicyWaitsForItsRole(t *testing.T) {
	s := simulate(t)
	const role = "arn:aws:iam::111122223333:role/worker"
	moto.Fake(s.AWS, func(f *fakesqs.Fake) { f.LearnOfRoleIn(role, 20*time.Second) })
	o := s.Apply(queue + `  policy: '{"Statement": [{"Effect": "Allow", "Principal": {"AWS": ["` + role + `"]},
    "Action": ["sqs:ReceiveMessage"], "Resource": "*"}]}'`)
	wantWaiting(s, o, "a principal in the policy")
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(setAttributes, 0)
}

func TestAMalformedPolicyIsReportedAtOnce(t *testing.T) {
	const toRole = `{"Effect": "Allow", "Principal": {"AWS": "arn:aws:iam::111122223333:role/worker"}, "Action": `
	for name, c := range map[string]struct{ statements, reason, text string }{
		"no statement": {"", "AWSError", "Invalid value for the parameter Policy"},
		"another service's action": {
			toRole + `"sqs:*"}, ` + toRole + `["sns:Publish"]}`, "InvalidSpec", "statement 2 has an action",
		},
		"an action for a batch": {toRole + `"sqs:SendMessageBatch"}`, "InvalidSpec", "statement 1 has an action"},
		"a listing for another account": {
			toRole + `["SQS:Get*", "sqs:ListQueues"]}`, "InvalidSpec", "statement 1 has sqs:ListQueues",
		},
		"a principal by its name": {
			toRole + `"*"}, {"Effect": "Allow", "Principal": {"AWS": "worker"}, "Action": "*"}`,
			"InvalidSpec", "statement 2 has an AWS principal",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			policy := `policy: '{"Statement": [` + c.statements + `]}'`
			wantReported := func(o suite.Object) {
				s.Run(0)
				s.Must(s.Refresh(o))
				ready := o.Condition(suite.Ready)
				if o.Condition(suite.Terminal).Status != "True" || ready.Reason != c.reason ||
					!strings.Contains(ready.Message, c.text) {
					t.Fatalf("the conditions are %s", o.Field("status.conditions"))
				}
			}
			o := s.Apply(queue + "  " + policy)
			wantReported(o)

			s.Patch(o, "spec: {policy: null}")
			s.WaitReady(o)
			s.Patch(o, "spec: {delaySeconds: 7, "+policy+"}")
			s.Run(time.Minute)
			wantReported(o)
			wantAttribute(s, o, "DelaySeconds", "7")
		})
	}
}

func TestARefusedEditDoesNotWaitForARoleThatThePolicyHadAlready(t *testing.T) {
	s := simulate(t)
	const policy = `policy: '{"Statement": [{"Effect": "Allow", "Action": "sqs:*",` +
		` "Principal": {"AWS": "arn:aws:iam::111122223333:role/worker"}, "Condition": {%q: {"aws:SourceVpc": "a"}}}]}'`
	o := s.Apply(queue + "  " + fmt.Sprintf(policy, "StringEquals"))
	s.WaitReady(o)
	s.Patch(o, "spec: {"+fmt.Sprintf(policy, "StringEqual")+"}")
	s.WaitTerminal(o, "AWSError", "Invalid value for the parameter Policy")
	s.WantCalls(setAttributes, 1)
}

func TestNullSourcesOfARedriveAllowPolicyAreNoDifference(t *testing.T) {
	s := simulate(t)
	o := s.Apply(queue + `  redriveAllowPolicy: '{"redrivePermission": "denyAll", "sourceQueueArns": null}'`)
	s.WaitReady(o)
	wantAttribute(s, o, "RedriveAllowPolicy", `{"redrivePermission":"denyAll"}`)
	s.WantIdle()
	s.WantCalls(setAttributes, 0)
}

func TestAReusePeriodCountsOnceThereIsAKey(t *testing.T) {
	s := simulate(t)
	o := s.Apply(queue + "  sqsManagedSSEEnabled: true\n  kmsDataKeyReusePeriodSeconds: 60")
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(setAttributes, 0)

	s.Patch(o, "spec: {sqsManagedSSEEnabled: false, kmsMasterKeyID: alias/jobs, kmsDataKeyReusePeriodSeconds: 90}")
	s.WaitReady(o)
	wantAttribute(s, o, "KmsDataKeyReusePeriodSeconds", "90")
	s.WantCalls(setAttributes, 1)

	s.Patch(o, `spec: {sqsManagedSSEEnabled: true, kmsMasterKeyID: ""}`)
	s.WaitReady(o)
	wantAttribute(s, o, "SqsManagedSseEnabled", "true")
	s.WantIdle()
}

// ACK writes sqsManagedSSEEnabled into spec, where it is still true when a user adds a key.
func TestTwoEncryptionsDoNotUndoEachOther(t *testing.T) {
	s := simulate(t)
	o := s.Apply(queue + `  sqsManagedSSEEnabled: "true"`)
	s.WaitReady(o)
	s.Patch(o, "spec: {kmsMasterKeyID: alias/jobs, delaySeconds: 4}")
	s.WaitTerminal(o, "InvalidSpec", "set spec.sqsManagedSSEEnabled to false")
	s.WantIdle()
	wantAttribute(s, o, "DelaySeconds", "4")
	wantAttribute(s, o, "SqsManagedSseEnabled", "true")
	s.WantCalls(setAttributes, 1)
}

func TestEncryptionStaysOnUntilItsKeyIsThere(t *testing.T) {
	s := simulate(t)
	o := s.Apply(queue)
	s.WaitReady(o)
	s.Patch(o, "spec: {sqsManagedSSEEnabled: false, kmsMasterKeyRef: {from: {name: missing}}}")
	s.WaitNotReady(o, "", "missing")
	s.Run(time.Minute)
	wantAttribute(s, o, "SqsManagedSseEnabled", "true")
}

func TestAStandardQueueMayStateTheDefaultsOfFIFOQueues(t *testing.T) {
	s := simulate(t)
	s.WaitReady(s.Apply(queue + `  fifoQueue: false
  contentBasedDeduplication: false
  deduplicationScope: queue
  fifoThroughputLimit: perQueue
`))
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestHighThroughputGoesOnAndOffBesideARefusedAttribute(t *testing.T) {
	s := simulate(t)
	o := s.Apply(strings.Replace(queue, "queueName: jobs", "queueName: jobs.fifo", 1) + "  fifoQueue: true")
	s.WaitReady(o)
	s.Patch(o, "spec: {deduplicationScope: messageGroup, fifoThroughputLimit: perMessageGroupId, delaySeconds: 901}")
	s.WaitTerminal(o, "AWSError", "DelaySeconds")
	wantAttribute(s, o, "FifoThroughputLimit", "perMessageGroupId")
	s.Patch(o, "spec: {deduplicationScope: null, fifoThroughputLimit: null, delaySeconds: null}")
	s.WaitReady(o)
	wantAttribute(s, o, "DeduplicationScope", "queue")
}

func TestAQueueThatTakesItsTimeIsWrittenOnceAndMadeAgain(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, (*fakesqs.Fake).TakeTime)
	o := s.Apply(queue)
	s.WaitReady(o)
	s.Patch(o, "spec: {visibilityTimeout: 90}")
	s.WaitReady(o)
	wantAttribute(s, o, "VisibilityTimeout", "90")
	s.WantCalls(setAttributes, 1)

	s.Delete(o)
	s.WaitGone(o)
	o = s.Apply(queue)
	s.WaitReady(o)
	s.Run(2 * time.Minute)
	wantAttribute(s, o, "VisibilityTimeout", "30")
}

func TestCreateQueueLeavesAnExistingQueuesTags(t *testing.T) {
	client := sqs.NewFromConfig(simulate(t).AWS.Config)
	for _, owner := range []string{"first", "second"} {
		made, err := client.CreateQueue(t.Context(),
			&sqs.CreateQueueInput{QueueName: new("jobs"), Tags: map[string]string{"owner": owner}})
		if err != nil {
			t.Fatal(err)
		}
		listed, err := client.ListQueueTags(t.Context(), &sqs.ListQueueTagsInput{QueueUrl: made.QueueUrl})
		if err != nil || listed.Tags["owner"] != "first" {
			t.Errorf("after a create for %s, the tags are %v: %v", owner, listed, err)
		}
	}
}

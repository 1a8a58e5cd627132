package events_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/ackord/ackord/services/eventbridge/fakeeventbridge"
	eventbridgekinds "github.com/ackord/ackord/services/eventbridge/pkg/resource"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iamkinds "github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/services/kinesis/fakekinesis"
	kinesiskinds "github.com/ackord/ackord/services/kinesis/pkg/resource"
	"github.com/ackord/ackord/services/sfn/fakesfn"
	sfnkinds "github.com/ackord/ackord/services/sfn/pkg/resource"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	sqskinds "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/process"
)

func TestMain(m *testing.M) {
	suite.Main(m, fakeeventbridge.Service, fakeiam.Service, fakekinesis.Service, fakesfn.Service, fakesqs.Service)
}

func folder(t *testing.T) string {
	t.Helper()
	root, err := process.RepoRoot()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, "examples", "events")
}

func TestTheExampleAppliesInAnyOrder(t *testing.T) {
	t.Parallel()
	suite.WantPortable(t, folder(t))
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := suite.Simulate(t, eventbridgekinds.Service(), iamkinds.Service(), kinesiskinds.Service(),
				sfnkinds.Service(), sqskinds.Service())
			text, err := os.ReadFile(filepath.Join(folder(t), "events.yaml"))
			s.Must(err)
			documents, random := strings.Split(string(text), "\n---\n"), rand.New(rand.NewPCG(seed, 0))
			var objects []suite.Object
			for _, index := range random.Perm(len(documents)) {
				objects = append(objects, s.Apply(documents[index]))
				// With the first seed they come at once. With the others, each has time to wait for the rest.
				if seed > 0 {
					s.Run(time.Duration(seed) * 10 * time.Second)
				}
			}
			s.WaitReady(objects...)
			followTheRule(t, s.AWS.Config, s.Must)
			s.WantIdle()

			for _, index := range random.Perm(len(objects)) {
				s.Delete(objects[index])
			}
			s.WaitGone(objects...)
			wantNothingLeft(t, s.AWS.Config, s.Must)
		})
	}
}

func TestTheCommandsOfTheReadme(t *testing.T) {
	t.Parallel()
	suite.Repeats(t, "TestTheExampleAppliesInAnyOrder")
	s := suite.New(t, "eventbridge", "sfn", "kinesis", "sqs", "iam")
	s.Kubectl("apply", "-f", folder(t))
	s.Kubectl("wait", "-f", folder(t), "--for=condition=Ready", "--timeout=5m")
	followTheRule(t, s.AWS.Config, s.Must)
	s.WantIdle()
	s.Kubectl("delete", "-f", folder(t), "--timeout=5m")
	wantNothingLeft(t, s.AWS.Config, s.Must)
}

// followTheRule requires that each hop names the next, and is allowed to reach it.
func followTheRule(t *testing.T, config aws.Config, must func(error)) {
	ctx, queues := t.Context(), sqs.NewFromConfig(config)
	wantIn := func(what, text string, values ...*string) {
		t.Helper()
		for _, value := range values {
			if !strings.Contains(text, aws.ToString(value)) || aws.ToString(value) == "" {
				t.Errorf("%s lacks %q: %s", what, aws.ToString(value), text)
			}
		}
	}
	queue := func(name string) (url *string, attributes map[string]string) {
		found, err := queues.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: &name})
		must(err)
		read, err := queues.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
			QueueUrl: found.QueueUrl, AttributeNames: []sqstypes.QueueAttributeName{sqstypes.QueueAttributeNameAll},
		})
		must(err)
		return found.QueueUrl, read.Attributes
	}
	rights := func(roleARN *string, name string) string {
		policy, err := iam.NewFromConfig(config).GetRolePolicy(ctx,
			&iam.GetRolePolicyInput{RoleName: new(filepath.Base(*roleARN)), PolicyName: &name})
		must(err)
		return strings.NewReplacer("%3A", ":", "%2F", "/").Replace(*policy.PolicyDocument)
	}

	events, bus, name := eventbridge.NewFromConfig(config), new("shop"), new("order-placed")
	rule, err := events.DescribeRule(ctx, &eventbridge.DescribeRuleInput{EventBusName: bus, Name: name})
	must(err)
	listed, err := events.ListTargetsByRule(ctx, &eventbridge.ListTargetsByRuleInput{EventBusName: bus, Rule: name})
	must(err)
	if len(listed.Targets) != 2 {
		t.Fatalf("the rule has the targets %+v", listed.Targets)
	}
	_, undelivered := queue("undelivered-orders")
	for _, target := range listed.Targets {
		wantIn("the policy of the rule's role", rights(target.RoleArn, "deliver"), target.Arn)
		wantIn("the policy of the dead-letter queue", undelivered["Policy"], rule.Arn, target.DeadLetterConfig.Arn)
	}

	history, workflow := listed.Targets[0], listed.Targets[1]
	stream, err := kinesis.NewFromConfig(config).DescribeStreamSummary(ctx,
		&kinesis.DescribeStreamSummaryInput{StreamARN: history.Arn})
	must(err)
	wantIn("the stream's key", aws.ToString(stream.StreamDescriptionSummary.KeyId), new("alias/aws/kinesis"))
	machine, err := sfn.NewFromConfig(config).DescribeStateMachine(ctx,
		&sfn.DescribeStateMachineInput{StateMachineArn: workflow.Arn})
	must(err)
	url, toPack := queue("orders-to-pack")
	wantIn("the definition", *machine.Definition, url, new("arn:aws:states:::sqs:sendMessage"))
	wantIn("the policy of the workflow's role", rights(machine.RoleArn, "send"), new(toPack["QueueArn"]))
}

func wantNothingLeft(t *testing.T, config aws.Config, must func(error)) {
	ctx := t.Context()
	buses, err := eventbridge.NewFromConfig(config).ListEventBuses(ctx, nil)
	must(err)
	machines, err := sfn.NewFromConfig(config).ListStateMachines(ctx, nil)
	must(err)
	streams, err := kinesis.NewFromConfig(config).ListStreams(ctx, nil)
	must(err)
	queues, err := sqs.NewFromConfig(config).ListQueues(ctx, nil)
	must(err)
	roles, err := iam.NewFromConfig(config).ListRoles(ctx, nil)
	must(err)
	for kind, left := range map[string]int{
		"buses besides the default": len(buses.EventBuses) - 1, "state machines": len(machines.StateMachines),
		"streams": len(streams.StreamNames), "queues": len(queues.QueueUrls), "roles": len(roles.Roles),
	} {
		if left != 0 {
			t.Errorf("AWS still has %d %s", left, kind)
		}
	}
}

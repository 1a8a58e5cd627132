package eventbridge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	logs "github.com/ackord/ackord/services/cloudwatchlogs/pkg/inventory"
	"github.com/ackord/ackord/services/eventbridge/fakeeventbridge"
	"github.com/ackord/ackord/services/eventbridge/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	pattern  = `{"source": ["shop"]}`
	hourly   = "name: main, scheduleExpression: rate(1 hour)"
	queueARN = "arn:aws:sqs:us-west-2:111122223333:queue"
	roleARN  = "arn:aws:iam::111122223333:role/events"
)

func client(s *suite.Simulation) *sdk.Client { return sdk.NewFromConfig(s.AWS.Config) }

// targets has one for each letter.
func targets(ids string) string {
	var items []string
	for _, id := range ids {
		items = append(items, fmt.Sprintf("{id: %c, arn: '%s'}", id, queueARN))
	}
	return "targets: [" + strings.Join(items, ", ") + "]"
}

func describeRule(s *suite.Simulation) *sdk.DescribeRuleOutput {
	out, err := client(s).DescribeRule(s.T.Context(), &sdk.DescribeRuleInput{Name: new("main")})
	s.Must(err)
	return out
}

func listTargets(s *suite.Simulation) []types.Target {
	input := &sdk.ListTargetsByRuleInput{Rule: new("main")}
	out, err := convert.Pages(s.T.Context(), client(s).ListTargetsByRule, input, &input.NextToken,
		func(page *sdk.ListTargetsByRuleOutput) *string { return page.NextToken },
		func(all, page *sdk.ListTargetsByRuleOutput) { all.Targets = append(all.Targets, page.Targets...) })
	s.Must(err)
	return out.Targets
}

func targetIDs(s *suite.Simulation) string {
	return strings.Join(convert.Pluck(listTargets(s), func(target types.Target) *string { return target.Id }), "")
}

func TestSomeoneElsesRuleIsNotOverwritten(t *testing.T) {
	s := simulate(t)
	_, err := client(s).PutRule(t.Context(), &sdk.PutRuleInput{Name: new("main"), EventPattern: new(pattern)})
	s.Must(err)
	for index, bus := range []string{"", "default", "arn:aws:events:us-west-2:${account}:event-bus/default"} {
		spec := hourly + ", " + targets("a")
		if bus != "" {
			spec += ", eventBusName: '" + bus + "'"
		}
		o := s.Apply(manifest("Rule", fmt.Sprint("rule-", index), spec))
		s.WaitTerminal(o, "NotOwned")
		s.Delete(o)
		s.WaitGone(o)
	}
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestRulesOfOneNameOnTheDefaultBusAreOneRule(t *testing.T) {
	s := simulate(t)
	old := s.Apply(manifest("Rule", "old", hourly+", "+targets("a")))
	s.WaitReady(old)
	heir := s.Apply(manifest("Rule", "heir", hourly+", eventBusName: default, "+targets("a")))
	s.WaitTerminal(heir, "NotOwned")
	s.Delete(old)
	s.WaitGone(old)
	s.WaitReady(heir)
	s.WantCalls(awsproxy.Operation("PutRule"), 1)
	s.WantCalls(awsproxy.Operation("RemoveTargets"), 0)
}

func TestABusAndRulesOfOneNameOnTwoBusesAreApart(t *testing.T) {
	s := simulate(t)
	onBus := s.Apply(manifest("Rule", "on-bus",
		"name: main, eventPattern: '"+pattern+"', eventBusRef: {from: {name: bus}}, "+targets("b")))
	onDefault := s.Apply(manifest("Rule", "on-default", hourly+", "+targets("a")))
	bus := s.Apply(manifest("EventBus", "bus", "name: main"))
	s.WaitReady(onBus, onDefault, bus)
	s.WantIdle()
	s.Delete(onBus, bus)
	s.WaitGone(onBus, bus)
	s.WantIdle()
	suite.Want(t, "the targets on the default bus", targetIDs(s), "a")
	s.WantCalls(awsproxy.Operation("PutRule"), 2)
}

func TestARuleThatWaitsForItsBusAdoptsNothingOnTheDefaultOne(t *testing.T) {
	s := simulate(t)
	_, err := client(s).PutRule(t.Context(), &sdk.PutRuleInput{Name: new("main"), EventPattern: new(pattern)})
	s.Must(err)
	o := s.Apply(manifest("Rule", "main",
		"name: main, eventPattern: '"+pattern+"', eventBusRef: {from: {name: shop}}, "+targets("a")))
	s.Annotate(o, "services.k8s.aws/adoption-policy", "adopt-or-create")
	s.WaitNotReady(o, "WaitingForReference", "shop")
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
	s.WaitReady(s.Apply(manifest("EventBus", "shop", "name: shop")), o)
	suite.Want(t, "the targets on the default bus", targetIDs(s), "")
}

// Reported in aws-samples/serverless-patterns#221: a log group whose ARN ends in :* gets no events.
func TestALogGroupThatWasTakenOverIsTargetedByItsPlainARN(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, inventory.Service(), logs.Service())
	_, err := cloudwatchlogs.NewFromConfig(s.AWS.Config).CreateLogGroup(t.Context(),
		&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("audit")})
	s.Must(err)
	arn := "arn:aws:logs:us-west-2:" + s.AWS.ID + ":log-group:audit"
	group := s.Apply(`{apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1, kind: LogGroup, spec: {name: audit},
		metadata: {name: audit, finalizers: [finalizers.cloudwatchlogs.services.k8s.aws/LogGroup]},
		status: {ackResourceMetadata: {arn: "` + arn + `:*", ownerAccountID: "${account}", region: us-west-2}}}`)
	s.WaitReady(group, s.Apply(manifest("Rule", "main", hourly+", targets: [{id: a, logGroupRef: {from: {name: audit}}}]")))
	suite.Want(t, "the group's ARN", group.Field("status.ackResourceMetadata.arn"), arn+":*")
	suite.Want(t, "the target", *listTargets(s)[0].Arn, arn)
}

// Reported in aws-controllers-k8s/community#2423.
func TestABusMayBeNamedByItsARN(t *testing.T) {
	s := simulate(t)
	s.WaitReady(s.Apply(manifest("EventBus", "shop", "name: shop")))
	o := s.Apply(manifest("Rule", "main", "name: main, eventPattern: '"+pattern+"', "+targets("a")+
		", eventBusName: 'arn:aws:events:us-west-2:${account}:event-bus/shop'"))
	s.WaitReady(o)
	s.Patch(o, "spec: {description: edited}")
	s.WaitReady(o)
	s.WantIdle()
}

func TestAnEditKeepsWhatSpecNeverSetAndResetsWhatItRemoved(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("Rule", "main", hourly+", description: mine"))
	s.WaitReady(o)
	_, err := client(s).PutRule(t.Context(), &sdk.PutRuleInput{
		Name: new("main"), ScheduleExpression: new("rate(1 hour)"), Description: new("mine"),
		RoleArn: new(roleARN), State: types.RuleStateDisabled,
	})
	s.Must(err)

	s.Patch(o, "spec: {description: null, scheduleExpression: null, eventPattern: '"+pattern+"'}")
	s.WaitReady(o)
	rule := describeRule(s)
	suite.Want(t, "the role", aws.ToString(rule.RoleArn), roleARN)
	suite.Want(t, "the state", rule.State, types.RuleStateDisabled)
	suite.Want(t, "the description and schedule", aws.ToString(rule.Description)+aws.ToString(rule.ScheduleExpression), "")

	s.Patch(o, "spec: {roleARN: '', state: DISABLED}")
	s.WaitReady(o)
	s.Patch(o, "spec: {state: null}")
	s.WaitReady(o)
	suite.Want(t, "the role", describeRule(s).RoleArn, nil)
	suite.Want(t, "the state", describeRule(s).State, types.RuleStateEnabled)
	s.WantIdle()
}

func TestAFullRuleHasItsTargetsReplaced(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("Rule", "main", hourly+", "+targets("edcba")))
	s.WaitReady(o)
	s.WantCalls(awsproxy.Operation("PutTargets"), 1)
	s.Patch(o, "spec: {"+targets("abfgh")+"}")
	s.WaitReady(o)
	suite.Want(t, "the targets", targetIDs(s), "abfgh")
	s.WantIdle()
	s.Patch(o, "spec: {targets: null}")
	s.WaitReady(o)
	suite.Want(t, "the targets", targetIDs(s), "")
}

func TestATargetIsKeptAsSpecHasIt(t *testing.T) {
	s := simulate(t)
	task := "targets: [{id: a, arn: 'arn:aws:ecs:us-west-2:111122223333:cluster/main', %s" +
		"ecsParameters: {taskDefinitionARN: 'arn:aws:ecs:us-west-2:111122223333:task-definition/job:1'}}]"
	o := s.Apply(manifest("Rule", "main", hourly+", "+fmt.Sprintf(task, "retryPolicy: {maximumRetryAttempts: 0}, ")))
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "spec: {"+fmt.Sprintf(task, "")+"}")
	s.WaitReady(o)
	suite.Want(t, "the retry policy", listTargets(s)[0].RetryPolicy, nil)

	drifted := listTargets(s)
	drifted[0].Input = new(`{"other": true}`)
	_, err := client(s).PutTargets(t.Context(), &sdk.PutTargetsInput{Rule: new("main"), Targets: drifted})
	s.Must(err)
	s.Run(11 * time.Minute)
	suite.Want(t, "the input", listTargets(s)[0].Input, nil)
}

func TestAFailedEntryIsAFailure(t *testing.T) {
	s := simulate(t)
	fail := func(code string) { moto.Fake(s.AWS, func(f *fakeeventbridge.Fake) { f.FailEntries = code }) }
	const code = "ConcurrentModificationException"
	fail(code)
	o := s.Apply(manifest("Rule", "main", hourly+", "+targets("ab")))
	s.WaitNotReady(o, "", "PutTargets", code, "The entry failed.")
	fail("")
	s.WaitReady(o)
	suite.Want(t, "the targets", targetIDs(s), "ab")

	fail(code)
	s.Delete(o)
	s.WaitNotReady(o, "", "RemoveTargets", code)
	s.WantCalls(awsproxy.Operation("DeleteRule"), 0)
	fail("")
	s.WaitGone(o)
}

func TestATargetThatWaitsHoldsUpNoOther(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("Rule", "main",
		hourly+", targets: [{id: a, arn: '"+queueARN+"'}, {id: b, eventBusRef: {from: {name: later}}}]"))
	s.WaitNotReady(o, "WaitingForReference", "later")
	s.Run(time.Minute)
	suite.Want(t, "the targets", targetIDs(s), "a")
	s.WaitReady(s.Apply(manifest("EventBus", "later", "name: later")), o)
	suite.Want(t, "the targets", targetIDs(s), "ab")
}

// Reported in Miserlou/Zappa#381.
func TestARuleWaitsForItsRole(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("PutRule"), Times: 2, Effect: awsproxy.Fail(awsproxy.Error{
		Code: "ValidationException", Message: "Provided role cannot be assumed by principal 'events.amazonaws.com'.",
	})})
	o := s.Apply(manifest("Rule", "main", hourly+", roleARN: '"+roleARN+"'"))
	s.WaitNotReady(o, "Waiting", "the role")
	s.WaitReady(o)
}

func TestRulesAreImportedUnlessAServiceManagesThem(t *testing.T) {
	s := simulate(t)
	_, err := client(s).PutRule(t.Context(), &sdk.PutRuleInput{Name: new("main"), EventPattern: new(pattern)})
	s.Must(err)
	_, err = client(s).CreateArchive(t.Context(), &sdk.CreateArchiveInput{
		ArchiveName: new("all"), EventSourceArn: new("arn:aws:events:us-west-2:" + s.AWS.ID + ":event-bus/default"),
	})
	s.Must(err)
	out := s.Ackord("", "import", "eventbridge", "EventBus,Rule")
	imported := s.AdoptImported(out.Stdout)
	if len(imported) != 1 || imported[0].Field("spec.name") != "main" {
		t.Errorf("imported:\n%s\n%s", out.Stdout, out.Stderr)
	}
}

func TestAManagedRuleIsNeverForced(t *testing.T) {
	s := simulate(t)
	_, err := client(s).CreateArchive(t.Context(), &sdk.CreateArchiveInput{
		ArchiveName: new("all"), EventSourceArn: new("arn:aws:events:us-west-2:" + s.AWS.ID + ":event-bus/default"),
	})
	s.Must(err)
	o := s.Apply(manifest("Rule", "managed", "name: Events-Archive-all, eventPattern: '"+pattern+"'"))
	s.WaitTerminal(o, "NotOwned")
	s.Annotate(o, "services.k8s.aws/adoption-policy", "adopt-or-create")
	s.WaitNotReady(o, "", "ManagedRuleException")
	s.Annotate(o, "services.k8s.aws/deletion-policy", "delete")
	s.Annotate(o, "services.k8s.aws/force-delete", "true")
	s.Delete(o)
	s.WaitNotReady(o, "", "RemoveTargets", "ManagedRuleException")
	s.WantCalls(awsproxy.Match{Contains: `"Force":true`}, 0)
}

// Reported in hashicorp/terraform-provider-aws#11475 and anomalyco/sst#4325: AWS notices a removal late.
func TestADeletionOutlastsWhatAWSStillCounts(t *testing.T) {
	s := simulate(t)
	for _, c := range []struct{ kind, spec, children string }{
		{"Rule", hourly + ", " + targets("a"), "targets"},
		{"EventBus", "name: shop", "rules"},
	} {
		s.AWS.Add(awsproxy.Rule{
			Match: awsproxy.Operation("Delete" + c.kind), Times: 2, Effect: awsproxy.Fail(awsproxy.Error{
				Code: "ValidationException", Message: c.kind + " can't be deleted since it has " + c.children + ".",
			}),
		})
		o := s.MakeReady(c.kind, "main", c.spec)
		s.Delete(o)
		s.WaitNotReady(o, "DeletionBlocked", "the "+c.children+" to go")
		s.WaitGone(o)
	}
}

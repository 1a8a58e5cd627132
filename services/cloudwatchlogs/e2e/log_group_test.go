package cloudwatchlogs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/ackord/ackord/services/cloudwatchlogs/fakecloudwatchlogs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	key      = "arn:aws:kms:us-west-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	function = "arn:aws:lambda:us-west-2:111122223333:function:ship"
)

var writes = awsproxy.Match{Writes: true}

func applyGroup(s *suite.Simulation, spec string) suite.Object {
	s.T.Helper()
	return s.Make("LogGroup", "orders", "name: "+groupName+", "+spec)
}

func group(s *suite.Simulation) types.LogGroup {
	s.T.Helper()
	found, err := readGroup(s.T.Context(), s.AWS.Config)
	s.Must(err)
	return found
}

// createGroup does what Lambda or ECS does at a first event.
func createGroup(s *suite.Simulation, name string) {
	s.T.Helper()
	input := &logs.CreateLogGroupInput{LogGroupName: &name}
	_, err := logs.NewFromConfig(s.AWS.Config).CreateLogGroup(s.T.Context(), input)
	s.Must(err)
}

func TestAGroupIsNotMistakenForOneWhoseNameStartsAlike(t *testing.T) {
	s := simulate(t)
	for index := range 60 {
		createGroup(s, fmt.Sprint(groupName, "-", index))
	}
	o := applyGroup(s, "retentionDays: 7")
	s.WaitReady(o)
	suite.Want(s.T, "the retention", aws.ToInt32(group(s).RetentionInDays), 7)
	s.Destroy(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true, Contains: groupName + "-"}, 0)
}

func TestAGroupThatAServiceMadeIsLeftAloneUntilItIsAdopted(t *testing.T) {
	s := simulate(t)
	createGroup(s, groupName)
	o := applyGroup(s, "retentionDays: 1")
	s.WaitTerminal(o, "NotOwned", "adopt")
	s.WantCalls(writes, 0)
	s.Annotate(o, "services.k8s.aws/adoption-policy", "adopt-or-create")
	s.WaitReady(o)
	suite.Want(s.T, "the retention", aws.ToInt32(group(s).RetentionInDays), 1)
}

func TestAGroupWhoseCreateLostItsReplyIsOurs(t *testing.T) {
	s := simulate(t)
	creates := awsproxy.Match{Operation: "CreateLogGroup"}
	s.AWS.Add(awsproxy.Rule{Match: creates, Times: 1, Effect: awsproxy.LoseReply()})
	o := applyGroup(s, "retentionDays: 7")
	s.WaitReady(o)
	s.WantCalls(creates, 1)
	suite.Want(s.T, "the retention", aws.ToInt32(group(s).RetentionInDays), 7)
	s.Destroy(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Operation: "DeleteLogGroup"}, 1)
}

func TestAGroupThatAServiceMadeWhileOurCreateWasLostIsLeftAlone(t *testing.T) {
	s := simulate(t)
	dropped := s.AWS.Add(awsproxy.Rule{Match: writes, Times: 1, Effect: awsproxy.Drop()})
	o := applyGroup(s, "retentionDays: 1")
	s.WaitHits(dropped, 1)
	createGroup(s, groupName)
	s.WaitTerminal(o, "NotOwned")
	suite.Want(s.T, "the retention", group(s).RetentionInDays, nil)
}

func TestALostGroupIsTakenUpOnceAServiceMakesItAgain(t *testing.T) {
	s := simulate(t)
	o := applyGroup(s, "retentionDays: 7")
	s.WaitReady(o)
	s.Run(time.Hour)
	s.Must(deleteGroup(t.Context(), s.AWS.Config, o))
	s.WaitTerminal(o, "Lost")
	createGroup(s, groupName)
	s.WaitReady(o)
	suite.Want(s.T, "the retention", aws.ToInt32(group(s).RetentionInDays), 7)
}

func TestWhatProtectsIsOnlyWeakenedByAValue(t *testing.T) {
	s := simulate(t)
	o := applyGroup(s, `retentionDays: 7, deletionProtectionEnabled: true, dataProtectionPolicy: '{"Name": "cards"}',
		kmsKeyID: '`+key+`'`)
	s.WaitReady(o)
	since := time.Now()
	s.Patch(o, "spec: {retentionDays: null, deletionProtectionEnabled: null, dataProtectionPolicy: null, kmsKeyID: null}")
	s.WaitAdvisory(o, "spec.retentionDays", "spec.deletionProtectionEnabled", "spec.dataProtectionPolicy", "spec.kmsKeyID")
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	s.Patch(o, `spec: {retentionDays: 0, deletionProtectionEnabled: false, dataProtectionPolicy: "", kmsKeyID: ""}`)
	s.WaitReady(o)
	got := group(s)
	suite.Want(s.T, "the retention", got.RetentionInDays, nil)
	suite.Want(s.T, "the key", got.KmsKeyId, nil)
	suite.Want(s.T, "the deletion protection", *got.DeletionProtectionEnabled, false)
	suite.Want(s.T, "the data protection", got.DataProtectionStatus, types.DataProtectionStatusDeleted)
	s.WantIdle()
}

func TestDeletionTakesForceAndNoProtection(t *testing.T) {
	s := simulate(t)
	o := applyGroup(s, "deletionProtectionEnabled: true")
	s.WaitReady(o)
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "force-delete")
	s.WantCalls(awsproxy.Match{Operation: "DeleteLogGroup"}, 0)
	s.Annotate(o, "services.k8s.aws/force-delete", "true")
	s.WaitNotReady(o, "DeletionBlocked", "deletion protection")
	s.Patch(o, "spec: {deletionProtectionEnabled: false}")
	s.WaitGone(o)
}

func TestARetentionThatTheAccountOverridesIsReported(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakecloudwatchlogs.Fake) { f.ImposeRetention(365) })
	o := applyGroup(s, "retentionDays: 7")
	s.WaitNotReady(o, "DifferencePersists", "spec.retentionDays")
	suite.Want(s.T, "the policy", o.Field("status.retentionPolicyName"), "account")
}

func subscriptions(names ...string) string {
	var items []string
	for _, name := range names {
		items = append(items, fmt.Sprintf("{filterName: %s, destinationARN: '%s'}", name, function))
	}
	return "subscriptionFilters: [" + strings.Join(items, ", ") + "]"
}

func wantSubscriptions(s *suite.Simulation, o suite.Object, wanted string) {
	s.T.Helper()
	s.WaitReady(o)
	input := &logs.DescribeSubscriptionFiltersInput{LogGroupName: new(groupName)}
	out, err := logs.NewFromConfig(s.AWS.Config).DescribeSubscriptionFilters(s.T.Context(), input)
	s.Must(err)
	var got []string
	for _, filter := range out.SubscriptionFilters {
		got = append(got, *filter.FilterName+*filter.FilterPattern)
	}
	suite.Want(s.T, "the list of filters", strings.Join(got, " "), wanted)
	s.WantIdle()
}

func TestSubscriptionFiltersAreChangedInPlaceAndReplacedAtTheQuota(t *testing.T) {
	s := simulate(t)
	o := applyGroup(s, "subscriptionFilters: [{filterName: a, filterPattern: X, destinationARN: '"+function+"'}]")
	wantSubscriptions(s, o, "aX")
	s.Patch(o, "spec: {"+subscriptions("e", "d", "c", "b", "a")+"}")
	wantSubscriptions(s, o, "a b c d e")
	s.WantCalls(awsproxy.Match{Operation: "DeleteSubscriptionFilter"}, 0)
	s.Patch(o, "spec: {"+subscriptions("b", "c", "d", "e", "f")+"}")
	wantSubscriptions(s, o, "b c d e f")
	s.Patch(o, "spec: {subscriptionFilters: null}")
	wantSubscriptions(s, o, "")
}

func TestSubscriptionFiltersAreLeftAloneWhileSpecHasNone(t *testing.T) {
	s := simulate(t)
	o := applyGroup(s, "")
	s.WaitReady(o)
	_, err := logs.NewFromConfig(s.AWS.Config).PutSubscriptionFilter(t.Context(), &logs.PutSubscriptionFilterInput{
		LogGroupName: new(groupName), FilterName: new("audit"), FilterPattern: new(""), DestinationArn: new(function),
	})
	s.Must(err)
	s.Patch(o, "spec: {retentionDays: 7}")
	wantSubscriptions(s, o, "audit")
}

func TestASubscriptionFilterWaitsForItsDestination(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakecloudwatchlogs.Fake) { f.ReachIn(function, time.Minute) })
	o := applyGroup(s, subscriptions("a"))
	s.WaitNotReady(o, "Waiting", "the destination")
	wantSubscriptions(s, o, "a")
}

func TestAGroupAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("cloudwatchlogs", "LogGroup", `name: /shop/orders, retentionDays: 0, tags: {team: shop},
		subscriptionFilters: [{filterName: a, filterPattern: "", distribution: ByLogStream, destinationARN: '`+function+`'}]`,
		"TagResource")
}

func TestAGroupThatACKStoredKeepsItsARN(t *testing.T) {
	for name, suffix := range map[string]string{"plain": "", "pattern": ":*"} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			createGroup(s, groupName)
			arn := *group(s).LogGroupArn + suffix
			o := s.Apply(fmt.Sprintf(`{apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1, kind: LogGroup,
				metadata: {name: orders, finalizers: [finalizers.cloudwatchlogs.services.k8s.aws/LogGroup]}, spec: {name: %s},
				status: {creationTime: %d, ackResourceMetadata: {arn: %q, ownerAccountID: "${account}", region: us-west-2}}}`,
				groupName, *group(s).CreationTime, arn))
			s.WaitReady(o)
			s.WantIdle()
			suite.Want(s.T, "the ARN", o.Field("status.ackResourceMetadata.arn"), arn)
			s.WantCalls(writes, 1)
			s.WantCalls(awsproxy.Match{Operation: "TagResource"}, 1)
		})
	}
}

func TestASubscriptionFilterWaitsForItsRole(t *testing.T) {
	s := simulate(t)
	const role = "arn:aws:iam::111122223333:role/ship"
	moto.Fake(s.AWS, func(f *fakecloudwatchlogs.Fake) { f.ReachIn(role, time.Minute) })
	o := applyGroup(s, `subscriptionFilters: [{filterName: a, roleARN: '`+role+`',
		destinationARN: 'arn:aws:kinesis:us-west-2:111122223333:stream/logs'}]`)
	s.WaitNotReady(o, "Waiting", "the role")
	wantSubscriptions(s, o, "a")
}

func TestAGroupThatCanHaveNoFiltersIsImported(t *testing.T) {
	s := simulate(t)
	_, err := logs.NewFromConfig(s.AWS.Config).CreateLogGroup(t.Context(),
		&logs.CreateLogGroupInput{LogGroupName: new(groupName), LogGroupClass: types.LogGroupClassInfrequentAccess})
	s.Must(err)
	imported := s.AdoptImported(s.MustAckord("import", "cloudwatchlogs").Stdout)
	suite.Want(t, "the number of objects", len(imported), 1)
	s.Edit(imported[0], "subscriptionFilters: []")
	s.Patch(imported[0], "spec: {"+subscriptions("a")+"}")
	s.WaitTerminal(imported[0], "AWSError", "Standard log class")
}

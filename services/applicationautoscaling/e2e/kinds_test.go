package applicationautoscaling_test

import (
	"strings"
	"testing"
	"time"

	scaling "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/ackord/ackord/services/applicationautoscaling/fakeapplicationautoscaling"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	adopt      = "adoption-policy: adopt-or-create"
	dimension  = "serviceNamespace: dynamodb, scalableDimension: 'dynamodb:table:ReadCapacityUnits'"
	onTable    = dimension + ", resourceID: " + table
	bounds     = ", minCapacity: 5, maxCapacity: 100"
	targetSpec = onTable + bounds
	tracking   = ", policyName: " + policyName + `, policyType: TargetTrackingScaling,
		targetTrackingScalingPolicyConfiguration: {
			targetValue: 70, predefinedMetricSpecification: {predefinedMetricType: DynamoDBReadCapacityUtilization}}`
	steps = ", policyName: " + policyName + `, policyType: StepScaling, stepScalingPolicyConfiguration: {
		adjustmentType: ChangeInCapacity, stepAdjustments: [{metricIntervalLowerBound: 0, scalingAdjustment: 1}]}`
)

var writes = awsproxy.Match{Writes: true}

// withOthers returns a simulation with a target and a policy that no object manages.
func withOthers(t *testing.T) *suite.Simulation {
	s := simulate(t)
	s.Must(register(t.Context(), s.AWS.Config, suite.Object{}))
	s.Must(putPolicy(t.Context(), s.AWS.Config, suite.Object{}))
	return s
}

func policy(s *suite.Simulation) types.ScalingPolicy {
	s.T.Helper()
	found, err := readPolicy(s.T.Context(), s.AWS.Config)
	s.Must(err)
	return found
}

func TestWhatExistsIsLeftAloneThoughItsPutWouldSucceed(t *testing.T) {
	s := withOthers(t)
	for kind, spec := range map[string]string{"ScalableTarget": targetSpec, "ScalingPolicy": onTable + tracking} {
		o := s.Make(kind, "orders", spec)
		s.WaitTerminal(o, "NotOwned")
		s.Delete(o)
		s.WaitGone(o)
	}
	s.WantCalls(writes, 0)
}

func TestCreatesThatLostTheirRepliesAreOursInAnyOrder(t *testing.T) {
	s := simulate(t)
	early := s.Make("ScalingPolicy", "orders", onTable+tracking)
	s.WaitNotReady(early, "AWSError", "No scalable target")
	for _, operation := range []string{"RegisterScalableTarget", "PutScalingPolicy"} {
		s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Times: 1, Effect: awsproxy.LoseReply()})
	}
	target := s.Make("ScalableTarget", "orders", targetSpec)
	s.WaitReady(target, early)
	s.Delete(target, early)
	s.WaitGone(target, early)
	_, err := readTarget(t.Context(), s.AWS.Config)
	suite.Want(s.T, "the read", err, suite.ErrAbsent)
}

func TestATargetWaitsForItsResourceAndPassesItsIDOn(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakeapplicationautoscaling.Fake) { f.AppearIn("table/orders-us-west-2", time.Minute) })
	rule := s.Make("ScalingPolicy", "orders", dimension+", scalableTargetRef: {from: {name: orders}}"+tracking)
	target := s.Make("ScalableTarget", "orders", dimension+", resourceID: table/orders-$(aws.region)"+bounds)
	s.WaitNotReady(target, "Waiting", "the resource to scale")
	s.WaitReady(target, rule)
	suite.Want(s.T, "the policy's resource", *policy(s).ResourceId, "table/orders-us-west-2")
}

func TestATargetStaysWhileItHasRulesThatWouldGoWithIt(t *testing.T) {
	for name, add := range map[string]func(*suite.Simulation) error{
		policyName: func(s *suite.Simulation) error { return putPolicy(s.T.Context(), s.AWS.Config, suite.Object{}) },
		"nightly": func(s *suite.Simulation) error {
			_, err := scaling.NewFromConfig(s.AWS.Config).PutScheduledAction(s.T.Context(), &scaling.PutScheduledActionInput{
				ServiceNamespace: namespace, ResourceId: new(table), ScalableDimension: reads, ScheduledActionName: new("nightly"),
			})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			o := s.Make("ScalableTarget", "orders", targetSpec)
			s.WaitReady(o)
			s.Must(add(s))
			s.Delete(o)
			s.WaitNotReady(o, "DeletionBlocked", name, "force-delete")
			s.WantCalls(awsproxy.Match{Operation: "DeregisterScalableTarget"}, 0)
			s.Annotate(o, "services.k8s.aws/force-delete", "true")
			s.WaitGone(o)
			s.WantCalls(awsproxy.Match{Operation: "DeregisterScalableTarget"}, 1)
		})
	}
}

func TestATargetAndItsPolicyComeBackTogether(t *testing.T) {
	s := simulate(t)
	s.WaitReady(s.Make("ScalableTarget", "orders", targetSpec), s.Make("ScalingPolicy", "orders", onTable+tracking))
	s.Must(deregister(t.Context(), s.AWS.Config, suite.Object{}))
	s.Eventually(func() error {
		_, err := readPolicy(t.Context(), s.AWS.Config)
		return err
	})
}

func TestAnothersTargetInThePlaceOfOursIsLeftAlone(t *testing.T) {
	s := simulate(t)
	o := s.Make("ScalableTarget", "orders", targetSpec)
	s.WaitReady(o)
	s.Must(deregister(t.Context(), s.AWS.Config, o))
	s.Must(register(t.Context(), s.AWS.Config, o))
	s.WaitTerminal(o, "NotOwned")
	s.WantCalls(writes, 1)
}

func TestARoleThatAWSReplacesIsNoDifferenceAndASuspensionIsLifted(t *testing.T) {
	s := simulate(t)
	o := s.Make("ScalableTarget", "orders", targetSpec+
		", roleARN: 'arn:aws:iam::111122223333:role/scaler', suspendedState: {dynamicScalingInSuspended: true}")
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(writes, 1)
	s.Patch(o, "spec: {suspendedState: null, minCapacity: 200, maxCapacity: 300}")
	s.WaitReady(o)
	got, err := readTarget(t.Context(), s.AWS.Config)
	s.Must(err)
	suite.Want(s.T, "the suspension", *got.SuspendedState.DynamicScalingInSuspended, false)
	suite.Want(s.T, "the minimum", *got.MinCapacity, 200)
}

func TestATargetWithNoARNIsAdoptedAndEdited(t *testing.T) {
	s := withOthers(t)
	moto.Fake(s.AWS, (*fakeapplicationautoscaling.Fake).Backdate)
	o := s.Make("ScalableTarget", "orders", targetSpec, adopt)
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(writes, 1)
	suite.Want(s.T, "the presence of lastModifiedTime", o.Field("status.lastModifiedTime") != "", true)
}

func TestAnEditOfAPolicyCarriesWhatSpecOmitsUnlessSpecExcludesIt(t *testing.T) {
	s := withOthers(t)
	o := s.Make("ScalingPolicy", "orders", onTable+tracking, adopt)
	s.WaitReady(o)
	got := policy(s).TargetTrackingScalingPolicyConfiguration
	suite.Want(s.T, "another's cooldown", *got.ScaleInCooldown, 600)
	suite.Want(s.T, "another's metric", got.CustomizedMetricSpecification, nil)
	s.Delete(o)
	s.WaitGone(o)

	s.MakeReady("ScalingPolicy", "orders", onTable+steps, adopt)
	suite.Want(s.T, "the type", policy(s).PolicyType, types.PolicyTypeStepScaling)
	s.WantIdle()
}

func TestARemovedSettingOfAPolicyIsReset(t *testing.T) {
	s := simulate(t)
	o := s.Make("ScalingPolicy", "orders", onTable+tracking)
	s.WaitReady(s.Make("ScalableTarget", "orders", targetSpec), o)
	s.Patch(o, "spec: {targetTrackingScalingPolicyConfiguration: {scaleOutCooldown: 30, disableScaleIn: true}}")
	s.WaitReady(o)
	s.Patch(o, "spec: {targetTrackingScalingPolicyConfiguration: {scaleOutCooldown: null, disableScaleIn: null}}")
	s.WaitReady(o)
	got := policy(s).TargetTrackingScalingPolicyConfiguration
	suite.Want(s.T, "the cooldown", got.ScaleOutCooldown, nil)
	suite.Want(s.T, "disableScaleIn", *got.DisableScaleIn, false)
	s.WantIdle()
}

func TestObjectsAsACKFillsThem(t *testing.T) {
	t.Run("target", func(t *testing.T) {
		simulate(t).CreateThenAdopt("applicationautoscaling", "ScalableTarget", targetSpec+`,
			roleARN: 'arn:aws:iam::111122223333:role/aws-service-role/dynamodb.application-autoscaling.amazonaws.com/Role',
			suspendedState: {
				dynamicScalingInSuspended: false, dynamicScalingOutSuspended: false, scheduledScalingSuspended: false}`, "")
	})
	t.Run("policy", func(t *testing.T) {
		s := simulate(t)
		s.Must(register(t.Context(), s.AWS.Config, suite.Object{}))
		s.CreateThenAdopt("applicationautoscaling", "ScalingPolicy", onTable+steps, "")
	})
}

func TestObjectsThatACKStoredCarryOn(t *testing.T) {
	s := withOthers(t)
	target, err := readTarget(t.Context(), s.AWS.Config)
	s.Must(err)
	store := func(kind, spec, arn string) suite.Object {
		return s.Apply(`{apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1, kind: ` + kind + `,
			spec: {` + spec + `},
			metadata: {name: orders, finalizers: [finalizers.applicationautoscaling.services.k8s.aws/` + kind + `]},
			status: {creationTime: "2025-03-01T10:00:00Z", lastModifiedTime: "2025-03-01T10:00:00Z",
				ackResourceMetadata: {arn: "` + arn + `", ownerAccountID: "${account}", region: us-west-2}}}`)
	}
	s.WaitReady(
		store("ScalableTarget", onTable+", minCapacity: 1, maxCapacity: 2", *target.ScalableTargetARN),
		store("ScalingPolicy", onTable+", policyName: "+policyName, *policy(s).PolicyARN))
	s.WantCalls(writes, 0)
}

func TestAPolicyUnderANewNameWaitsForTheOldOneToGo(t *testing.T) {
	s := simulate(t)
	s.MakeReady("ScalableTarget", "orders", targetSpec)
	old := s.MakeReady("ScalingPolicy", "old", onTable+tracking)
	next := s.Make("ScalingPolicy", "next", onTable+strings.Replace(tracking, policyName, "next", 1))
	s.WaitNotReady(next, "Waiting", "other policy")
	s.DeleteAndWait(old)
	s.WaitReady(next)
}

func TestAMetricTakesNothingFromTheOneThatItReplaces(t *testing.T) {
	s := withOthers(t)
	s.MakeReady("ScalingPolicy", "orders", onTable+", policyName: "+policyName+`,
		targetTrackingScalingPolicyConfiguration: {targetValue: 70,
			customizedMetricSpecification: {metrics: [{id: load, expression: TIME_SERIES(1)}]}}`, adopt)
	metric := policy(s).TargetTrackingScalingPolicyConfiguration.CustomizedMetricSpecification
	suite.Want(t, "the single metric's name", metric.MetricName, nil)
}

func TestATargetIsTaggedOnceSpecHasTags(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("ScalableTarget", "orders", targetSpec)
	s.WantCalls(awsproxy.Match{Contains: "Tags"}, 0)
	s.WantCalls(awsproxy.Operation("ListTagsForResource"), 0)
	s.Edit(o, "tags: {team: shop}")
	s.Edit(o, "tags: null")
	s.WantCalls(awsproxy.Match{Operation: "UntagResource", Contains: "team"}, 1)
	s.WantIdle()
}

func TestATargetWithTagsIsCreatedWithThem(t *testing.T) {
	s := simulate(t)
	s.MakeReady("ScalableTarget", "orders", targetSpec+", tags: {team: shop}")
	s.WantCalls(writes, 1)
}

func TestATargetWithNoARNSaysThatItTakesNoTags(t *testing.T) {
	s := withOthers(t)
	moto.Fake(s.AWS, (*fakeapplicationautoscaling.Fake).Backdate)
	o := s.MakeReady("ScalableTarget", "orders", targetSpec, adopt)
	s.Patch(o, "spec: {tags: {team: shop}}")
	s.WaitTerminal(o, "InvalidSpec", "cannot be tagged")
}

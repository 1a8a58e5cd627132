package autoscaling_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/autoscaling/fakeautoscaling"
	"github.com/ackord/ackord/services/autoscaling/pkg/inventory"
	"github.com/ackord/ackord/services/autoscaling/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var (
	updates = awsproxy.Match{Operation: "UpdateAutoScalingGroup"}
	deletes = awsproxy.Match{Operation: "DeleteAutoScalingGroup"}
)

const usual = `name: web, minSize: 1, maxSize: 9, launchTemplate: {launchTemplateName: web},
  vpcZoneIdentifier: "subnet-a, subnet-b", `

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

// run returns once the group has its instances.
func run(s *suite.Simulation, more string) suite.Object {
	o := s.Apply("{apiVersion: autoscaling.services.k8s.aws/v1alpha1, kind: AutoScalingGroup, metadata: {name: web}, " +
		"spec: {" + usual + more + "}}")
	s.WaitReady(o)
	s.Run(5 * time.Minute)
	inAWS(s)
	return o
}

func edit(s *suite.Simulation, o suite.Object, spec string) types.AutoScalingGroup {
	s.T.Helper()
	s.Patch(o, "spec: {"+spec+"}")
	s.WaitReady(o)
	return inAWS(s)
}

func inAWS(s *suite.Simulation) types.AutoScalingGroup {
	group, err := describe(s.T.Context(), s.AWS.Config)
	s.Must(err)
	return group
}

func TestAnAutoscalerKeepsItsCapacity(t *testing.T) {
	for name, scaler := range map[string]func(*suite.Simulation, *autoscaling.Client) error{
		"a policy": func(s *suite.Simulation, client *autoscaling.Client) error {
			_, err := client.PutScalingPolicy(s.T.Context(),
				&autoscaling.PutScalingPolicyInput{AutoScalingGroupName: new("web"), PolicyName: new("cpu")})
			return err
		},
		"a schedule": func(s *suite.Simulation, client *autoscaling.Client) error {
			_, err := client.PutScheduledUpdateGroupAction(s.T.Context(), &autoscaling.PutScheduledUpdateGroupActionInput{
				AutoScalingGroupName: new("web"), ScheduledActionName: new("mornings"), MinSize: aws.Int32(3),
			})
			if err != nil {
				return err
			}
			return update(s.T.Context(), s.AWS.Config, autoscaling.UpdateAutoScalingGroupInput{MinSize: aws.Int32(3)})
		},
		"the Cluster Autoscaler": func(s *suite.Simulation, client *autoscaling.Client) error {
			_, err := client.CreateOrUpdateTags(s.T.Context(), &autoscaling.CreateOrUpdateTagsInput{Tags: []types.Tag{{
				ResourceId: new("web"), ResourceType: new("auto-scaling-group"),
				Key: new("k8s.io/cluster-autoscaler/enabled"), Value: new("true"), PropagateAtLaunch: new(false),
			}}})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			o := run(s, "desiredCapacity: 2")
			scale := func() {
				s.Must(update(t.Context(), s.AWS.Config,
					autoscaling.UpdateAutoScalingGroupInput{DesiredCapacity: aws.Int32(7)}))
			}
			scale()
			s.Run(24 * time.Hour)
			suite.Want(s.T, "the capacity with no autoscaler", *inAWS(s).DesiredCapacity, 2)

			s.Must(scaler(s, autoscaling.NewFromConfig(s.AWS.Config)))
			scale()
			s.WantIdle()
			suite.Want(s.T, "the capacity after another edit", *edit(s, o, "maxSize: 10").DesiredCapacity, 7)
			suite.Want(s.T, "status.desiredCapacity", o.Field("status.desiredCapacity"), "7")
			suite.Want(s.T, "the capacity after its own edit", *edit(s, o, "desiredCapacity: 4").DesiredCapacity, 4)
		})
	}
}

func TestTagsArePassedOnAsAsked(t *testing.T) {
	s := simulate(t)
	o := run(s, "tags: {Name: web, cost: shop}, tagPropagateAtLaunch: {cost: false}")
	wantPassedOn := func(group types.AutoScalingGroup, tags string) {
		t.Helper()
		var passed []string
		for _, tag := range group.Tags {
			if *tag.PropagateAtLaunch {
				passed = append(passed, *tag.Key+"="+*tag.Value)
			}
		}
		slices.Sort(passed)
		suite.Want(s.T, "what instances get", fmt.Sprint(passed), tags)
	}
	wantPassedOn(inAWS(s), "[Name=web]")
	wantPassedOn(edit(s, o, "tags: {Name: null, cost: other, tier: front}"), "[tier=front]")
	wantPassedOn(edit(s, o, "tagPropagateAtLaunch: {cost: true, tier: false, absent: true, '"+parts.OwnerTag+"': true}"),
		"[cost=other]")
	s.WantIdle()
}

func TestAGroupIsScaledInBeforeItGoes(t *testing.T) {
	s := simulate(t)
	o := run(s, "")
	s.AWS.Add(awsproxy.Rule{Match: updates, Times: 1, Effect: awsproxy.After(s.Kill)})
	s.Delete(o)
	s.WaitNotReady(o, "", "yet to terminate 1")
	s.WaitGone(o)
	s.WantCalls(updates, 1)
	s.WantCalls(deletes, 1)
	s.WantCalls(awsproxy.Match{Contains: "ForceDelete=true"}, 0)
}

func TestAProtectedInstanceNeedsForce(t *testing.T) {
	s := simulate(t)
	o := run(s, "newInstancesProtectedFromScaleIn: true")
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "protected from scale-in", "force-delete")
	s.WantCalls(updates, 0)
	s.Annotate(o, "services.k8s.aws/force-delete", "true")
	s.WaitGone(o)
}

func TestAGroupThatMayTerminateNothingNeedsForce(t *testing.T) {
	s := simulate(t)
	o := run(s, "")
	_, err := autoscaling.NewFromConfig(s.AWS.Config).SuspendProcesses(t.Context(),
		&autoscaling.SuspendProcessesInput{AutoScalingGroupName: new("web"), ScalingProcesses: []string{"Terminate"}})
	s.Must(err)
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "Terminate is suspended", "force-delete")
	s.WantCalls(updates, 0)
	s.Annotate(o, "services.k8s.aws/force-delete", "true")
	s.WaitGone(o)
}

func TestADeletionWaitsForTheLastScalingActivity(t *testing.T) {
	s := simulate(t)
	o := run(s, "")
	moto.Fake(s.AWS, func(f *fakeautoscaling.Fake) { f.ScalingEnds = f.In(6 * time.Minute) })
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "scaling activities to end")
	s.WaitGone(o)
}

func TestAProtectedGroupKeepsItsInstances(t *testing.T) {
	s := simulate(t)
	o := run(s, "deletionProtection: prevent-all-deletion")
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "deletion protection")
	s.WantCalls(updates, 0)
	s.Patch(o, "spec: {deletionProtection: none}")
	s.WaitGone(o)
}

func TestRemovedFieldsAreReset(t *testing.T) {
	s := simulate(t)
	o := run(s, `defaultCooldown: 60, defaultInstanceWarmup: 30, maxInstanceLifetime: 86400, healthCheckType: ELB,
  terminationPolicies: [OldestInstance],
  instanceMaintenancePolicy: {minHealthyPercentage: 90, maxHealthyPercentage: 120}`)
	s.WantIdle()
	group := edit(s, o, `defaultCooldown: null, defaultInstanceWarmup: null, maxInstanceLifetime: null,
  healthCheckType: null, terminationPolicies: null, instanceMaintenancePolicy: null`)
	suite.Want(s.T, "the group", fmt.Sprintln(*group.DefaultCooldown, group.DefaultInstanceWarmup, group.MaxInstanceLifetime,
		*group.HealthCheckType, group.TerminationPolicies, group.InstanceMaintenancePolicy),
		"300 <nil> <nil> EC2 [Default] <nil>\n")
	s.WantIdle()
}

func TestTheLaunchTemplateChanges(t *testing.T) {
	s := simulate(t)
	o := run(s, "availabilityZones: [us-west-2a, us-west-2b]")
	group := edit(s, o, "launchTemplate: {launchTemplateName: api, version: '3'}, vpcZoneIdentifier: subnet-c")
	suite.Want(s.T, "the template", *group.LaunchTemplate.LaunchTemplateId, "lt-api")
	suite.Want(s.T, "the version", *edit(s, o, "launchTemplate: {version: null}").LaunchTemplate.Version, "$Default")
	edit(s, o, `launchTemplate: null,
  mixedInstancesPolicy: {launchTemplate: {launchTemplateSpecification: {launchTemplateID: lt-api}}}`)
	group = edit(s, o, "mixedInstancesPolicy: {instancesDistribution: {spotAllocationStrategy: capacity-optimized}}")
	suite.Want(s.T, "the strategy", *group.MixedInstancesPolicy.InstancesDistribution.SpotAllocationStrategy,
		"capacity-optimized")
	suite.Want(s.T, "the advisory", o.Condition(suite.Advisory).Message, "")
	s.WantIdle()
	s.WantCalls(updates, 4)
}

func TestTwoListsOfAttachmentsDoNotUndoEachOther(t *testing.T) {
	s := simulate(t)
	o := run(s, "targetGroupARNs: [one], trafficSources: [{identifier: two}]")
	suite.Want(s.T, "the target groups", fmt.Sprint(inAWS(s).TargetGroupARNs), "[one two]")
	s.WantIdle()
	suite.Want(s.T, "the target groups", fmt.Sprint(edit(s, o, "targetGroupARNs: null").TargetGroupARNs), "[two]")
}

func TestLifecycleHooksChange(t *testing.T) {
	s := simulate(t)
	const drain = "lifecycleHookName: drain, lifecycleTransition: 'autoscaling:EC2_INSTANCE_TERMINATING'"
	o := run(s, `lifecycleHookSpecificationList: [{`+drain+`, heartbeatTimeout: 60},
  {lifecycleHookName: warm, lifecycleTransition: 'autoscaling:EC2_INSTANCE_LAUNCHING'}]`)
	s.WantIdle()
	edit(s, o, "lifecycleHookSpecificationList: [{"+drain+"}]")
	out, err := autoscaling.NewFromConfig(s.AWS.Config).DescribeLifecycleHooks(t.Context(),
		&autoscaling.DescribeLifecycleHooksInput{AutoScalingGroupName: new("web")})
	s.Must(err)
	suite.Want(s.T, "the number of hooks", len(out.LifecycleHooks), 1)
	suite.Want(s.T, "the timeout", *out.LifecycleHooks[0].HeartbeatTimeout, 3600)
	s.WantIdle()
}

func TestImportSkipsANodeGroupsGroup(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, inventory.Service())
	s.Abandon(run(s, "tags: {'eks:nodegroup-name': workers}"))
	out := s.MustAckord("import", "autoscaling")
	suite.Want(s.T, "what is imported", out.Stdout, "")
	suite.Want(s.T, "that it says why", strings.Contains(out.Stderr, "the EKS node group workers"), true)
}

// A capacity provider with managed draining installs the first, and a deployment group the second.
func TestTheLifecycleHooksOfOtherServicesStay(t *testing.T) {
	s := simulate(t)
	const terminating = "autoscaling:EC2_INSTANCE_TERMINATING"
	o := run(s, "lifecycleHookSpecificationList: [{lifecycleHookName: drain, lifecycleTransition: '"+terminating+"'}]")
	client := autoscaling.NewFromConfig(s.AWS.Config)
	managed := []string{"ecs-managed-draining-termination-hook", "CodeDeploy-managed-automatic-launch-deployment-hook-web"}
	for _, name := range slices.Concat(managed, []string{"stray"}) {
		_, err := client.PutLifecycleHook(t.Context(), &autoscaling.PutLifecycleHookInput{
			AutoScalingGroupName: new("web"), LifecycleHookName: &name, LifecycleTransition: new(terminating),
		})
		s.Must(err)
	}
	edit(s, o, "lifecycleHookSpecificationList: []")
	out, err := client.DescribeLifecycleHooks(t.Context(),
		&autoscaling.DescribeLifecycleHooksInput{AutoScalingGroupName: new("web")})
	s.Must(err)
	var left []string
	for _, hook := range out.LifecycleHooks {
		left = append(left, *hook.LifecycleHookName)
	}
	suite.Want(s.T, "what is left", fmt.Sprint(left), fmt.Sprint(managed))
	s.WantIdle()
}

func TestALostReplyMakesOneGroup(t *testing.T) {
	s := simulate(t)
	creates := awsproxy.Match{Operation: "CreateAutoScalingGroup"}
	s.AWS.Add(awsproxy.Rule{Match: creates, Times: 1, Effect: awsproxy.LoseReply()})
	run(s, "")
	s.WantCalls(creates, 1)
}

func TestAGroupAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("autoscaling", "AutoScalingGroup", usual+`availabilityZones: [us-west-2a, us-west-2b],
  desiredCapacity: 1, defaultCooldown: 300, healthCheckType: EC2, healthCheckGracePeriod: 0,
  terminationPolicies: [Default], targetGroupARNs: [one],
  trafficSources: [{identifier: one, type: elbv2}], loadBalancerNames: []`, "CreateOrUpdateTags")
}

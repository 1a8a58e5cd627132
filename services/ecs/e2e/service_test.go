package ecs_test

import (
	"path"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/services/ecs/fakeecs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var updates = awsproxy.Match{Operation: "UpdateService"}

const (
	rollsBack = "deploymentConfiguration: {deploymentCircuitBreaker: {enable: true, rollback: true}}"
	behindTG  = "loadBalancers: [{targetGroupARN: tg, loadBalancerName: web, containerName: web, containerPort: 80}]"
)

type application struct{ cluster, definition, service suite.Object }

func applyService(s *suite.Simulation, more string) application {
	return application{
		s.Make("Cluster", "shop", "name: shop"), applyDefinition(s),
		s.Make("Service", "web",
			"name: web, clusterRef: {from: {name: shop}}, taskDefinitionRef: {from: {name: web}}, "+more),
	}
}

// runService returns once the first deployment has completed. Whatever is named "bad" does not work.
func runService(s *suite.Simulation, more string) application {
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Broken = []string{"bad"} })
	app := applyService(s, more)
	s.WaitReady(app.service)
	return app
}

func inAWS(s *suite.Simulation) types.Service {
	service, err := describeService(s.T.Context(), s.AWS.Config, "shop", "web")
	s.Must(err)
	return service
}

func wantRevision(s *suite.Simulation, revision string) {
	s.T.Helper()
	suite.Want(s.T, "the service's task definition", path.Base(*inAWS(s).TaskDefinition), revision)
}

func TestAServiceFollowsItsTaskDefinition(t *testing.T) {
	s := simulate(t)
	app := runService(s, "")
	setImage(s, app.definition, "v2")
	s.WaitNotReady(app.service, "Busy", "deploying web:2")
	s.WaitReady(app.service)
	wantRevision(s, "web:2")
	suite.Want(s.T, "the number of deployments", len(inAWS(s).Deployments), 1)
	s.WantIdle()
	s.WantCalls(updates, 1)
	s.Delete(app.cluster, app.definition, app.service)
	s.WaitGone(app.cluster, app.definition, app.service)
	s.WantCalls(awsproxy.Match{Operation: "DeleteCluster"}, 1)
}

func TestHalfAnEditOfATaskDefinitionIsNotDeployed(t *testing.T) {
	s := simulate(t)
	app := runService(s, "")
	s.Patch(app.definition, "spec: {taskRoleRef: {from: {name: later}}, "+containers("v2")+"}")
	s.Run(time.Hour)
	wantRevision(s, "web:1")

	s.Patch(app.definition, "spec: {taskRoleRef: null, taskRoleARN: tasks}")
	s.WaitReady(app.definition, app.service)
	wantRevision(s, path.Base(app.definition.Field("status.ackResourceMetadata.arn")))
	s.WantCalls(updates, 1)
}

func TestAServiceDoesNotGoBackWhenItsRevisionIsDeregistered(t *testing.T) {
	s := simulate(t)
	app := runService(s, "")
	setImage(s, app.definition, "v2")
	s.WaitNotReady(app.service, "Busy")
	s.WaitReady(app.service)
	_, err := ecs.NewFromConfig(s.AWS.Config).DeregisterTaskDefinition(t.Context(),
		&ecs.DeregisterTaskDefinitionInput{TaskDefinition: new("web:2")})
	s.Must(err)
	s.AWS.Add(awsproxy.Rule{Match: registers, Times: 3, Effect: awsproxy.Drop()})
	s.Run(time.Hour)
	wantRevision(s, "web:3")
	s.WantCalls(updates, 2)
}

func TestADaemonGetsItsOwnPercentagesBack(t *testing.T) {
	s := simulate(t)
	app := runService(s, "schedulingStrategy: DAEMON, "+
		"deploymentConfiguration: {maximumPercent: 100, minimumHealthyPercent: 50}")
	for _, edit := range []string{"deploymentConfiguration: null", rollsBack} {
		s.Patch(app.service, "spec: {"+edit+"}")
		s.WaitReady(app.service)
		got := inAWS(s).DeploymentConfiguration
		suite.Want(s.T, "the pair of percentages", [2]int32{*got.MinimumHealthyPercent, *got.MaximumPercent}, [2]int32{0, 100})
	}
	s.WantIdle()
}

func TestARollbackIsReportedAndNotRepeated(t *testing.T) {
	s := simulate(t)
	app := runService(s, rollsBack)
	setImage(s, app.definition, "bad")
	s.WaitNotReady(app.service, "Busy", "the deployment of web:2 failed", "circuit breaker")
	s.WaitTerminal(app.service, "Failed", "spec.taskDefinition")
	s.Restart()
	s.Run(24 * time.Hour)
	s.WaitTerminal(app.service, "Failed", "spec.taskDefinition")
	s.WantCalls(updates, 1)
	wantRevision(s, "web:1")

	setImage(s, app.definition, "v3")
	s.WaitReady(app.definition, app.service)
	wantRevision(s, "web:3")
}

func TestARolledBackLoadBalancerIsNotTriedForEver(t *testing.T) {
	s := simulate(t)
	app := runService(s, rollsBack)
	s.Patch(app.service, "spec: {loadBalancers: [{targetGroupARN: bad, containerName: web, containerPort: 80}]}")
	s.Run(48 * time.Hour)
	s.WaitTerminal(app.service, "DifferencePersists", "spec.loadBalancers")
	s.WantCalls(updates, 3)
}

func TestAServiceIsReadyOnlyOnceItsTasksRun(t *testing.T) {
	s := simulate(t)
	app := applyService(s, "desiredCount: 2")
	s.WaitNotReady(app.service, "Busy", "0 of 2 tasks run")
	s.WaitReady(app.service)
	suite.Want(t, "the number of tasks", app.service.Field("status.runningCount"), "2")
}

func TestAServiceWhoseTasksNeverStartCanBeDeleted(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Broken = []string{"v1"} })
	app := applyService(s, "")
	s.WaitNotReady(app.service, "Busy", "3 have failed")
	s.DeleteAndWait(app.service, app.cluster)
}

func TestARolledBackWriteOnlyFieldIsReported(t *testing.T) {
	s := simulate(t)
	app := runService(s, rollsBack)
	s.Patch(app.service, "spec: {serviceConnectConfiguration: {enabled: true, namespace: bad}}")
	s.WaitNotReady(app.service, "Busy")
	s.Restart()
	s.WaitTerminal(app.service, "DifferencePersists", "spec.serviceConnectConfiguration")
	s.WantCalls(updates, 2)

	s.Edit(app.service, "serviceConnectConfiguration: {namespace: shop}")
	s.WantIdle()
	suite.Want(t, "the namespace", *inAWS(s).Deployments[0].ServiceConnectConfiguration.Namespace, "shop")

	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Broken = []string{"no namespace"} })
	s.Patch(app.service, "spec: {serviceConnectConfiguration: null}")
	s.WaitNotReady(app.service, "Failed", "that spec omits")
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Broken = nil })
	s.Edit(app.service, "serviceConnectConfiguration: {enabled: false}")
	suite.Want(t, "Service Connect", inAWS(s).Deployments[0].ServiceConnectConfiguration.Enabled, false)
}

func TestALoadBalancerAndItsGracePeriodComeInOneEdit(t *testing.T) {
	s := simulate(t)
	app := runService(s, "")
	s.Patch(app.service, "spec: {healthCheckGracePeriodSeconds: 60, "+behindTG+"}")
	s.WaitNotReady(app.service, "Waiting", "load balancer")
	s.WaitReady(app.service)
	suite.Want(t, "the grace period", *inAWS(s).HealthCheckGracePeriodSeconds, 60)
}

func TestARevisionThatOnlyCodeDeployCanDeployHoldsUpNoCount(t *testing.T) {
	s := simulate(t)
	app := runService(s, "deploymentController: {type: CODE_DEPLOY}")
	setImage(s, app.definition, "v2")
	s.WaitReady(app.definition)
	s.Patch(app.service, "spec: {desiredCount: 3}")
	s.WaitTerminal(app.service, "", "CODE_DEPLOY")
	suite.Want(t, "the count", inAWS(s).DesiredCount, 3)
}

func TestAnEditMendsADeployment(t *testing.T) {
	for name, test := range map[string]struct{ spec, reason, message string }{
		"that is stuck": {"", "Busy", "3 have failed"},
		"that has failed": {
			"deploymentConfiguration: {deploymentCircuitBreaker: {enable: true, rollback: false}}",
			"Failed", "circuit breaker",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			app := runService(s, test.spec)
			setImage(s, app.definition, "bad")
			s.WaitNotReady(app.service, test.reason, test.message)
			setImage(s, app.definition, "v3")
			s.WaitReady(app.definition, app.service)
			wantRevision(s, "web:3")
			s.WantCalls(updates, 2)
		})
	}
}

func TestAnAutoscalerKeepsItsCount(t *testing.T) {
	s := simulate(t)
	app := runService(s, "desiredCount: 2")
	_, err := applicationautoscaling.NewFromConfig(s.AWS.Config).RegisterScalableTarget(t.Context(),
		&applicationautoscaling.RegisterScalableTargetInput{
			ServiceNamespace: "ecs", ResourceId: new("service/shop/web"), ScalableDimension: "ecs:service:DesiredCount",
			MinCapacity: new(int32(1)), MaxCapacity: new(int32(10)),
		})
	s.Must(err)
	s.Must(scale(t.Context(), s.AWS.Config, "shop", "web", 8))
	s.WantIdle()
	s.Patch(app.service, "spec: {enableExecuteCommand: true, platformVersion: 1.3.0}")
	s.WaitReady(app.service)
	suite.Want(s.T, "the count after another edit", inAWS(s).DesiredCount, 8)

	s.Patch(app.service, "spec: {desiredCount: 4}")
	s.WaitReady(app.service)
	suite.Want(s.T, "the count after its own edit", inAWS(s).DesiredCount, 4)
	s.Must(scale(t.Context(), s.AWS.Config, "shop", "web", 9))
	s.WantIdle()
}

func TestAServiceWaitsForItsListener(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Unattached = []string{"tg"} })
	app := applyService(s, behindTG)
	s.Run(15 * time.Minute)
	s.WaitNotReady(app.service, "Waiting", "listener")
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Unattached = nil })
	s.WaitReady(app.service)
	s.WantIdle()
}

func TestAServicesRemovedFieldsAreReset(t *testing.T) {
	s := simulate(t)
	app := runService(s, rollsBack+", "+behindTG+`, enableExecuteCommand: true, propagateTags: SERVICE,
		placementStrategy: [{type: spread, field: host}], healthCheckGracePeriodSeconds: 60`)
	s.Patch(app.service, `spec: {deploymentConfiguration: null, loadBalancers: null, enableExecuteCommand: null,
  propagateTags: null, placementStrategy: null, healthCheckGracePeriodSeconds: null}`)
	s.WaitReady(app.service)
	s.WantIdle()
	service := inAWS(s)
	suite.Want(s.T, "the circuit breaker", service.DeploymentConfiguration.DeploymentCircuitBreaker.Enable, false)
	suite.Want(s.T, "the number of load balancers and strategies", len(service.LoadBalancers)+len(service.PlacementStrategy), 0)
	suite.Want(s.T, "enableExecuteCommand", service.EnableExecuteCommand, false)
	suite.Want(s.T, "propagateTags", service.PropagateTags, types.PropagateTagsNone)
	suite.Want(s.T, "the grace period", *service.HealthCheckGracePeriodSeconds, 0)
}

func TestACanarysSettingsGoWithItsStrategy(t *testing.T) {
	s := simulate(t)
	app := runService(s, "deploymentConfiguration: {strategy: CANARY, canaryConfiguration: {canaryBakeTimeInMinutes: 5}}")
	s.Edit(app.service, "deploymentConfiguration: null")
	suite.Want(t, "the strategy", inAWS(s).DeploymentConfiguration.Strategy, types.DeploymentStrategyRolling)
	suite.Want(t, "the advisory", app.service.Condition(suite.Advisory).Message, "")
}

func TestAServiceMovesToCapacityProvidersAndBack(t *testing.T) {
	s := simulate(t)
	app := runService(s, "launchType: FARGATE")
	s.Patch(app.service, "spec: {launchType: EC2}")
	s.WaitTerminal(app.service, "InvalidSpec", "spec.launchType")
	s.Patch(app.service,
		"spec: {launchType: null, capacityProviderStrategy: [{capacityProvider: FARGATE_SPOT, weight: 1}]}")
	s.WaitReady(app.service)
	suite.Want(s.T, "the launch type", inAWS(s).LaunchType, "")
	s.Patch(app.service, "spec: {launchType: FARGATE, capacityProviderStrategy: null}")
	s.WaitReady(app.service)
	suite.Want(s.T, "the launch type", inAWS(s).LaunchType, types.LaunchTypeFargate)
	s.WantCalls(updates, 2)
}

func TestAnInterruptedCreateMakesOneService(t *testing.T) {
	s := simulate(t)
	for _, operation := range []string{"CreateCluster", "CreateService", "DeleteService", "DeleteCluster"} {
		s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Times: 1, Effect: awsproxy.LoseReply()})
	}
	app := applyService(s, "")
	s.WaitReady(app.service)
	s.Delete(app.cluster, app.service)
	s.WaitGone(app.cluster, app.service)
	s.WantCalls(awsproxy.Match{Operation: "CreateService"}, 1)
	_, err := describeCluster(t.Context(), s.AWS.Config, "shop")
	suite.Want(s.T, "the cluster's error", err, suite.ErrAbsent)
}

func TestADaemonAsACKFillsIt(t *testing.T) {
	s := simulate(t)
	s.WaitReady(s.Make("Cluster", "shop", "name: shop"), applyDefinition(s))
	s.CreateThenAdopt("ecs", "Service", `name: agent, cluster: "arn:aws:ecs:us-west-2:${account}:cluster/shop",
  taskDefinition: web, schedulingStrategy: DAEMON, desiredCount: 3, launchType: EC2, deploymentController: {type: ECS},
  enableECSManagedTags: false, loadBalancers: [], placementConstraints: [], propagateTags: NONE`, "TagResource")
}

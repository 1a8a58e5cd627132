package ecs_test

import (
	"path"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/services/ecs/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

var registers = awsproxy.Match{Operation: "RegisterTaskDefinition"}

// containers has what ECS fills in, reorders and drops.
func containers(image string) string {
	return `containerDefinitions: [{name: web, image: ` + image + `, portMappings: [{containerPort: 80}],
    environment: [{name: A, value: a}, {name: B, value: ""}, {name: C}], healthCheck: {command: [CMD, check]}}]`
}

func applyDefinition(s *suite.Simulation) suite.Object {
	return s.Make("TaskDefinition", "web",
		"family: web, networkMode: awsvpc, cpu: 0.25 vCPU, memory: 1 GB, tags: {team: shop}, "+containers("v1"))
}

func setImage(s *suite.Simulation, o suite.Object, image string) {
	s.Patch(o, "spec: {"+containers(image)+"}")
}

func registerOutside(s *suite.Simulation) {
	_, err := ecs.NewFromConfig(s.AWS.Config).RegisterTaskDefinition(s.T.Context(), &ecs.RegisterTaskDefinitionInput{
		Family: new("web"), Memory: new("512"),
		ContainerDefinitions: []types.ContainerDefinition{{Name: new("web"), Image: new("theirs")}},
	})
	s.Must(err)
}

func wantActive(s *suite.Simulation, revisions string) {
	s.T.Helper()
	out, err := ecs.NewFromConfig(s.AWS.Config).ListTaskDefinitions(s.T.Context(), &ecs.ListTaskDefinitionsInput{})
	s.Must(err)
	var names []string
	for _, arn := range out.TaskDefinitionArns {
		names = append(names, path.Base(arn))
	}
	suite.Want(s.T, "the list of active revisions", strings.Join(names, " "), revisions)
}

func TestEachEditIsOneRevision(t *testing.T) {
	s := simulate(t)
	o := applyDefinition(s)
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "spec: {tags: {team: web}}")
	s.WaitReady(o)
	wantActive(s, "web:1")

	for _, edit := range []string{
		"spec: {taskRoleARN: tasks, proxyConfiguration: {containerName: web}, tags: {team: null, tier: front}}",
		"spec: {taskRoleARN: null, proxyConfiguration: null}",
		"spec: {containerDefinitions: [{name: web, image: v1, portMappings: [{containerPort: 80}]}]}",
	} {
		s.Patch(o, edit)
		s.WaitReady(o)
	}
	s.WantIdle()
	wantActive(s, "web:1 web:2 web:3 web:4")
	latest, err := describeDefinition(t.Context(), s.AWS.Config, "web")
	s.Must(err)
	suite.Want(s.T, "the object's ARN", o.Field("status.ackResourceMetadata.arn"), *latest.TaskDefinition.TaskDefinitionArn)
	suite.Want(s.T, "the role", latest.TaskDefinition.TaskRoleArn, nil)
	suite.Want(s.T, "the health check", latest.TaskDefinition.ContainerDefinitions[0].HealthCheck, nil)
	tags := map[string]string{}
	for _, tag := range latest.Tags {
		tags[*tag.Key] = *tag.Value
	}
	suite.Want(s.T, "the tags team and tier", tags["team"]+","+tags["tier"], ",front")

	s.Delete(o)
	s.WaitGone(o)
	wantActive(s, "")
}

func TestAnInterruptedWriteAddsNoRevision(t *testing.T) {
	for name, effect := range map[string]func(*suite.Simulation) awsproxy.Effect{
		"a lost reply":   func(*suite.Simulation) awsproxy.Effect { return awsproxy.LoseReply() },
		"a crash after":  func(s *suite.Simulation) awsproxy.Effect { return awsproxy.After(s.Kill) },
		"a lost request": func(*suite.Simulation) awsproxy.Effect { return awsproxy.Drop() },
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			interrupt := func(operation string) {
				s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Times: 1, Effect: effect(s)})
			}
			interrupt(registers.Operation)
			o := applyDefinition(s)
			s.WaitReady(o)
			interrupt(registers.Operation)
			setImage(s, o, "v2")
			s.WaitReady(o)
			s.WantIdle()
			wantActive(s, "web:1 web:2")
			interrupt("DeregisterTaskDefinition")
			s.Delete(o)
			s.WaitGone(o)
			wantActive(s, "")
		})
	}
}

// The SDK does not retry in a simulation.
func TestTheSDKDoesNotRepeatARegistration(t *testing.T) {
	suite.Repeats(t, "TestAWriteInDoubtIsNotRepeated")
	t.Parallel()
	s := suite.New(t, "ecs")
	o := s.Apply(`{apiVersion: ecs.services.k8s.aws/v1alpha1, kind: TaskDefinition, metadata: {name: web},
  spec: {family: web, ` + containers("v1") + `}}`)
	s.WaitReady(o)
	s.AWS.Add(awsproxy.Rule{Match: registers, Times: 1, Effect: awsproxy.LoseReply()})
	s.Patch(o, "spec: {"+containers("v2")+"}")
	s.WaitReady(o)
	s.WantCalls(registers, 2)
}

func TestOthersRevisionsAreLeftAlone(t *testing.T) {
	s := simulate(t)
	o := applyDefinition(s)
	s.WaitReady(o)
	registerOutside(s)
	s.WantIdle()
	suite.Want(s.T, "the revision", o.Field("status.revision"), "1")

	setImage(s, o, "v2")
	s.WaitReady(o)
	registerOutside(s)
	s.WantIdle()
	s.Delete(o)
	s.WaitGone(o)
	wantActive(s, "web:2 web:4")

	since := time.Now()
	o = applyDefinition(s)
	s.WaitTerminal(o, "NotOwned")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func TestADeregisteredRevisionIsReplacedAndNoOtherTaken(t *testing.T) {
	s := simulate(t)
	o := applyDefinition(s)
	s.WaitReady(o)
	registerOutside(s)
	_, err := ecs.NewFromConfig(s.AWS.Config).DeregisterTaskDefinition(t.Context(),
		&ecs.DeregisterTaskDefinitionInput{TaskDefinition: new("web:1")})
	s.Must(err)
	s.Run(24 * time.Hour)
	s.WaitReady(o)
	wantActive(s, "web:2 web:3")
	s.WantCalls(awsproxy.Match{Operation: "TagResource"}, 0)
}

func TestAdoptionTakesOnlyTheNewestRevision(t *testing.T) {
	s := simulate(t)
	registerOutside(s)
	registerOutside(s)
	o := s.Apply(`{apiVersion: ecs.services.k8s.aws/v1alpha1, kind: TaskDefinition, spec: {family: web},
  metadata: {name: web,
    annotations: {services.k8s.aws/adoption-policy: adopt, services.k8s.aws/deletion-policy: delete}}}`)
	s.WaitReady(o)
	s.WantCalls(registers, 0)
	setImage(s, o, "v2")
	s.WaitReady(o)
	s.Delete(o)
	s.WaitGone(o)
	wantActive(s, "web:1")
}

func TestADeniedReadIsNoAbsence(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "DescribeTaskDefinition"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "ClientException", Message: "User is not authorized"}),
	})
	s.WaitNotReady(applyDefinition(s), "AWSError", "not authorized")
	s.WantCalls(registers, 0)
}

func TestARevisionThatACKMadeIsTakenOver(t *testing.T) {
	s := simulate(t)
	for range 3 {
		registerOutside(s)
	}
	o := s.Apply(`{apiVersion: ecs.services.k8s.aws/v1alpha1, kind: TaskDefinition,
  metadata: {name: web, finalizers: [finalizers.ecs.services.k8s.aws/TaskDefinition]},
  spec: {family: web, containerDefinitions: [{name: web, image: theirs}]},
  status: {revision: 2, ackResourceMetadata: {ownerAccountID: "${account}", region: us-west-2,
    arn: "arn:aws:ecs:us-west-2:${account}:task-definition/web:2"}}}`)
	s.WaitReady(o)
	s.WantCalls(registers, 0)
	s.Delete(o)
	s.WaitGone(o)
	wantActive(s, "web:1 web:3")
}

func TestATaskDefinitionAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("ecs", "TaskDefinition", `family: web, networkMode: awsvpc, cpu: "256", memory: "512",
  placementConstraints: [], volumes: [], containerDefinitions: [{name: web, image: v1, cpu: 0, essential: true,
  environment: [], mountPoints: [], volumesFrom: [],
  portMappings: [{containerPort: 80, hostPort: 80, protocol: tcp}]}]`,
		"TagResource")
}

func TestAnImportedEnvironmentHasNamesAndKeepsItsValues(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, inventory.Service())
	const secret, login = "only-in-aws", "arn:aws:secretsmanager:us-west-2:111122223333:secret:login"
	s.Abandon(s.MakeReady("TaskDefinition", "web", `family: web, containerDefinitions: [{name: web, image: v1,
  repositoryCredentials: {credentialsParameter: "`+login+`"},
  environment: [{name: TOKEN, value: `+secret+`}, {name: STAGE, value: test}]}]`))
	manifest := s.MustAckord("import", "ecs").Stdout
	for text, wanted := range map[string]bool{"image: v1": true, "name: TOKEN": true, login: true, secret: false} {
		suite.Want(t, "that the manifest has "+text, strings.Contains(manifest, text), wanted)
	}
	o := s.ApplyReady(manifest)
	wantActive(s, "web:1")

	container := func(name string) string {
		return "containerDefinitions: [{name: " + name + ", image: v2, environment: [{name: TOKEN}]}]"
	}
	s.Edit(o, container("web"))
	s.WantIdle()
	latest, err := describeDefinition(t.Context(), s.AWS.Config, "web")
	s.Must(err)
	environment := latest.TaskDefinition.ContainerDefinitions[0].Environment
	suite.Want(t, "the number of variables", len(environment), 1)
	suite.Want(t, "the token", *environment[0].Value, secret)
	suite.Want(t, "that status shows it", strings.Contains(o.Field("status"), secret), false)

	s.Patch(o, "spec: {"+container("renamed")+"}")
	s.WaitTerminal(o, "InvalidSpec", `"TOKEN"`, "no value to keep")
	s.Edit(o, container("web"))
	for _, revision := range []string{"web:1", "web:2"} {
		_, err := ecs.NewFromConfig(s.AWS.Config).DeregisterTaskDefinition(t.Context(),
			&ecs.DeregisterTaskDefinitionInput{TaskDefinition: &revision})
		s.Must(err)
	}
	s.WaitTerminal(o, "InvalidSpec", `"TOKEN"`, "no value to keep")
	wantActive(s, "")
}

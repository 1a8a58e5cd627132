//go:build linux

package node_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	corev1 "k8s.io/api/core/v1"

	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func unreachable(pod *corev1.Pod) bool {
	return readiness(pod).Status == corev1.ConditionFalse && readiness(pod).Reason == "AgentUnreachable"
}

func TestAFrozenAgentHoldsUpNeitherOtherPodsNorItsDeletion(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("frozen", "", "terminationGracePeriodSeconds: 2, "+sleeps)
	agent := rig.Machines.Of(s.waitReady("frozen").UID).Agent
	agent.Freeze()
	s.start("other", "", sleeps)
	s.waitReady("other")
	s.waitPod("frozen", "not ready", unreachable)
	agent.Thaw()
	s.waitReady("frozen")

	agent.Freeze()
	s.kubectl("delete", "pod", "frozen", "other", "--timeout=3m")
	s.waitEvent(s.namespace, "StopUnconfirmed", "grace period")
	s.waitInstances(0, 2)
}

func TestAPodWhoseAgentNeverAnswersCanBeDeleted(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("mute", "node.ackord.dev/profile: mute", "terminationGracePeriodSeconds: 3600, "+sleeps)
	s.waitHeld(1, "WaitingForAgent", "")
	s.kubectl("delete", "pod", "mute", "--timeout=3m")
	s.waitInstances(0, 1)
}

func TestATerminatedInstanceFailsItsPodAndIsNotReplaced(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("lost", "", sleeps)
	pod := s.waitReady("lost")
	machine := rig.Machines.Of(pod.UID)
	_, err := rig.EC2.TerminateInstances(t.Context(), &ec2.TerminateInstancesInput{InstanceIds: []string{machine.ID}})
	s.must(err)
	machine.Agent.Kill()
	s.waitFailed("lost", "InstanceTerminated", "Client.UserInitiatedShutdown")
	s.waitNoInstanceObject(*pod)
	s.waitInstances(0, 1)
}

func TestARefusedLaunchFailsItsPodWithAWSsReason(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for size, refusal := range map[string]awsproxy.Error{
		"nano":    {Code: "InvalidParameterValue", Message: "There is no such type"},
		"2xlarge": {Code: "InsufficientInstanceCapacity", Message: "The zone is full", Status: 500},
	} {
		match := awsproxy.Match{Operation: "RunInstances", Contains: "InstanceType=t3." + size}
		rig.Account.Add(awsproxy.Rule{Match: match, Effect: awsproxy.Fail(refusal)})
		s.start(size, "node.ackord.dev/instanceType: t3."+size, sleeps)
	}
	s.waitNoInstanceObject(*s.waitFailed("nano", "LaunchFailed", "There is no such type"))
	s.waitNoInstanceObject(*s.waitFailed("2xlarge", "LaunchFailed", "InsufficientInstanceCapacity"))
	s.waitInstances(0, 0)
}

func TestAnInstanceThatDiesAtLaunchFailsItsPodWithAWSsReason(t *testing.T) {
	s := newScene(t)
	const cause = "Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect state"
	moto.Fake(rig.Account, func(f *fakeec2.Fake) { f.FailLaunches(cause) })
	defer moto.Fake(rig.Account, func(f *fakeec2.Fake) { f.FailLaunches("") })
	s.start("dies", "node.ackord.dev/profile: mute", sleeps)
	s.waitNoInstanceObject(*s.waitFailed("dies", "LaunchFailed", cause))
	s.waitInstances(0, 1)
}

func TestAPodWhoseAgentNeverAnswersFailsInTheEnd(t *testing.T) {
	suite.Repeats(t, "TestAPodWhoseAgentNeverAnswersCanBeDeleted")
	s := newScene(t)
	s.start("mute", "node.ackord.dev/profile: mute", sleeps)
	s.waitHeld(1, "WaitingForAgent", "")
	defer s.restartWith("--start-timeout=1s")()
	s.waitFailed("mute", "StartTimeout", "does not answer")
	s.waitInstances(0, 1)
}

func TestARestartedAgentRunsNothingTwice(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("rebooted", "", sleeps)
	machine := rig.Machines.Of(s.waitReady("rebooted").UID)
	machine.Agent.Kill()
	_, err := rig.Machines.Run(machine.Command)
	s.must(err)
	s.waitFailed("rebooted", "AgentRestarted", "")
	s.waitInstances(0, 1)
}

func TestADeadlineOrTheLossOfItsInstanceObjectFailsAPod(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("late", "", sleeps)
	s.start("robbed", "", sleeps)
	s.kubectl("delete", "instances.ec2.services.k8s.aws", instance.Name(s.waitReady("robbed").UID), "--wait=false")
	s.waitReady("late")
	s.kubectl("patch", "pod", "late", "--patch", `{"spec": {"activeDeadlineSeconds": 1}}`)
	s.waitFailed("late", "DeadlineExceeded", "")
	s.waitPod("robbed", "failed", func(pod *corev1.Pod) bool { return strings.HasPrefix(pod.Status.Reason, "Instance") })
	s.waitInstances(0, 2)
}

func TestADeploymentWithAMistakeIsSlowedDown(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	for reason, spec := range map[string]string{
		"Unsupported": "securityContext: {runAsNonRoot: true}, " + sleeps,
		"LaunchBackOff": `volumes: [{name: v, emptyDir: {}}],
  containers: [{name: main, image: none, command: ["true"], volumeMounts: [{name: v, mountPath: ` + file + `}]}]`,
	} {
		s := newScene(t)
		s.must(os.WriteFile(file, nil, 0o600))
		s.apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: wrong}, spec: {
  selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {%s, %s}}}}`, placed, spec))
		s.waitHeld(1, reason, "")
		s.kubectl("delete", "deployment", "wrong")
	}
}

func TestNoInstanceOutlivesItsPodWhileTheProviderIsDown(t *testing.T) {
	s, doomed := newScene(t), newScene(t)
	for _, name := range []string{"again", "orphaned", "deleted"} {
		s.start(name, "", sleeps)
	}
	doomed.start("with-namespace", "", sleeps)
	doomed.waitReady("with-namespace")
	s.waitReady("orphaned")
	s.waitReady("deleted")
	first := s.waitReady("again")
	s.whileDown(func() {
		s.kubectl("delete", "pod", "again", "--force")
		s.waitInstances(2, 3) // By the garbage collector.
		s.start("again", "", "nodeName: ackord-node, "+sleeps)
		s.kubectl("delete", "pod", "orphaned", "--force", "--cascade=orphan", "--timeout=3m")
		s.kubectl("delete", "pod", "deleted", "--wait=false")
		s.kubectl("delete", "namespace", doomed.namespace, "--wait=false")
	}, "KUBE_FEATURE_WatchListClient=false") // As with an API server that cannot stream lists.
	if second := s.waitReady("again"); rig.Machines.Of(second.UID).ID == rig.Machines.Of(first.UID).ID {
		t.Error("the new pod has the old one's instance")
	}
	s.waitGone("deleted")
	s.waitInstances(1, 4)
	doomed.waitGone("with-namespace")
	doomed.waitInstances(0, 1)
}

package node

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/profile"
)

// These conditions are the provider's record. They are in status, which a pod's owner cannot write.
const (
	// conditionLaunched names the Instance. With it, a pod never gets another.
	conditionLaunched corev1.PodConditionType = profile.Prefix + "InstanceCreated"
	// conditionAgentKey holds the fingerprint of the only agent that the pod's secrets may go to.
	conditionAgentKey corev1.PodConditionType = profile.Prefix + "AgentTrusted"
)

const (
	reasonUnreachable = "AgentUnreachable"
	reasonNoAgent     = "WaitingForAgent"
	reasonDeadline    = "DeadlineExceeded"
	// unknownExitCode is what the kubelet gives a container that it has lost.
	unknownExitCode = 137
)

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func containersOf(pod *corev1.Pod) []corev1.Container {
	return slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
}

func condition(pod *corev1.Pod, kind corev1.PodConditionType) *corev1.PodCondition {
	for i := range pod.Status.Conditions {
		if pod.Status.Conditions[i].Type == kind {
			return &pod.Status.Conditions[i]
		}
	}
	return nil
}

func holds(pod *corev1.Pod, kind corev1.PodConditionType) bool {
	c := condition(pod, kind)
	return c != nil && c.Status == corev1.ConditionTrue
}

func setCondition(pod *corev1.Pod, kind corev1.PodConditionType, value bool, reason, message string) {
	if condition(pod, kind) == nil {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: kind})
	}
	c, status := condition(pod, kind), corev1.ConditionFalse
	if value {
		status, reason = corev1.ConditionTrue, ""
	}
	if c.Status != status {
		c.Status, c.LastTransitionTime = status, stamp(time.Now())
	}
	c.Reason, c.Message = reason, message
}

// stamp drops what the API server would, so that an unchanged status compares equal.
func stamp(t time.Time) metav1.Time { return metav1.NewTime(t.Truncate(time.Second)) }

func shorten(message string) string {
	return strings.ToValidUTF8(message[:min(len(message), 2000)], "")
}

// eachContainer visits a status for every container of the spec.
func eachContainer(pod *corev1.Pod, visit func(status *corev1.ContainerStatus, init bool)) {
	fill := func(statuses []corev1.ContainerStatus, containers []corev1.Container, init bool) []corev1.ContainerStatus {
		for i, c := range containers {
			if i == len(statuses) {
				statuses = append(statuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, Started: new(false)})
			}
			visit(&statuses[i], init)
		}
		return statuses
	}
	pod.Status.InitContainerStatuses = fill(pod.Status.InitContainerStatuses, pod.Spec.InitContainers, true)
	pod.Status.ContainerStatuses = fill(pod.Status.ContainerStatuses, pod.Spec.Containers, false)
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: shorten(message)}}
}

// setWaiting says why the containers that have never run do not.
func setWaiting(pod *corev1.Pod, reason, message string) {
	eachContainer(pod, func(c *corev1.ContainerStatus, _ bool) {
		if c.ContainerID == "" {
			c.State = waiting(reason, message)
		}
	})
}

func setAddress(pod *corev1.Pod, address string) {
	pod.Status.PodIP, pod.Status.PodIPs = address, []corev1.PodIP{{IP: address}}
	pod.Status.HostIP, pod.Status.HostIPs = address, []corev1.HostIP{{IP: address}}
}

func setUnreachable(pod *corev1.Pod) {
	eachContainer(pod, func(c *corev1.ContainerStatus, init bool) { c.Ready = c.Ready && init })
	setCondition(pod, corev1.ContainersReady, false, reasonUnreachable, "The pod's agent does not answer.")
}

// setContainers takes over an agent's report, but for a final phase.
func setContainers(pod *corev1.Pod, status protocol.Status) {
	ready := true
	eachContainer(pod, func(c *corev1.ContainerStatus, init bool) {
		if reported, ran := status.Containers[c.Name]; ran {
			setContainer(c, reported, "ackord://"+string(pod.UID)+"/"+c.Name)
		} else if c.ContainerID == "" && len(pod.Spec.InitContainers) > 0 {
			c.State = waiting("PodInitializing", "")
		}
		if init {
			c.Ready = c.State.Terminated != nil && c.State.Terminated.ExitCode == 0
		}
		ready = ready && c.Ready
	})
	allStarted := len(status.Containers) == len(pod.Spec.InitContainers)+len(pod.Spec.Containers)
	if status.Phase == protocol.Running && allStarted {
		pod.Status.Phase = corev1.PodRunning
	}
	setCondition(pod, corev1.ContainersReady, ready, "ContainersNotReady", "")
}

func setContainer(c *corev1.ContainerStatus, reported protocol.ContainerStatus, id string) {
	ended := func(run protocol.Run) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: run.ExitCode, Reason: shorten(run.Reason), Message: shorten(run.Message), ContainerID: id,
			StartedAt: stamp(run.StartedAt), FinishedAt: stamp(run.FinishedAt),
		}}
	}
	c.ContainerID, c.RestartCount, c.Ready, c.Started = id, reported.Restarts, reported.Ready, &reported.Started
	c.LastTerminationState = corev1.ContainerState{}
	if reported.Previous != nil {
		c.LastTerminationState = ended(*reported.Previous)
	}
	switch run := reported.Run; {
	case run.FinishedAt.IsZero():
		c.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: stamp(run.StartedAt)}}
	case reported.BackOff > 0:
		c.State = waiting("CrashLoopBackOff", "The container restarts after "+reported.BackOff.String()+".")
		c.LastTerminationState = ended(run)
	default:
		c.State = ended(run)
	}
}

// setFinished leaves no container running or waiting, since kubectl and Jobs look at those too.
func setFinished(pod *corev1.Pod, phase corev1.PodPhase, reason, message string) {
	pod.Status.Phase, pod.Status.Reason, pod.Status.Message = phase, reason, shorten(message)
	eachContainer(pod, func(c *corev1.ContainerStatus, init bool) {
		c.Ready, c.Started = c.Ready && init, new(false)
		if c.State.Terminated != nil {
			return
		}
		if c.ContainerID == "" && reason == "" && pod.DeletionTimestamp == nil {
			return // An init container failed, and this one shows that it never ran.
		}
		lost := &corev1.ContainerStateTerminated{
			ExitCode: unknownExitCode, Reason: cmp.Or(reason, "ContainerStatusUnknown"), Message: shorten(message),
			FinishedAt: stamp(time.Now()),
		}
		if c.State.Running != nil {
			lost.StartedAt = c.State.Running.StartedAt
		}
		c.State = corev1.ContainerState{Terminated: lost}
	})
	notReady := "PodFailed"
	if phase == corev1.PodSucceeded {
		notReady = "PodCompleted"
	}
	setCondition(pod, corev1.ContainersReady, false, notReady, "")
}

// completeStatus fills in what follows from the rest.
func completeStatus(pod *corev1.Pod) {
	if pod.Status.StartTime == nil {
		pod.Status.StartTime = new(stamp(time.Now()))
	}
	initialized := true
	eachContainer(pod, func(c *corev1.ContainerStatus, init bool) { initialized = initialized && (c.Ready || !init) })
	setCondition(pod, corev1.PodScheduled, true, "", "")
	setCondition(pod, corev1.PodInitialized, initialized, "ContainersNotInitialized", "")
	if condition(pod, corev1.ContainersReady) == nil {
		setCondition(pod, corev1.ContainersReady, false, "ContainersNotReady", "")
	}
	containers := *condition(pod, corev1.ContainersReady)
	ready, reason := containers.Status == corev1.ConditionTrue, containers.Reason
	for _, gate := range pod.Spec.ReadinessGates {
		if ready && !holds(pod, gate.ConditionType) {
			ready, reason = false, "ReadinessGatesNotReady"
		}
	}
	setCondition(pod, corev1.PodReady, ready, reason, containers.Message)

	pod.Status.EphemeralContainerStatuses = nil
	for _, c := range pod.Spec.EphemeralContainers {
		pod.Status.EphemeralContainerStatuses = append(pod.Status.EphemeralContainerStatuses, corev1.ContainerStatus{
			Name: c.Name, Image: c.Image, State: waiting("Unsupported", "This node runs no ephemeral containers."),
		})
	}
}

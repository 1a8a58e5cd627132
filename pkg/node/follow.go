package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/agentclient"
	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/pkg/node/podspec"
)

const (
	// launchPatience is how long the EC2 controller may retry a launch that AWS refuses.
	launchPatience = 30 * time.Second
	// silencePatience keeps one lost call from taking a pod out of service.
	silencePatience = 5 * time.Second
	// pollGap bounds what a talkative agent can cost.
	pollGap = 100 * time.Millisecond
)

var errWoken = errors.New("the pod or its Instance changed")

// follow mirrors the instance and the agent in the pod's status, and gives the agent its pod.
func (w *worker) follow(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	object, err := w.instanceOf(ctx, pod)
	if err != nil {
		return 0, err
	} else if object == nil {
		return w.fail(ctx, pod, "InstanceDeleted", "The pod's Instance object was deleted.")
	}
	machine := instance.Read(object)
	if reason, message := machine.Failure(); reason != "" {
		return w.fail(ctx, pod, reason, message)
	}
	if pod.Status.PodIP == "" && (machine.State != "running" || machine.Address == "") {
		return w.awaitInstance(ctx, pod, machine)
	}
	agent, err := w.connect(pod, cmp.Or(pod.Status.PodIP, machine.Address))
	if err != nil {
		return 0, err
	}
	status, err := w.poll(ctx, agent)
	switch {
	case errors.Is(err, errWoken) && time.Since(w.lastHeard) < protocol.StatusHold+agentclient.Timeout:
		return 0, nil
	case err != nil:
		return w.agentSilent(ctx, pod, err)
	}
	if condition(pod, conditionAgentKey) == nil {
		// The key is recorded before any secret is sent. From here on, user data is of no use to an impostor.
		setCondition(pod, conditionAgentKey, true, "", agent.Fingerprint())
		setAddress(pod, machine.Address)
		setWaiting(pod, "ContainerCreating", "")
		if err := w.save(ctx, pod); err != nil {
			return 0, err
		}
	}
	if status.Phase == "" {
		return w.startPod(ctx, pod, agent)
	}
	return pollGap, w.mirror(ctx, pod, agent, status, status.Reason, status.Message)
}

func (w *worker) awaitInstance(ctx context.Context, pod *corev1.Pod, machine instance.Report) (time.Duration, error) {
	if machine.LaunchRefused() && w.refusedAt.IsZero() {
		w.refusedAt = time.Now()
	}
	message := cmp.Or(machine.Message, "The EC2 controller has not reported on Instance "+instance.Name(pod.UID)+".")
	if machine.LaunchRefused() && time.Since(w.refusedAt) > launchPatience || w.startOverdue(pod) {
		return w.fail(ctx, pod, "LaunchFailed", "The instance did not launch: "+message)
	}
	// The steps of an ordinary launch are not worth a write each.
	if machine.Reason != "" && machine.Reason != "Creating" && machine.Reason != "Busy" ||
		machine.Reason == "" && time.Since(w.bornAt) > launchPatience {
		setWaiting(pod, "Launching", message)
	}
	return retryPeriod, w.save(ctx, pod)
}

// startOverdue gives a restarted provider the time to hear from an agent that came up meanwhile.
func (w *worker) startOverdue(pod *corev1.Pod) bool {
	return time.Since(condition(pod, conditionLaunched).LastTransitionTime.Time) > w.StartTimeout &&
		time.Since(w.bornAt) > min(w.StartTimeout, launchPatience)
}

func (w *worker) connect(pod *corev1.Pod, address string) (*agentclient.Client, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.agent != nil {
		return w.agent, nil
	}
	var fingerprint string
	if recorded := condition(pod, conditionAgentKey); recorded != nil {
		fingerprint = recorded.Message
	}
	keys := protocol.DeriveKeys(w.rootKey, string(pod.UID))
	agent, err := agentclient.New(net.JoinHostPort(address, strconv.Itoa(w.AgentPort)), keys, fingerprint)
	if err == nil {
		w.agent, w.connectedAt = agent, time.Now()
	}
	return agent, err
}

func (w *worker) disconnect() {
	if _, agent := w.current(); agent != nil {
		agent.Close()
	}
}

// poll waits for the agent's news, or until the worker is woken.
func (w *worker) poll(ctx context.Context, agent *agentclient.Client) (protocol.Status, error) {
	ctx, cancel := context.WithCancel(ctx)
	woken := make(chan bool)
	go func() {
		select {
		case <-w.wake:
			cancel()
			woken <- true
		case <-ctx.Done():
			woken <- false
		}
	}()
	status, err := agent.Status(ctx, w.version)
	cancel()
	if <-woken && err != nil {
		return status, errWoken
	}
	if w.version = status.Version; err == nil {
		w.lastHeard, w.recheckGap = time.Now(), 0
		delete(w.told, reasonUnreachable)
	} else {
		w.metrics.agentErrors.Inc()
	}
	return status, err
}

func (w *worker) agentSilent(ctx context.Context, pod *corev1.Pod, cause error) (time.Duration, error) {
	if errors.Is(cause, errWoken) {
		cause = errors.New("the agent does not answer")
	}
	met := condition(pod, conditionAgentKey) != nil
	// The first tries are close together, for an agent that is just starting.
	wait := min(max(time.Since(w.connectedAt)/10, pollGap), 2*time.Second)
	switch {
	case !met && w.startOverdue(pod):
		return w.fail(ctx, pod, "StartTimeout", fmt.Sprintf("No agent answered within %s: %v", w.StartTimeout, cause))
	case time.Since(w.lastHeard) < silencePatience || !met && time.Since(w.connectedAt) < silencePatience:
		return wait, nil
	case !met:
		// Errors name a port that changes with each try, and would cost a write each.
		if w.told[reasonNoAgent] == "" {
			setWaiting(pod, reasonNoAgent, "The instance runs, and "+cause.Error())
		}
	default:
		setUnreachable(pod)
	}
	if err := w.save(ctx, pod); err != nil {
		return 0, err
	}
	if !met {
		w.told[reasonNoAgent] = cause.Error()
	} else if w.told[reasonUnreachable] == "" {
		w.tell(ctx, pod, corev1.EventTypeWarning, reasonUnreachable, cause.Error())
	}
	return wait, w.recheckInstance(ctx, pod)
}

// recheckInstance has the EC2 controller look at AWS now. It may not be due to for hours, and a silent agent is the
// only sign of a terminated instance.
func (w *worker) recheckInstance(ctx context.Context, pod *corev1.Pod) error {
	if time.Since(w.recheckedAt) < w.recheckGap {
		return nil
	}
	w.recheckedAt, w.recheckGap = time.Now(), min(max(2*w.recheckGap, 10*time.Second), 2*time.Minute)
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"services.k8s.aws/reconcile-now":%q}}}`,
		w.recheckedAt.UTC().Format(time.RFC3339))
	_, err := w.dynamic.Resource(instance.Resource).Namespace(pod.Namespace).
		Patch(ctx, instance.Name(pod.UID), types.MergePatchType, patch, metav1.PatchOptions{})
	return ignoreNotFound(err)
}

func (w *worker) startPod(ctx context.Context, pod *corev1.Pod, agent *agentclient.Client) (time.Duration, error) {
	w.version = 0
	if pod.Status.Phase == corev1.PodRunning {
		return w.fail(ctx, pod, "AgentRestarted", "The agent no longer has the pod.")
	}
	spec, err := podspec.Resolve(ctx, w.kube.CoreV1(), pod, pod.Status.PodIP)
	if err != nil {
		return w.unresolved(ctx, pod, err)
	}
	if err := agent.Start(ctx, spec); err != nil {
		w.metrics.agentErrors.Inc()
		return w.hold(ctx, pod, reasonUnreachable, err)
	}
	return pollGap, nil
}

// mirror saves what the agent reports. A pod that has ended gets the reason and the message, and its logs are kept.
func (w *worker) mirror(
	ctx context.Context, pod *corev1.Pod, agent *agentclient.Client, status protocol.Status, reason, message string,
) error {
	setContainers(pod, status)
	for _, c := range containersOf(pod) {
		// One Event a run: a probe's errors may all differ.
		key, state := "Unhealthy "+c.Name, status.Containers[c.Name]
		if run := fmt.Sprint(state.Restarts); state.Unhealthy != "" && w.told[key] != run {
			w.told[key] = run
			w.tell(ctx, pod, corev1.EventTypeWarning, "Unhealthy", fmt.Sprintf("Container %q: %s", c.Name, state.Unhealthy))
		}
	}
	if !status.Finished() {
		return w.save(ctx, pod)
	}
	if err := w.keepLogs(ctx, pod, agent); err != nil {
		return err
	}
	if reason != "" {
		if reason != reasonDeadline && reason != "AgentRestarted" {
			reason = "Unsupported" // A metric's label is not the agent's to choose.
		}
		_, err := w.fail(ctx, pod, reason, message)
		return err
	}
	setFinished(pod, corev1.PodPhase(status.Phase), "", message)
	return w.save(ctx, pod)
}

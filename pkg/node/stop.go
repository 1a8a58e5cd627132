package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/pkg/node/podspec"
)

// stopSlack is for the agent to report the processes that it killed at the end of the grace period.
const stopSlack = 3 * time.Second

// stop asks the agent to stop the pod, and goes on without it after the grace period. A reason fails the pod.
func (w *worker) stop(ctx context.Context, pod *corev1.Pod, reason, message string) (time.Duration, error) {
	if w.stopBeganAt.IsZero() {
		w.stopBeganAt = time.Now()
	}
	object, err := w.instanceOf(ctx, pod)
	if err != nil {
		return 0, err
	}
	if condition(pod, conditionAgentKey) != nil && object != nil && !instance.Read(object).Ended() {
		graceEnd := w.stopBeganAt.Add(podspec.GracePeriod(pod))
		if time.Now().Before(graceEnd.Add(stopSlack)) {
			return w.askToStop(ctx, pod, graceEnd, reason, message)
		}
		w.tell(ctx, pod, corev1.EventTypeWarning, "StopUnconfirmed",
			"The agent did not confirm the stop within the grace period. The instance is terminated anyway.")
		w.metrics.unconfirmedStops.Inc()
	}
	if reason != "" {
		return w.fail(ctx, pod, reason, message)
	}
	setFinished(pod, corev1.PodFailed, "", "")
	return 0, w.save(ctx, pod)
}

func (w *worker) askToStop(
	ctx context.Context, pod *corev1.Pod, graceEnd time.Time, reason, message string,
) (time.Duration, error) {
	agent, err := w.connect(pod, pod.Status.PodIP)
	if err != nil {
		return 0, err
	}
	call, cancel := context.WithDeadline(ctx, graceEnd.Add(stopSlack))
	defer cancel()
	if agent.Stop(call, max(time.Until(graceEnd), 0)) != nil {
		w.metrics.agentErrors.Inc()
		setUnreachable(pod)
		return time.Second, w.save(ctx, pod)
	}
	status, err := w.poll(call, agent)
	if err != nil {
		return pollGap, nil
	}
	return pollGap, w.mirror(ctx, pod, agent, status, reason, message)
}

// release terminates a finished pod's instance. A deleted pod goes only after that, so none is outlived by its machine.
func (w *worker) release(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	if w.logReaders.Load() > 0 && time.Since(w.endSeenAt) < archivePatience {
		return pollGap, nil // kubectl logs --follow may not have the last lines yet.
	}
	w.disconnect()
	w.unreserve(pod)
	object, err := w.instanceOf(ctx, pod)
	if err != nil {
		return 0, err
	}
	if object != nil {
		err := w.deleteInstance(ctx, object)
		if apierrors.IsForbidden(err) && pod.DeletionTimestamp != nil {
			// The namespace is no longer the provider's. The garbage collector takes the Instance once the pod has gone.
			return untilWoken, w.deletePod(ctx, pod)
		}
		if err != nil {
			w.tell(ctx, pod, corev1.EventTypeWarning, "TerminationBlocked", err.Error())
			return 0, err
		}
		machine := instance.Read(object)
		if machine.Reason == "DeletionBlocked" {
			w.tell(ctx, pod, corev1.EventTypeWarning, "TerminationBlocked", machine.Message)
		}
		if !machine.Ended() {
			return untilWoken, nil
		}
	}
	if pod.DeletionTimestamp == nil {
		return untilWoken, nil
	}
	return untilWoken, w.deletePod(ctx, pod)
}

func (p *Provider) deletePod(ctx context.Context, pod *corev1.Pod) error {
	return ignoreNotFound(p.kube.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{
		GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID)),
	}))
}

func (p *Provider) deleteInstance(ctx context.Context, object *unstructured.Unstructured) error {
	if object.GetDeletionTimestamp() != nil {
		return nil
	}
	return ignoreNotFound(p.dynamic.Resource(instance.Resource).Namespace(object.GetNamespace()).
		Delete(ctx, object.GetName(), metav1.DeleteOptions{}))
}

// keepSweeping removes what pods that have gone left behind: their logs, and Instances that the garbage collector
// will not take, as after a delete with --cascade=orphan.
func (p *Provider) keepSweeping(ctx context.Context) {
	for live := true; live; live = sleep(ctx, time.Second, nil) && sleep(ctx, time.Minute, p.sweepDue) {
		pass, cancel := context.WithTimeout(ctx, callTimeout)
		if err := errors.Join(p.sweepInstances(pass), p.sweepLogs(pass)); err != nil && ctx.Err() == nil {
			slog.Error("a sweep failed, and will be repeated", "error", err)
			p.metrics.errors.Inc()
			p.sweepDue.send()
		}
		cancel()
	}
}

func (p *Provider) sweepInstances(ctx context.Context) (failures error) {
	for _, item := range p.instances.GetStore().List() {
		object := item.(*unstructured.Unstructured)
		uid, ours := instance.PodUID(object.GetName())
		name := object.GetAnnotations()[instance.PodAnnotation]
		if !ours || name == "" || p.worker(uid) != nil || object.GetDeletionTimestamp() != nil {
			continue
		}
		// Only the API server's word that the pod has gone ends a machine.
		pod, err := p.kube.CoreV1().Pods(object.GetNamespace()).Get(ctx, name, metav1.GetOptions{})
		if ignoreNotFound(err) == nil && (err != nil || pod.UID != uid) {
			err = p.deleteInstance(ctx, object)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", object.GetName(), err))
		}
	}
	return failures
}

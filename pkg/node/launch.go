package node

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/pkg/node/podspec"
)

const (
	retryPeriod = 3 * time.Second
	// refusalDelay slows a ReplicaSet, which replaces a failed pod at once and without end.
	refusalDelay = 10 * time.Second
)

// launch makes the pod's Instance, if the pod may have one and could run on it.
func (w *worker) launch(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	existing, err := w.instanceOf(ctx, pod)
	if err != nil {
		return 0, err
	} else if existing != nil {
		return w.noteLaunch(ctx, pod) // The provider stopped before it had recorded the launch.
	}
	config, err := w.profiles.current(ctx)
	if err != nil {
		return w.hold(ctx, pod, "NoProfiles", err)
	}
	granted, err := config.Grant(pod.Namespace, pod.Annotations)
	if err != nil {
		return w.refuse(ctx, pod, "ProfileRefused", err)
	}
	if err := podspec.Check(pod, granted); err != nil {
		return w.refuse(ctx, pod, "Unsupported", err)
	}
	// No machine is paid for while a Secret is missing.
	if _, err := podspec.Resolve(ctx, w.kube.CoreV1(), pod, ""); err != nil {
		return w.unresolved(ctx, pod, err)
	}
	bootstrap := protocol.DeriveKeys(w.rootKey, string(pod.UID)).Bootstrap(string(pod.UID), w.AgentPort, granted.User)
	object, err := instance.For(pod, granted, bootstrap)
	if err != nil {
		return 0, err
	}
	// A cache that lags must not launch for a pod that has gone, or has had its instance.
	live, err := w.kube.CoreV1().Pods(pod.Namespace).Get(ctx, pod.Name, metav1.GetOptions{})
	if err != nil || live.ResourceVersion != pod.ResourceVersion {
		return retryPeriod, ignoreNotFound(err)
	}
	_, err = w.dynamic.Resource(instance.Resource).Namespace(pod.Namespace).Create(ctx, object, metav1.CreateOptions{})
	if apierrors.IsInvalid(err) {
		return w.refuse(ctx, pod, "LaunchFailed", err)
	} else if err != nil && !apierrors.IsAlreadyExists(err) {
		return w.hold(ctx, pod, "InstanceNotCreated", err) // As by a quota.
	}
	return w.noteLaunch(ctx, pod)
}

func (w *worker) noteLaunch(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	name := instance.Name(pod.UID)
	setCondition(pod, conditionLaunched, true, "", name)
	setWaiting(pod, "Launching", "Waiting for Instance "+name+".")
	if err := w.save(ctx, pod); err != nil {
		return 0, err
	}
	w.tell(ctx, pod, corev1.EventTypeNormal, "Launching", "Created Instance "+name+".")
	if podspec.HasLimits(pod) {
		w.tell(ctx, pod, corev1.EventTypeWarning, "LimitsNotEnforced", "The pod's only limit is the size of its instance.")
	}
	return 0, nil
}

func (w *worker) unresolved(ctx context.Context, pod *corev1.Pod, err error) (time.Duration, error) {
	if errors.As(err, new(podspec.InvalidError)) {
		return w.refuse(ctx, pod, "Unsupported", err)
	}
	return w.hold(ctx, pod, "CreateContainerConfigError", err)
}

// hold keeps the pod Pending for a cause that may pass.
func (w *worker) hold(ctx context.Context, pod *corev1.Pod, reason string, cause error) (time.Duration, error) {
	setWaiting(pod, reason, cause.Error())
	w.tell(ctx, pod, corev1.EventTypeWarning, reason, cause.Error())
	return retryPeriod, w.save(ctx, pod)
}

func (w *worker) refuse(ctx context.Context, pod *corev1.Pod, reason string, cause error) (time.Duration, error) {
	if pod.Spec.RestartPolicy == corev1.RestartPolicyAlways && metav1.GetControllerOf(pod) != nil &&
		time.Since(w.bornAt) < refusalDelay {
		return w.hold(ctx, pod, reason, cause)
	}
	return w.fail(ctx, pod, reason, cause.Error())
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

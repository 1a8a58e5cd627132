package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/pkg/node/podspec"
)

const (
	retryPeriod = 3 * time.Second
	// longestHold makes pods that have waited for long look less often.
	longestHold = 15 * time.Second
)

var errBackOff = errors.New("earlier pods of this pod's owner have failed, so it waits for up to 5 minutes")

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
	if w.backOffs.delays(pod, true) {
		return w.hold(ctx, pod, "LaunchBackOff", errBackOff)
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
	return w.create(ctx, pod, object)
}

func (w *worker) create(
	ctx context.Context, pod *corev1.Pod, object *unstructured.Unstructured,
) (time.Duration, error) {
	// A cache that lags must not launch for a pod that has gone, or has had its instance.
	live, err := w.kube.CoreV1().Pods(pod.Namespace).Get(ctx, pod.Name, metav1.GetOptions{})
	if err != nil || live.ResourceVersion != pod.ResourceVersion {
		return retryPeriod, ignoreNotFound(err)
	}
	if !w.reserve(pod) {
		return w.hold(ctx, pod, "TooManyInstances", fmt.Errorf("the node has the %d that maxPods allows", w.MaxPods))
	}
	_, err = w.dynamic.Resource(instance.Resource).Namespace(pod.Namespace).Create(ctx, object, metav1.CreateOptions{})
	if err == nil || apierrors.IsAlreadyExists(err) {
		return w.noteLaunch(ctx, pod)
	}
	w.unreserve(pod)
	if apierrors.IsInvalid(err) {
		return w.refuse(ctx, pod, "LaunchFailed", err)
	}
	return w.hold(ctx, pod, "InstanceNotCreated", err) // As by a quota, or in a namespace that the chart does not name.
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
	return min(max(time.Since(w.bornAt)/10, retryPeriod), longestHold), w.save(ctx, pod)
}

func (w *worker) refuse(ctx context.Context, pod *corev1.Pod, reason string, cause error) (time.Duration, error) {
	if w.backOffs.delays(pod, false) {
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

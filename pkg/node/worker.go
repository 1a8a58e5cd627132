package node

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/ackord/ackord/pkg/node/agentclient"
	"github.com/ackord/ackord/pkg/node/instance"
)

const (
	// callTimeout bounds one pass over a pod.
	callTimeout = time.Minute
	// untilWoken is the wait of a worker that expects nothing but a change to its pod or Instance.
	untilWoken = 10 * time.Minute
)

// worker takes one pod through its life. All that must outlast a restart is in the pod's status.
type worker struct {
	*Provider
	cancel context.CancelFunc
	wake   signal
	// logReaders counts the kubectl logs that are being served.
	logReaders atomic.Int32

	// mu guards what the informer and the node's endpoint share with the worker.
	mu     sync.Mutex
	latest *corev1.Pod
	agent  *agentclient.Client

	// The rest only paces the worker.
	version                        int
	bornAt, connectedAt, lastHeard time.Time
	refusedAt, recheckedAt         time.Time
	stopBeganAt, endSeenAt         time.Time
	recheckGap                     time.Duration
	told                           map[string]string
}

func startWorker(ctx context.Context, p *Provider, pod *corev1.Pod) *worker {
	w := &worker{Provider: p, wake: newSignal(), latest: pod, told: map[string]string{}}
	w.bornAt, w.lastHeard = time.Now(), time.Now()
	ctx, w.cancel = context.WithCancel(ctx)
	go w.run(ctx)
	return w
}

// offer ignores a cached copy that is older than the worker's own last write.
func (w *worker) offer(pod *corev1.Pod) {
	w.mu.Lock()
	defer w.mu.Unlock()
	order, err := resourceversion.CompareResourceVersion(pod.ResourceVersion, w.latest.ResourceVersion)
	if err != nil || order > 0 {
		w.latest = pod
	}
}

func (w *worker) current() (*corev1.Pod, *agentclient.Client) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.latest, w.agent
}

func (w *worker) run(ctx context.Context) {
	defer w.disconnect()
	for backOff := time.Second; ; {
		pod, _ := w.current()
		pass, cancel := context.WithTimeout(ctx, callTimeout)
		wait, err := w.sync(pass, pod.DeepCopy())
		cancel()
		switch {
		case err == nil || ctx.Err() != nil:
			backOff = time.Second
		case apierrors.IsConflict(err):
			wait = time.Second // The newer pod wakes the worker sooner.
		default:
			slog.Error("a pass failed, and will be repeated", "namespace", pod.Namespace, "pod", pod.Name, "error", err)
			w.metrics.errors.Inc()
			wait, backOff = backOff, min(2*backOff, 30*time.Second)
		}
		if err != nil {
			w.version = 0
		}
		if deadline, has := activeDeadline(pod); has && time.Until(deadline) > 0 {
			wait = min(wait, time.Until(deadline))
		}
		if !sleep(ctx, wait, w.wake) {
			return
		}
	}
}

// sync takes one step, and returns how long to wait for the next if nothing changes. It may change pod.
func (w *worker) sync(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	deadline, hasDeadline := activeDeadline(pod)
	switch {
	case finished(pod):
		return w.release(ctx, pod)
	case pod.DeletionTimestamp != nil:
		return w.stop(ctx, pod, "", "")
	case hasDeadline && time.Now().After(deadline):
		return w.stop(ctx, pod, reasonDeadline, "The pod was active for longer than activeDeadlineSeconds.")
	case condition(pod, conditionLaunched) == nil:
		return w.launch(ctx, pod)
	}
	return w.follow(ctx, pod)
}

func activeDeadline(pod *corev1.Pod) (time.Time, bool) {
	if pod.Spec.ActiveDeadlineSeconds == nil || pod.Status.StartTime == nil {
		return time.Time{}, false
	}
	return pod.Status.StartTime.Add(time.Duration(*pod.Spec.ActiveDeadlineSeconds) * time.Second), true
}

// instanceOf returns nil only if the API server says that there is none, since the cache may lag.
func (w *worker) instanceOf(ctx context.Context, pod *corev1.Pod) (*unstructured.Unstructured, error) {
	name := instance.Name(pod.UID)
	if cached, found, _ := w.instances.GetStore().GetByKey(pod.Namespace + "/" + name); found {
		return cached.(*unstructured.Unstructured), nil
	}
	object, err := w.dynamic.Resource(instance.Resource).Namespace(pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

// save writes the pod's status if it has changed. The write fails unless it is to the version that was read.
func (w *worker) save(ctx context.Context, pod *corev1.Pod) error {
	completeStatus(pod)
	before, _ := w.current()
	if equality.Semantic.DeepEqual(before.Status, pod.Status) {
		return nil
	}
	saved, err := w.kube.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.offer(saved)
	saved.DeepCopyInto(pod)
	if before.Status.Phase == corev1.PodPending && pod.Status.Phase == corev1.PodRunning {
		w.metrics.start.Observe(time.Since(pod.CreationTimestamp.Time).Seconds())
	}
	return nil
}

// fail ends the pod. The next pass releases its instance.
func (w *worker) fail(ctx context.Context, pod *corev1.Pod, reason, message string) (time.Duration, error) {
	w.backOffs.noteFailure(pod, w.bornAt) // Before the write, which brings the replacement.
	setFinished(pod, corev1.PodFailed, reason, message)
	if err := w.save(ctx, pod); err != nil {
		return 0, err
	}
	w.metrics.failures.WithLabelValues(reason).Inc()
	w.tell(ctx, pod, corev1.EventTypeWarning, reason, message)
	return 0, nil
}

// tell records an Event, unless it is the same as the last one with that reason.
func (w *worker) tell(ctx context.Context, pod *corev1.Pod, kind, reason, message string) {
	if w.told[reason] != message {
		w.told[reason] = message
		about := corev1.ObjectReference{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}
		w.event(ctx, about, kind, reason, message)
	}
}

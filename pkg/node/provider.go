// Package node runs the pods of a virtual node, each on an EC2 instance of its own. It makes Instance objects and
// talks to agents; cmd/ackord-node adds virtual-kubelet, which registers the node and speaks the kubelet's API.
//
// virtual-kubelet's pod controller is not used. It knows pods by name, not by UID, and lists every Secret.
package node

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/ackord/ackord/pkg/node/instance"
)

// Settings are the provider's flags.
type Settings struct {
	// Node is the node's name. Namespace holds ConfigMap, and the provider's Secrets.
	Node, Namespace, ConfigMap string
	AgentPort                  int
	// MaxPods bounds the node's Instances.
	MaxPods int
	// StartTimeout is how long an instance has, from its object's creation, until its agent answers.
	StartTimeout time.Duration
}

// Provider has a worker for each pod of the node, so that one slow agent holds up no other pod.
type Provider struct {
	Settings
	kube     kubernetes.Interface
	dynamic  dynamic.Interface
	metadata metadata.Interface
	metrics  *metrics
	profiles *profiles
	backOffs backOffs
	rootKey  []byte

	pods, instances cache.SharedIndexInformer
	sweepDue        signal
	archiving       *semaphore.Weighted

	mu      sync.Mutex
	workers map[types.UID]*worker
	// launching holds the cache keys of Instances that may exist before the cache shows them, by pod.
	launching map[types.UID]string
}

// New makes no call.
func New(config *rest.Config, s Settings) (*Provider, error) {
	p := &Provider{
		Settings: s, sweepDue: newSignal(), backOffs: backOffs{streaks: map[streakKey]streak{}},
		workers: map[types.UID]*worker{}, launching: map[types.UID]string{},
		archiving: semaphore.NewWeighted(archivesAtOnce),
	}
	var err error
	if p.kube, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	if p.dynamic, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	if p.metadata, err = metadata.NewForConfig(config); err != nil {
		return nil, err
	}
	p.metrics, p.profiles = newMetrics(p), &profiles{Provider: p}
	bound := fields.OneTermEqualSelector("spec.nodeName", s.Node)
	pods := cache.NewListWatchFromClient(p.kube.CoreV1().RESTClient(), "pods", metav1.NamespaceAll, bound)
	p.pods = cache.NewSharedIndexInformer(pods, &corev1.Pod{}, 0, nil)
	all := p.dynamic.Resource(instance.Resource)
	p.instances = cache.NewSharedIndexInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = p.ownLabel()
			return all.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = p.ownLabel()
			return all.Watch(ctx, options)
		},
	}, &unstructured.Unstructured{}, 0, nil)
	return p, nil
}

func (p *Provider) ownLabel() string { return instance.NodeLabel + "=" + p.Node }

// Start returns once the provider has taken up the node's pods, and goes on until ctx ends.
// It waits out an API server that is down, and a missing Instance CRD.
func (p *Provider) Start(ctx context.Context) error {
	for err := p.loadState(ctx); err != nil; err = p.loadState(ctx) {
		slog.Error("cannot read or make the provider's Secret", "name", p.stateName(), "error", err)
		if !sleep(ctx, 2*time.Second, nil) {
			return ctx.Err()
		}
	}
	go p.pods.RunWithContext(ctx)
	go p.instances.RunWithContext(ctx)
	if !cache.WaitForCacheSync(ctx.Done(), p.pods.HasSynced, p.instances.HasSynced) {
		return ctx.Err()
	}
	if _, err := p.instances.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: p.instanceChanged, DeleteFunc: p.instanceChanged, UpdateFunc: func(_, now any) { p.instanceChanged(now) },
	}); err != nil {
		return err
	}
	handler, err := p.pods.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(pod any) { p.podChanged(ctx, pod.(*corev1.Pod)) },
		UpdateFunc: func(before, now any) {
			// After a gap in the watch, a pod that was made again under its name arrives as an update.
			if before.(*corev1.Pod).UID != now.(*corev1.Pod).UID {
				p.podGone(before)
			}
			p.podChanged(ctx, now.(*corev1.Pod))
		},
		DeleteFunc: p.podGone,
	})
	if err != nil {
		return err
	}
	cache.WaitForCacheSync(ctx.Done(), handler.HasSynced)
	go p.keepSweeping(ctx)
	go p.profiles.keepReading(ctx)
	return ctx.Err()
}

func (p *Provider) podChanged(ctx context.Context, pod *corev1.Pod) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.workers[pod.UID] == nil {
		p.workers[pod.UID] = startWorker(ctx, p, pod)
	}
	p.workers[pod.UID].offer(pod)
	p.workers[pod.UID].wake.send()
}

func (p *Provider) podGone(object any) {
	pod, ok := lastState(object).(*corev1.Pod)
	p.mu.Lock()
	defer p.mu.Unlock()
	if ok && p.workers[pod.UID] != nil {
		p.workers[pod.UID].cancel()
		delete(p.workers, pod.UID)
		delete(p.launching, pod.UID)
	}
	p.sweepDue.send()
}

func (p *Provider) instanceChanged(object any) {
	if u, ok := lastState(object).(*unstructured.Unstructured); ok {
		uid, _ := instance.PodUID(u.GetName())
		if w := p.worker(uid); w != nil {
			w.wake.send()
		} else {
			p.sweepDue.send()
		}
	}
}

func lastState(object any) any {
	if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
		return tombstone.Obj
	}
	return object
}

func (p *Provider) worker(uid types.UID) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.workers[uid]
}

// Pods returns the node's pods, which the caller must not change.
func (p *Provider) Pods() []*corev1.Pod {
	pods := []*corev1.Pod{}
	for _, pod := range p.pods.GetStore().List() {
		pods = append(pods, pod.(*corev1.Pod))
	}
	return pods
}

// event never fails its caller: a terminating namespace, for one, takes no Events.
func (p *Provider) event(ctx context.Context, about corev1.ObjectReference, kind, reason, message string) {
	slog.Info(message, "reason", reason, "kind", about.Kind, "namespace", about.Namespace, "name", about.Name)
	now := metav1.Now()
	about.APIVersion = "v1"
	_, err := p.kube.CoreV1().Events(about.Namespace).Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Name: fmt.Sprintf("%s.%x", p.Node, now.UnixNano())},
		InvolvedObject: about, Type: kind, Reason: reason, Message: shorten(message),
		Source:         corev1.EventSource{Component: "ackord-node", Host: p.Node},
		FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}, metav1.CreateOptions{})
	if err != nil {
		slog.Debug("could not record an Event", "error", err)
	}
}

// signal wakes one goroutine, and never blocks the sender.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// sleep ends early at a signal, and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration, wake signal) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

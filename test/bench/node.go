package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/nodes"
	"github.com/ackord/ackord/test/harness/process"
)

const nodeProfiles = `
defaultProfile: bench
profiles:
  bench: {namespaces: [default], imageID: ami-12c6146b, instanceType: t3.micro, subnetIDs: ["${subnet}"]}`

// podTimes are those at which a watch showed the pod, and showed it Running.
type podTimes struct{ bound, running time.Time }

// node starts all the pods at once. The provider's time is what the EC2 controller and AWS do not take: from a pod's
// binding to its Instance object, and from that showing a running instance to the pod being Running.
func (b *bench) node(ctx context.Context) (err error) {
	log.Print("node")
	r, err := nodes.Start(ctx, fmt.Sprint("namespaces={default},maxPods=", b.objects))
	if err != nil {
		return fmt.Errorf("node: %w", err)
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("node: %w\nthe provider's log ends:\n%s", err, process.Tail(r.LogFile, 10))
		}
		err = errors.Join(err, r.Stop())
	}()
	ctx, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	r.Account.Add(awsproxy.Rule{Effect: awsproxy.Delay(b.latency)})
	r.Controller.UseDefaults()
	if err := errors.Join(r.SetProfiles(ctx, nodeProfiles), r.Controller.Start(ctx), r.StartProvider(ctx)); err != nil {
		return err
	}
	time.Sleep(youngCRD)
	idle, err := r.Provider().PeakMemory()
	if err != nil {
		return err
	}
	start := time.Now()
	times, err := runPods(ctx, r, b.objects)
	if err != nil {
		return err
	}
	took := time.Since(start)
	peak, err := r.Provider().PeakMemory()

	var added []time.Duration
	for uid, pod := range times {
		machine := r.Machines.Of(uid)
		added = append(added, machine.CreatedAt.Sub(pod.bound)+pod.running.Sub(machine.RunningAt))
	}
	slices.Sort(added)
	subject := fmt.Sprintf("%d pods", b.objects)
	b.show(subject, "provider's memory before the pods, MiB", float64(idle)/(1<<20))
	b.show(subject, "provider's peak memory, MiB", float64(peak)/(1<<20))
	b.show(subject, "provider's added time to Running, median, s", added[len(added)/2].Seconds())
	b.show(subject, "provider's added time to Running, longest, s", added[len(added)-1].Seconds())
	b.show(subject, "time until all are Running, s", took.Seconds())
	writes := r.Kube.Writes(kubeproxy.Match{Since: start, Contains: "/namespaces/default/"})
	b.show(subject, "provider's Kubernetes writes a pod", float64(len(writes))/float64(b.objects))
	return err
}

func runPods(ctx context.Context, r *nodes.Rig, count int) (map[types.UID]podTimes, error) {
	admin, err := r.User("bench", "system:masters")
	if err != nil {
		return nil, err
	}
	kube, err := kubernetes.NewForConfig(admin)
	if err != nil {
		return nil, err
	}
	ctx, finish := context.WithCancelCause(ctx)
	defer finish(nil)
	times, running := map[types.UID]podTimes{}, 0
	seen := func(item any) {
		pod := item.(*corev1.Pod)
		t := times[pod.UID]
		if t.bound.IsZero() {
			t.bound = time.Now()
		}
		if pod.Status.Phase == corev1.PodRunning && t.running.IsZero() {
			t.running, running = time.Now(), running+1
		}
		if times[pod.UID] = t; pod.Status.Phase == corev1.PodFailed {
			finish(fmt.Errorf("pod %s failed: %s", pod.Name, pod.Status.Message))
		} else if running == count {
			finish(nil)
		}
	}
	bound := fields.OneTermEqualSelector("spec.nodeName", nodes.Name)
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(kube.CoreV1().RESTClient(), "pods", "default", bound),
		ObjectType:    &corev1.Pod{},
		Handler:       cache.ResourceEventHandlerFuncs{AddFunc: seen, UpdateFunc: func(_, now any) { seen(now) }},
	})
	var watching sync.WaitGroup
	watching.Go(func() { informer.RunWithContext(ctx) })
	cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		if err := r.Client.Create(ctx, sleepingPod(nameOf(i))); err != nil {
			finish(err)
		}
	}
	if watching.Wait(); running < count {
		return nil, fmt.Errorf("%d of %d pods are Running: %w", running, count, context.Cause(ctx))
	}
	return times, nil
}

func sleepingPod(name string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
		Spec: corev1.PodSpec{
			Tolerations: []corev1.Toleration{{Key: "node.ackord.dev/ec2", Operator: corev1.TolerationOpExists}},
			Containers:  []corev1.Container{{Name: "main", Image: "none", Command: []string{"sleep", "7200"}}},
		},
	}
}

package main

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	vknode "github.com/virtual-kubelet/virtual-kubelet/node"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/node/profile"
)

// describeNode names no operating system, since that is each profile's. Most DaemonSets then leave the node alone.
func describeNode(o options, port int) *corev1.Node {
	// Each pod brings its own machine, so only their number is limited.
	capacity := corev1.ResourceList{
		corev1.ResourcePods: *resource.NewQuantity(int64(o.MaxPods), resource.DecimalSI),
		corev1.ResourceCPU:  resource.MustParse("1M"), corev1.ResourceMemory: resource.MustParse("4Pi"),
		corev1.ResourceEphemeralStorage: resource.MustParse("64Pi"),
	}
	const mark = profile.Prefix + "ec2"
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: o.Node, Labels: map[string]string{
			mark: "true", "type": "virtual-kubelet", corev1.LabelHostname: o.Node, corev1.LabelNodeExcludeBalancers: "true",
		}},
		Spec: corev1.NodeSpec{
			// A cloud controller deletes a NotReady node whose name is no machine's, and spares one whose id it cannot read.
			ProviderID: "ackord://virtual/node",
			Taints:     []corev1.Taint{{Key: mark, Effect: corev1.TaintEffectNoSchedule}},
		},
		Status: corev1.NodeStatus{
			Capacity: capacity, Allocatable: capacity,
			Addresses:       []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: o.nodeIP}},
			DaemonEndpoints: corev1.NodeDaemonEndpoints{KubeletEndpoint: corev1.DaemonEndpoint{Port: int32(port)}},
			NodeInfo:        corev1.NodeSystemInfo{ContainerRuntimeVersion: "ackord://" + version.String()},
			Conditions: []corev1.NodeCondition{
				healthy(corev1.NodeReady, corev1.ConditionTrue), healthy(corev1.NodeMemoryPressure, corev1.ConditionFalse),
				healthy(corev1.NodeDiskPressure, corev1.ConditionFalse), healthy(corev1.NodePIDPressure, corev1.ConditionFalse),
			},
		},
	}
}

// healthy has a reason and a message, to replace those that Kubernetes writes while the provider is down.
func healthy(kind corev1.NodeConditionType, status corev1.ConditionStatus) corev1.NodeCondition {
	return corev1.NodeCondition{
		Type: kind, Status: status, Reason: "ProviderReady", Message: "ackord-node runs.", LastTransitionTime: metav1.Now(),
	}
}

// register keeps the node and its lease until ctx ends. It outlasts any failure of the API server.
func register(ctx context.Context, client kubernetes.Interface, node *corev1.Node, ready *atomic.Bool) error {
	nodes, leases := client.CoreV1().Nodes(), client.CoordinationV1().Leases(corev1.NamespaceNodeLease)
	createAgain := func(ctx context.Context, err error) error {
		if apierrors.IsNotFound(err) {
			_, err = nodes.Create(ctx, node, metav1.CreateOptions{})
		}
		return err
	}
	for ctx.Err() == nil {
		// A deleted node must be back within 40 seconds, after which Kubernetes deletes its pods.
		controller, err := vknode.NewNodeController(vknode.NaiveNodeProvider{}, node.DeepCopy(), nodes,
			vknode.WithNodeEnableLeaseV1(leases, vknode.DefaultLeaseDuration),
			vknode.WithNodeStatusUpdateInterval(20*time.Second), vknode.WithNodeStatusUpdateErrorHandler(createAgain))
		if err != nil {
			return err
		}
		attempt, cancel := context.WithCancel(ctx)
		go func() {
			select {
			case <-controller.Ready():
				ready.Store(true)
			case <-attempt.Done():
			}
		}()
		if err := controller.Run(attempt); err != nil && ctx.Err() == nil {
			slog.Error("cannot register the node, and will try again", "error", err)
			time.Sleep(2 * time.Second)
		}
		cancel()
	}
	return nil
}

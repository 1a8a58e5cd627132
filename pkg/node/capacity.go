package node

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ackord/ackord/pkg/node/instance"
)

// reserve reports whether there is room for the pod's Instance, and keeps it for the pod.
// The scheduler's count is not enough, since a pod may name the node itself.
func (p *Provider) reserve(pod *corev1.Pod) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	own := pod.Namespace + "/" + instance.Name(pod.UID)
	taken := sets.New(p.instances.GetStore().ListKeys()...).Insert(own)
	for _, key := range p.launching {
		taken.Insert(key)
	}
	if taken.Len() > p.MaxPods || p.workers[pod.UID] == nil {
		return false
	}
	p.launching[pod.UID] = own
	return true
}

// unreserve leaves the count to the cache.
func (p *Provider) unreserve(pod *corev1.Pod) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.launching, pod.UID)
}

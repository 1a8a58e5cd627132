package node

import (
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	firstBackOff   = 10 * time.Second
	longestBackOff = 5 * time.Minute
	// backOffMemory outlasts the longest wait and the boot of a Mac.
	backOffMemory = 30 * time.Minute
)

// backOffs slows the owners that replace a failed pod at once and without end, as a ReplicaSet does.
// A Job slows itself, and gives up.
type backOffs struct {
	mu      sync.Mutex
	streaks map[streakKey]streak
}

// Refusals are counted apart from failed launches, so a pod whose profile is mended launches at once.
type streakKey struct {
	owner    types.UID
	launched bool
}

type streak struct {
	last time.Time
	wait time.Duration
}

func streakOf(pod *corev1.Pod, launched bool) (key streakKey, replaced bool) {
	owner := metav1.GetControllerOf(pod)
	if owner == nil || pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
		return key, false
	}
	return streakKey{owner.UID, launched}, true
}

// noteFailure lets the first replacement start at once, and doubles the wait for each that fails in turn.
// Pods that were seen before the last failure are of the same round, and add nothing.
func (b *backOffs) noteFailure(pod *corev1.Pod, seenAt time.Time) {
	key, replaced := streakOf(pod, condition(pod, conditionLaunched) != nil)
	if !replaced {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.streaks, func(_ streakKey, s streak) bool { return time.Since(s.last) > backOffMemory })
	if before, failed := b.streaks[key]; !failed {
		b.streaks[key] = streak{last: time.Now()}
	} else if seenAt.After(before.last) {
		b.streaks[key] = streak{time.Now(), min(max(2*before.wait, firstBackOff), longestBackOff)}
	}
}

// delays reports whether the pod must wait before it is launched, or before it is refused.
func (b *backOffs) delays(pod *corev1.Pod, launch bool) bool {
	key, _ := streakOf(pod, launch)
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Since(b.streaks[key].last) < b.streaks[key].wait
}

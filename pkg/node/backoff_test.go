package node

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestEachRoundOfFailedPodsDoublesTheWaitOfTheirReplacements(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, pod := backOffs{streaks: map[streakKey]streak{}}, &corev1.Pod{}
		pod.OwnerReferences = []metav1.OwnerReference{{UID: "set", Controller: new(true)}}
		pod.Spec.RestartPolicy = corev1.RestartPolicyAlways
		setCondition(pod, conditionLaunched, true, "", "")
		failThreeReplicas := func() (wait time.Duration) {
			time.Sleep(time.Second)
			for seenAt, i := time.Now(), 0; i < 3; i++ {
				b.noteFailure(pod, seenAt)
			}
			if b.delays(pod, false) {
				t.Error("a failed launch delays a refusal")
			}
			for ; b.delays(pod, true); wait += time.Second {
				time.Sleep(time.Second)
			}
			return wait
		}
		var waits []time.Duration
		for range 8 {
			waits = append(waits, failThreeReplicas())
		}
		time.Sleep(backOffMemory)
		const want = "[0s 10s 20s 40s 1m20s 2m40s 5m0s 5m0s 0s]"
		if got := fmt.Sprint(append(waits, failThreeReplicas())); got != want {
			t.Errorf("the waits are %s, want %s", got, want)
		}
	})
}

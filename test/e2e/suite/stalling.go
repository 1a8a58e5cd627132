package suite

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// WaitReadyWithoutStalling is WaitReady, but fails for a fault on the way that would fail a GitOps sync.
func (s *Simulation) WaitReadyWithoutStalling(o Object) {
	s.T.Helper()
	s.WaitFor(o, func() error {
		if o.Condition("Stalled").Status == metav1.ConditionTrue {
			s.T.Fatalf("%s has stalled: %s", o, o.Condition(Ready).Message)
		}
		return wantCondition(o, Ready, metav1.ConditionTrue, "")
	})
}

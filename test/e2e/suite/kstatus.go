package suite

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

// checkKstatus requires that Flux, and whatever else uses kstatus, reads a controller's conditions as they are meant.
func checkKstatus(o Object) error {
	if len(o.Conditions()) == 0 {
		return nil
	}
	ready, want := o.Condition(Ready), kstatus.InProgressStatus
	switch {
	case o.GetDeletionTimestamp() != nil:
		want = kstatus.TerminatingStatus
	case ready.ObservedGeneration != o.GetGeneration():
	case ready.Status == metav1.ConditionTrue:
		want = kstatus.CurrentStatus
	case o.Condition(Terminal).Status == metav1.ConditionTrue:
		want = kstatus.FailedStatus
	}
	return o.KstatusIs(want)
}

// KstatusIs returns an error unless kstatus gives the object that status.
func (o Object) KstatusIs(want kstatus.Status) error {
	got, err := kstatus.Compute(o.Unstructured)
	if err == nil && got.Status != want {
		err = fmt.Errorf("kstatus says %s (%s) of %s, want %s", got.Status, got.Message, o, want)
	}
	return err
}

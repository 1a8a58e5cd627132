package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// life is one example on its way from create to delete.
type life struct {
	actor
	probe    Probe
	manifest string
	objects  []Object
	subject  Object
	// value is what the probe should read.
	value string
}

type stage struct {
	name string
	run  func(*life)
}

var (
	wholeLife = []stage{
		{"create", (*life).create},
		{"idle", (*life).idle},
		{"edit", (*life).editValidly},
		{"outside drift", (*life).drift},
		{"outside deletion", (*life).deleteOutside},
		{"restart", (*life).restart},
		{"delete", (*life).remove},
	}
	shortLife = []stage{{"create", (*life).create}, {"edit", (*life).edit}, {"delete", (*life).remove}}
	// filledLife has a spec that holds all that AWS reports, as one does that ACK or an adoption has filled.
	filledLife = []stage{
		{"create", (*life).create},
		{"idle", (*life).idle},
		{"fill", (*life).fill},
		{"edit", (*life).edit},
		{"outside deletion", (*life).deleteOutside},
		{"delete", (*life).remove},
	}
)

func runLife(a actor, manifest string, probe Probe, stages []stage) {
	l := &life{actor: a, probe: probe, manifest: manifest}
	for _, stage := range stages {
		a.T.Log("stage:", stage.name)
		stage.run(l)
	}
}

func (l *life) read() (string, error) {
	return l.probe.Read(l.T.Context(), l.AWS.Config, l.subject)
}

func (l *life) hasValue() error {
	got, err := l.read()
	if err == nil && got != l.value {
		return fmt.Errorf("AWS has %q, want %q", got, l.value)
	}
	return err
}

func (l *life) isAbsent() error {
	got, err := l.read()
	switch {
	case errors.Is(err, ErrAbsent):
		return nil
	case err == nil:
		return fmt.Errorf("AWS still has the resource, with %q", got)
	default:
		return err
	}
}

func (l *life) create() {
	l.objects = l.ApplyAll(l.manifest)
	l.subject, l.value = l.objects[len(l.objects)-1], l.probe.Created
	spec := l.subject.Field("spec")

	l.WaitReady(l.objects...)
	l.Must(l.hasValue()) // Ready means that AWS has it now, not soon.

	if got := l.subject.Field("spec"); got != spec {
		l.T.Errorf("spec changed from %s to %s", spec, got)
	}
	if got := l.subject.Field("status.ackResourceMetadata.ownerAccountID"); got != l.AWS.ID {
		l.T.Errorf("ownerAccountID is %q, want %s", got, l.AWS.ID)
	}
	finalizer := "finalizers." + l.subject.GroupVersionKind().Group + "/" + l.subject.GetKind()
	if got := l.subject.GetFinalizers(); !slices.Contains(got, finalizer) {
		l.T.Errorf("the finalizers are %q, want %s", got, finalizer)
	}
}

func (l *life) idle() {
	l.Eventually(func() error {
		if l.probe.CaughtUp == nil {
			return nil
		}
		for _, o := range l.objects {
			l.Must(l.Refresh(o))
		}
		if !l.probe.CaughtUp(l.objects) {
			return errors.New("the earlier objects have not caught up with the subject")
		}
		return nil
	})
	l.WantIdle()
}

func (l *life) fill() {
	since := time.Now()
	l.Must(l.Refresh(l.subject))
	l.Patch(l.subject, `{"spec": `+cmp.Or(l.subject.Field("status.observed"), "{}")+"}")
	wantValid(l.T, l.subject) // It stands for an object that came like this, so it is no edit of immutable fields.
	l.T.Log("the filled spec:", l.subject.Field("spec"))
	l.WaitReady(l.subject)
	l.WantIdle()
	wantCalls(l.T, l.AWS, awsproxy.Match{Writes: true, Since: since}, 0)
}

func (l *life) edit() {
	if l.probe.NothingUpdatable != "" {
		l.T.Log("nothing to edit:", l.probe.NothingUpdatable)
		return
	}
	l.Patch(l.subject, l.probe.Edit)
	l.value = l.probe.Edited
	l.WaitReady(l.subject)
	l.Must(l.hasValue())
}

// editValidly is edit, and holds the objects with their statuses to the CRDs, before and after.
func (l *life) editValidly() {
	for _, o := range l.objects {
		if o.service() != "" {
			l.Must(l.Refresh(o))
			wantValid(l.T, o)
		}
	}
	stored := Object{l.subject.DeepCopy()}
	l.edit()
	wantValidEdit(l.T, stored, l.subject)
}

func (l *life) drift() {
	if l.probe.NothingUpdatable != "" {
		return
	}
	l.outside(awsproxy.Match{Writes: true}, func() {
		l.wantingWake(l.subject, func() { l.Must(l.probe.Drift(l.T.Context(), l.AWS.Config, l.subject)) })
		l.Must(onceCarriedOut(func() error {
			got, err := l.read()
			if err == nil && got == l.value {
				return fmt.Errorf("the probe's Drift left the value at %q", got)
			}
			return err
		}))
	})
	l.waitRepaired()
}

func (l *life) deleteOutside() {
	// Reads wait too, or a deletion of several steps would be seen half done, and repaired.
	l.outside(awsproxy.Match{}, func() {
		l.wantingWake(l.subject, func() { l.Must(l.probe.Delete(l.T.Context(), l.AWS.Config, l.subject)) })
		l.Must(onceCarriedOut(l.isAbsent))
	})
	if l.subject.holdsData() {
		l.WaitTerminal(l.subject, "Lost")
		l.Must(l.isAbsent())
		l.RunAdvice(l.subject, ToRecreate)
	}
	l.waitRepaired()
}

// onceCarriedOut repeats a check for as long as a fake may take over a change.
func onceCarriedOut(check func() error) error {
	err := check()
	for deadline := time.Now().Add(5 * time.Second); err != nil && time.Now().Before(deadline); err = check() {
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func (l *life) waitRepaired() {
	l.WaitFor(l.subject, l.hasValue)
	// Ready may still be True from before the change, with the repair half done.
	l.finishRepair()
	l.WaitReady(l.objects...)
}

func (l *life) restart() {
	l.idle()
	l.wantIdleOverRestart()
	l.WaitReady(l.objects...)
	l.Must(l.hasValue())
}

func (l *life) remove() {
	if l.subject.takesForce() {
		l.Delete(l.subject)
		l.WaitTerminal(l.subject, "DeletionBlocked", "no way back")
		l.Must(l.hasValue())
		l.Destroy(l.objects[:len(l.objects)-1]...)
		l.RunAdvice(l.subject, ToForceDelete)
	} else {
		l.Destroy(l.objects...)
	}
	l.WaitGone(l.subject)
	l.Must(l.isAbsent()) // The finalizer stays until the resource has gone.
	l.WaitGone(l.objects...)
}

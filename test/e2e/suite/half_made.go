package suite

import (
	"fmt"
	"strings"
	"testing"
)

// changeHalfMade edits or deletes the subject before any controller has learnt what a write of its creation did.
func changeHalfMade(t *testing.T, example manifestFile, probe Probe, clean *interruptedLife) {
	for index := range clean.writes.steps[createStep] {
		afterCrash := func(name string, change func(l, clean *interruptedLife)) {
			t.Run(fmt.Sprint(name, " once killed after write ", index+1), func(t *testing.T) {
				t.Parallel()
				l := newInterruptedLife(t, example, probe)
				l.interrupter.during(createStep, &fault{how: crashAfter, index: index}, l.WaitKilled)
				l.interrupter.during(name, nil, func() { change(l, clean) })
			})
		}
		afterCrash("deleted", (*interruptedLife).deleteHalfMade)
		if probe.NothingUpdatable == "" {
			afterCrash("edited", (*interruptedLife).editHalfMade)
		}
	}
}

func (l *interruptedLife) deleteHalfMade(clean *interruptedLife) {
	l.destroy()
	l.WaitGone(l.life.objects...)
	if left := l.countListed(); left > clean.left {
		l.T.Errorf("AWS lists %d resources, and after the clean life %d\n%s", left, clean.left, l.writes)
	}
}

func (l *interruptedLife) editHalfMade(clean *interruptedLife) {
	subject := l.life.subject
	// The object may stop if the edit is of what its resource is found by.
	lostTrack := func() bool {
		ready := subject.Condition(Ready)
		return ready.Reason == "CreateUnconfirmed" && strings.Contains(ready.Message, "has been edited since")
	}
	l.Patch(subject, l.life.probe.Edit)
	l.WaitFor(subject, func() error {
		if lostTrack() {
			return nil
		}
		return l.isReady()
	})
	if !lostTrack() {
		l.wantValue(l.life.probe.Edited)
	}
	if living := l.countListed(); living > clean.living {
		l.T.Errorf("AWS lists %d resources, and in the clean life %d\n%s", living, clean.living, l.writes)
	}
}

package suite

import (
	"encoding/json"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// interruptedInShort is the one service whose examples are interrupted under -short too.
const interruptedInShort = "route53"

// unconfirmable lists the kinds whose READMEs say that they stop when a create gets no reply. No other may stop.
var unconfirmable = []string{
	"apigatewayv2/Deployment",
	"apigatewayv2/Integration",
	"lambda/LayerVersion",
	"lambda/Version",
}

// interruptExample finds the writes of the subject's clean life, and interrupts each in every way. Each life must
// end as the clean one does. To need fewer lives, the nth is interrupted at the nth write of each of its steps.
func interruptExample(t *testing.T, example manifestFile, probe Probe) {
	if example.subject().service() != interruptedInShort {
		Repeats(t, "the interrupted lives of "+interruptedInShort)
	}
	clean := newInterruptedLife(t, example, probe)
	clean.run(nil)
	t.Log("the clean life:", clean.writes)

	for index := range clean.writes.longestStep() {
		for _, how := range []interruption{lostReply, crashBefore, crashAfter} {
			t.Run(fmt.Sprint(how, " write ", index+1), func(t *testing.T) {
				t.Parallel()
				faults := map[string]*fault{}
				for step, writes := range clean.writes.steps {
					if index < len(writes) {
						faults[step] = &fault{how: how, index: index}
					}
				}
				l := newInterruptedLife(t, example, probe)
				if l.run(faults) == stopped {
					l.wantNoMoreThan(clean)
					delete(faults, createStep)
					l = newInterruptedLife(t, example, probe)
					l.run(faults)
				}
				l.wantSameAs(clean)
			})
		}
	}
	if !example.subject().isIn(unconfirmable) {
		changeHalfMade(t, example, probe, clean)
	}
}

const createStep = "create"

type ending bool

const stopped, deleted ending = true, false

// interruptedLife is a short life in a simulation of its own.
type interruptedLife struct {
	*Simulation
	example     manifestFile
	life        life
	interrupter *interrupter
	writes      *ledger
	// living and left count the kind's resources in AWS, before and after the deletion.
	living, left int
}

func newInterruptedLife(t *testing.T, example manifestFile, probe Probe) *interruptedLife {
	s := Simulate(t, controllersOf(t, example)...)
	s.letSDKRetry()
	objects := s.ApplyAll(example.text)
	l := &interruptedLife{
		Simulation: s, example: example, writes: newLedger(),
		life: life{actor: s.actor(), probe: probe, objects: objects, subject: objects[len(objects)-1]},
	}
	l.interrupter = &interrupter{simulation: s, subject: l.life.subject.GetUID(), writes: l.writes}
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Writes: true}, Effect: l.interrupter.serve})
	return l
}

// run takes the faults by the name of their step.
func (l *interruptedLife) run(faults map[string]*fault) ending {
	probe, subject := l.life.probe, l.life.subject
	step := func(name string, do func()) {
		l.T.Log("step:", name)
		l.interrupter.during(name, faults[name], do)
	}

	step(createStep, l.waitReadyOrUnconfirmed)
	if l.isUnconfirmed() {
		l.Run(simulatedPatience)
		l.WaitTerminal(subject, "CreateUnconfirmed", "Delete in AWS what it made")
		return stopped
	}
	l.WaitReady(l.life.objects...)
	l.wantValue(probe.Created)
	if probe.NothingUpdatable == "" {
		step("edit", func() { l.edit(probe.Edit) })
		l.wantValue(probe.Edited)
	}
	for i, patch := range furtherEdits(l.T, l.example) {
		step(fmt.Sprint("further edit ", i+1), func() { l.edit(patch) })
	}
	l.WantIdle()
	l.living = l.countListed()

	step("delete", l.destroy)
	l.Must(l.life.isAbsent())
	l.WaitGone(l.life.objects...)
	l.left = l.countListed()
	return deleted
}

// destroy deletes all objects at once, but for those that force-delete would let go before the subject.
func (l *interruptedLife) destroy() {
	var forced []Object
	for _, o := range l.life.objects {
		if o.takesForce() && o != l.life.subject {
			forced = append(forced, o)
		} else {
			l.Destroy(o)
		}
	}
	l.Eventually(func() error {
		defer l.wantNoStop()
		return l.gone(l.life.subject)
	})
	l.Destroy(forced...)
}

func (l *interruptedLife) edit(patch string) {
	l.Patch(l.life.subject, patch)
	l.WaitFor(l.life.subject, l.isReady)
}

func (l *interruptedLife) wantValue(value string) {
	l.T.Helper()
	l.life.value = value
	l.Must(l.life.hasValue())
}

func (l *interruptedLife) waitReadyOrUnconfirmed() {
	l.WaitFor(l.life.subject, func() error {
		if l.isUnconfirmed() {
			return nil
		}
		return l.isReady()
	})
}

func (l *interruptedLife) isUnconfirmed() bool {
	return l.life.subject.isIn(unconfirmable) && l.life.subject.Condition(Ready).Reason == "CreateUnconfirmed"
}

func (l *interruptedLife) isReady() error {
	l.wantNoStop()
	subject := l.life.subject
	if subject.Condition(Ready).ObservedGeneration != subject.GetGeneration() {
		return fmt.Errorf("no status for generation %d", subject.GetGeneration())
	}
	return wantCondition(subject, Ready, metav1.ConditionTrue, "")
}

// wantNoStop holds for a stop that would pass by itself too, since it calls for a person.
func (l *interruptedLife) wantNoStop() {
	if subject := l.life.subject; subject.Condition(Terminal).Status == metav1.ConditionTrue {
		l.T.Fatalf("%s has stopped: %s", subject, subject.Field("status.conditions"))
	}
}

func (l *interruptedLife) countListed() int {
	subject := l.life.subject
	var found struct{ Items, Skipped []json.RawMessage }
	out := l.MustAckord("import", subject.service(), subject.GetKind(), "-o", "json")
	l.Must(json.Unmarshal([]byte(out.Stdout), &found))
	return len(found.Items) + len(found.Skipped)
}

func (l *interruptedLife) wantNoMoreThan(clean *interruptedLife) {
	for _, extra := range l.writes.madeBeyond(clean.writes) {
		l.T.Errorf("AWS made more than in the clean life: %s\n%s", extra, l.writes)
	}
}

func (l *interruptedLife) wantSameAs(clean *interruptedLife) {
	l.wantNoMoreThan(clean)
	if skipped := l.writes.skippedOf(clean.writes); len(skipped) > 0 {
		l.T.Errorf("AWS never got %q\n%s", skipped, l.writes)
	}
	if l.living != clean.living || l.left != clean.left {
		l.T.Errorf("AWS lists %d resources before the deletion and %d after it, and in the clean life %d and %d",
			l.living, l.left, clean.living, clean.left)
	}
}

package suite

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/world"
)

// CrashSafety creates and deletes an example's subject once for each way in which its creation can
// be cut short. Each creation must end with exactly one resource, and each deletion with none.
// It runs in a simulation and, unless -short is set, on real processes, which are killed at each write to AWS
// and to Kubernetes.
func CrashSafety(t *testing.T, service string, creation Creation) {
	t.Helper()
	needMock(t)
	t.Run("simulated", func(t *testing.T) { simulateCrashes(t, findExample(t, service, creation.Example), creation) })
	if !testing.Short() {
		t.Run("cluster", func(t *testing.T) { crashProcesses(t, findExample(t, service, creation.Example), creation) })
	}
}

// crashProcesses has one scenario for all cases, so they run in turn and the first failure ends them.
func crashProcesses(t *testing.T, example manifestFile, creation Creation) {
	c := newCrashes(t, example, creation)
	awsWrites, kubeWrites := c.cleanRun()
	create := awsproxy.Match{Service: awsWrites[0].Service, Operation: awsWrites[0].Operation}

	for i, write := range awsWrites {
		for when, effect := range map[string]awsproxy.Effect{
			"before": awsproxy.Chain(awsproxy.Before(c.Controller.Kill), awsproxy.Drop()),
			"after":  awsproxy.After(c.Controller.Kill),
		} {
			c.run(fmt.Sprintf("killed %s AWS write %d %s", when, i+1, write.Operation), func(c crashes) {
				defer c.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Writes: true}, Skip: i, Times: 1, Effect: effect}).Remove()
				o := c.apply()
				c.WaitKilled()
				c.Start()
				c.subjects.wantOneThenNone(o)
			})
		}
	}
	for i := range kubeWrites {
		c.run(fmt.Sprintf("killed before Kubernetes write %d", i+1), func(c crashes) {
			c.killedAt(kubeproxy.Rule{Skip: i, Before: c.Controller.Kill, Drop: true})
		})
		c.run(fmt.Sprintf("killed after Kubernetes write %d", i+1), func(c crashes) {
			c.killedAt(kubeproxy.Rule{Skip: i, After: c.Controller.Kill})
		})
	}
	c.run("status in conflict", func(c crashes) { c.conflictAfter(create) })
	c.run("reply lost", func(c crashes) {
		defer c.AWS.Add(loseReply(create)).Remove()
		c.subjects.wantOneThenNone(c.apply())
	})

	// However slow the machine, the resource must come into view within the window.
	c.Stop()
	c.Controller.Flags["aws-consistency-window"] = time.Hour.String()
	c.Start()
	c.run("invisible at first", func(c crashes) { c.applyInvisibly(create) })
	if creation.Sweep == nil { // With nothing to look for, visibility makes no difference.
		c.run("reply lost and invisible at first", func(c crashes) {
			defer c.AWS.Add(loseReply(create)).Remove()
			c.applyInvisibly(create)
		})
	}
}

type crashes struct {
	*Scenario
	subjects creations
}

func findExample(t *testing.T, service, name string) manifestFile {
	t.Helper()
	dir, err := world.ServiceDir(service)
	if err != nil {
		t.Fatal(err)
	}
	examples := readFolder(t, filepath.Join(dir, "examples"))
	i := slices.IndexFunc(examples, func(f manifestFile) bool { return f.name == name })
	if i < 0 {
		t.Fatalf("%s has no example %s", service, name)
	}
	return examples[i]
}

func newCrashes(t *testing.T, example manifestFile, creation Creation) crashes {
	t.Helper()
	c := crashes{Scenario: Prepare(t, example.services()...)}
	c.subjects = creations{actor: c.actor(), Creation: creation, subject: example.subject()}
	for _, controller := range c.Controllers() {
		// The prerequisites stay quiet, so that a fault meets only the subject's calls.
		controller.Flags["reconcile-default-resync-seconds"] = "3600"
	}
	c.Start()
	prerequisites := example.objects[:len(example.objects)-1]
	for _, o := range prerequisites {
		c.Must(c.World.Apply(t.Context(), c.Namespace, o.Unstructured))
	}
	c.WaitReady(prerequisites...)
	c.subjects.others = c.subjects.count()
	return c
}

func (c crashes) run(name string, test func(crashes)) {
	passed := c.T.Run(name, func(t *testing.T) {
		inner, scenario := c, *c.Scenario
		scenario.T, inner.Scenario = t, &scenario
		inner.subjects.actor = inner.actor()
		test(inner)
	})
	if !passed {
		c.T.FailNow()
	}
}

func (c crashes) apply() Object {
	c.T.Helper()
	o := c.subjects.nextSubject()
	c.Must(c.World.Apply(c.T.Context(), c.Namespace, o.Unstructured))
	return o
}

func (c crashes) objectWrites() kubeproxy.Match {
	return kubeproxy.Match{Group: c.subjects.subject.GroupVersionKind().Group}
}

// cleanRun finds the writes that a creation makes.
func (c crashes) cleanRun() ([]awsproxy.Record, []kubeproxy.Write) {
	match := c.objectWrites()
	match.Since = time.Now()
	o := c.apply()
	c.WaitReady(o)
	awsWrites, kubeWrites := c.AWS.Calls(awsproxy.Match{Writes: true, Since: match.Since}), c.Controller.Kube.Writes(match)
	if len(awsWrites) == 0 || len(kubeWrites) == 0 {
		c.T.Fatalf("the creation made %d writes to AWS and %d to Kubernetes", len(awsWrites), len(kubeWrites))
	}
	c.subjects.wantOneThenNone(o)
	return awsWrites, kubeWrites
}

func (c crashes) killedAt(rule kubeproxy.Rule) {
	rule.Match, rule.Times = c.objectWrites(), 1
	kill := c.Controller.Kube.Add(rule)
	o := c.apply()
	c.Eventually(func() error {
		if kill.Hits() > 0 {
			return nil
		}
		return errors.Join(c.observe(o), wantCondition(o, Ready, metav1.ConditionTrue, ""))
	})
	kill.Remove()
	if kill.Hits() == 0 {
		c.T.Log("this creation took fewer writes than the clean one, which may have met a stale cache or a busy resource")
	} else {
		c.WaitKilled()
		c.Start()
	}
	c.subjects.wantOneThenNone(o)
}

// conflictAfter refuses the writes that would store the new resource's id.
func (c crashes) conflictAfter(create awsproxy.Match) {
	const conflicts = 2
	match := c.objectWrites()
	match.Contains = "/status"
	added := make(chan *kubeproxy.ActiveRule, 1)
	trigger := c.AWS.Add(awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.After(func() {
		added <- c.Controller.Kube.Add(kubeproxy.Rule{Match: match, Times: conflicts, Conflict: true})
	})})
	defer trigger.Remove()
	o := c.apply()
	c.WaitHits(trigger, 1)
	c.WaitHits(<-added, conflicts)
	c.subjects.wantOneThenNone(o)
}

func (c crashes) applyInvisibly(create awsproxy.Match) {
	rule := c.subjects.invisibleAfter(create)
	hidden := c.AWS.Add(rule)
	defer hidden.Remove()
	o := c.apply()
	c.WaitHits(hidden, rule.Times)
	c.subjects.wantOneThenNone(o)
}

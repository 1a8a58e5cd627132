package suite

import (
	"testing"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// simulateCrashes covers what differs from kind to kind: finding the resource again after its create.
func simulateCrashes(t *testing.T, example manifestFile, creation Creation) {
	s := Simulate(t, controllersOf(t, example)...)
	c := &creations{actor: s.actor(), Creation: creation, subject: example.subject()}
	prerequisites := example.objects[:len(example.objects)-1]
	for _, o := range prerequisites {
		s.Must(s.controller.Create(t.Context(), o.Unstructured))
	}
	s.WaitReady(prerequisites...)
	c.others = c.count()

	run := func(name string, rules ...awsproxy.Rule) {
		t.Log("case:", name)
		o := c.nextSubject()
		s.Must(s.controller.Create(t.Context(), o.Unstructured))
		var added []*awsproxy.ActiveRule
		for _, rule := range rules {
			added = append(added, s.AWS.Add(rule))
		}
		for i, rule := range added {
			s.WaitHits(rule, rules[i].Times)
			rule.Remove()
		}
		c.wantOneThenNone(o)
	}

	since, clean := time.Now(), c.nextSubject()
	s.Must(s.controller.Create(t.Context(), clean.Unstructured))
	s.WaitReady(clean)
	writes := s.AWS.Calls(awsproxy.Match{Writes: true, Since: since})
	c.wantOneThenNone(clean)
	create := awsproxy.Match{Service: writes[0].Service, Operation: writes[0].Operation}
	run("killed", awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.After(s.controller.Kill)})
	run("reply lost", loseReply(create))
	run("invisible at first", creation.invisibleAfter(create))
	if creation.Sweep == nil {
		run("reply lost and invisible at first", loseReply(create), creation.invisibleAfter(create))
	}
}

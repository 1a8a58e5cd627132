package suite

import (
	"strings"

	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/trail"
	"github.com/ackord/ackord/test/harness/world"
)

// A scenario has no drift feed unless its test gives it one.
func (*Scenario) wantingWake(_ Object, change func()) { change() }

// wantingWake requires that CloudTrail's events of a change would wake an object, or else, where its service's
// testdata/drift.yaml says why, would bring its re-check forward.
func (s *Simulation) wantingWake(o Object, change func()) {
	s.T.Helper()
	dir, err := world.ServiceDir(o.service())
	s.Must(err)
	unnamed, err := trail.Unnamed(dir)
	s.Must(err)
	s.Must(s.Refresh(o))
	var messages []string
	stop := s.AWS.Fakes.Watch(func(served fake.Served) {
		if served.IsWrite() {
			messages = append(messages, trail.EventOf(served).Message())
		}
	})
	change()
	stop()
	woken, hastened, err := s.controller.Heed(s.T.Context(), o.Unstructured, messages)
	s.Must(err)
	if !woken && (!hastened || unnamed[o.GetKind()] == "") {
		s.T.Errorf("these events do not wake %s (they hasten it: %t):\n%s", o, hastened, strings.Join(messages, "\n"))
	}
}

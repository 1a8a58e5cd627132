package suite

import (
	"fmt"
	"testing"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// rig is a Scenario or a Simulation, for the stages that run on both.
type rig interface {
	Must(error)
	Apply(manifest string) Object
	ApplyAll(manifests string) []Object
	Patch(o Object, patch string)
	Annotate(o Object, key, value string)
	Delete(...Object)
	Destroy(...Object)
	RunAdvice(o Object, purpose string)
	Refresh(Object) error
	Eventually(check func() error)
	WaitFor(o Object, check func() error)
	WaitReady(...Object)
	WaitTerminal(o Object, reason string, texts ...string)
	WaitGone(...Object)
	WantIdle()

	// outside runs f as someone who works in AWS, while the controllers' calls that match wait.
	outside(held awsproxy.Match, f func())
	// wantingWake makes a change from outside, which the drift feed must take to be about the object.
	wantingWake(o Object, change func())
	// finishRepair waits until the controllers have stopped writing to AWS.
	finishRepair()
	// wantIdleOverRestart requires that new processes write nothing.
	wantIdleOverRestart()
}

// actor is a rig, with the test and the account that it has.
type actor struct {
	rig
	T   *testing.T
	AWS *moto.Account
}

func (s *Scenario) actor() actor   { return actor{s, s.T, s.AWS} }
func (s *Simulation) actor() actor { return actor{s, s.T, s.AWS} }

const settlingTime = 2 * time.Second

func (s *Scenario) finishRepair() {
	s.Eventually(func() error {
		recent := time.Now().Add(-settlingTime)
		if writes := s.AWS.Calls(awsproxy.Match{Writes: true, Since: recent}); len(writes) > 0 {
			return fmt.Errorf("the repair doesn't end:%s", lastLines(writes, 10))
		}
		return nil
	})
}

func (s *Scenario) wantIdleOverRestart() {
	s.Stop()
	stopped := time.Now()
	s.Start()
	s.WantIdleSince(stopped)
}

// outside has AWS finish at once what f starts, since f cannot move the clock to wait for it.
func (s *Simulation) outside(_ awsproxy.Match, f func()) {
	s.instant.Store(true)
	defer s.instant.Store(false)
	f()
}

func (s *Simulation) finishRepair() { s.Run(11 * time.Minute) }

// A simulation's WantIdle includes a restart.
func (s *Simulation) wantIdleOverRestart() { s.WantIdle() }

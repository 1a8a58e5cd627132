package suite

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

type interruption string

const (
	lostReply   interruption = "reply lost to"
	crashBefore interruption = "killed before"
	crashAfter  interruption = "killed after"
)

// fault interrupts one write, once.
type fault struct {
	how interruption
	// index counts only the writes that AWS accepts, since a wait may repeat one that it refuses any number of times.
	index int
	met   bool
}

// interrupter stands before one object's writes to AWS. It enters them in a ledger, and has them meet faults.
type interrupter struct {
	simulation *Simulation
	subject    types.UID
	writes     *ledger

	mutex sync.Mutex
	step  string
	fault *fault
}

// during runs a step, which must meet its fault if it has one.
func (i *interrupter) during(step string, f *fault, do func()) {
	i.mutex.Lock()
	i.step, i.fault = step, f
	i.mutex.Unlock()
	do()
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if f != nil && !f.met {
		i.simulation.T.Errorf("%s made fewer writes than in the clean life:%s", step, i.writes)
	}
}

// serve is an awsproxy.Effect.
func (i *interrupter) serve(call *awsproxy.Call, next awsproxy.Handler) (reply *awsproxy.Reply) {
	s := i.simulation
	if s.controller.Visiting() != i.subject {
		// Waiting for what the subject needs would be most of a life's cost.
		s.outside(awsproxy.Match{}, func() { reply = next(call) })
		return reply
	}
	i.mutex.Lock()
	defer i.mutex.Unlock()
	f := i.fault
	due := f != nil && !f.met && f.index == len(i.writes.steps[i.step])
	if due && f.how == crashBefore {
		f.met = true
		s.Kill()
		return nil
	}
	if reply = next(call); !reply.OK() {
		return reply
	}
	i.writes.enter(i.step, call, reply)
	if !due {
		return reply
	}
	if f.met = true; f.how == crashAfter {
		s.Kill()
	}
	return nil
}

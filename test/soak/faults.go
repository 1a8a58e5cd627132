package main

import (
	"math/rand/v2"
	"net/http"
	"sync"

	"github.com/ackord/ackord/test/internal/awsproxy"
)

var serverError = awsproxy.Fail(awsproxy.Error{Status: http.StatusInternalServerError, Code: "InternalFailure", Message: "injected"})

// awsFaults gives each fault's chance in percent. Writes fail more often, since they are what can leak.
var awsFaults = []struct {
	name          string
	reads, writes int
	effect        awsproxy.Effect
}{
	{"throttles", 1, 3, awsproxy.Throttle()},
	{"server errors", 1, 3, serverError},
	{"server errors after AWS acted", 0, 3, func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		next(call)
		return serverError(call, next)
	}},
	{"dropped calls", 1, 2, awsproxy.Drop()},
	{"lost replies", 1, 5, awsproxy.LoseReply()},
}

func randomFaults(random *rand.Rand, done *tally) awsproxy.Effect {
	var mu sync.Mutex
	return func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		mu.Lock()
		roll := random.IntN(100)
		mu.Unlock()
		for _, fault := range awsFaults {
			chance := fault.reads
			if call.IsWrite() {
				chance = fault.writes
			}
			if roll -= chance; roll < 0 {
				done.add(fault.name, 1)
				return fault.effect(call, next)
			}
		}
		return next(call)
	}
}

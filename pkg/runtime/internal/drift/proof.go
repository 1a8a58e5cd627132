package drift

import "time"

const (
	// rivalMemory is in periods. Two readers of a queue each get half of the other's probes, so one is soon seen again.
	rivalMemory = 3
	// probeTransit is how long an event may take to come back. A longer one means more probes.
	probeTransit = 3 * time.Minute
)

// proof is the evidence that one scope's events reach this process.
type proof struct {
	// echoed is when the latest call was made whose event has come back.
	echoed time.Time
	// unheard is when the first write was made that no event of the service has followed.
	unheard time.Time
	probed  time.Time
	// rivalSeen is when another reader of the queue was last heard of.
	rivalSeen time.Time
	// probeFault is why the last probe could not be made, and queueFault why the queue cannot be read.
	probeFault, queueFault error
	// since is when the feed was first shown to work after its last doubt. It is zero while there is one.
	since time.Time
}

// doubt returns why the feed cannot be relied on; empty if it can. Evidence lasts for one period of re-checks,
// so a feed that fails leaves an object unchecked for little longer than polling would.
func (p *proof) doubt(now time.Time, period time.Duration) string {
	switch {
	case p.queueFault != nil:
		return "the queue cannot be read: " + p.queueFault.Error()
	case now.Sub(p.rivalSeen) < rivalMemory*period:
		return "another controller reads the same queue, so each misses events; give each a queue of its own"
	case !p.unheard.IsZero() && now.Sub(p.unheard) > period/2 && p.echoed.After(p.unheard):
		return "probes come back, and the controller's writes do not; the rule must match this service's events"
	case now.Sub(p.echoed) < period:
		return ""
	case p.probeFault != nil:
		return "no probe can be made: " + p.probeFault.Error()
	}
	return "no event of a recent call has come back; check the trail, the rule and the queue's policy"
}

// noteQueue drops the evidence while the queue fails, since the one that comes back may be a new queue.
func (p *proof) noteQueue(fault error) {
	if p.queueFault = fault; fault != nil {
		p.echoed, p.unheard, p.probed = time.Time{}, time.Time{}, time.Time{}
	}
}

// excuseWrites stops expecting the events of writes that were made while no event at all came back.
func (p *proof) excuseWrites(now time.Time, period time.Duration) {
	isFirstProbeAwaited := p.echoed.IsZero() && now.Sub(p.unheard) < period
	if now.Sub(p.echoed) >= period && !isFirstProbeAwaited {
		p.unheard = time.Time{}
	}
}

// isProbeDue leaves a probe time to come back before the evidence runs out.
func (p *proof) isProbeDue(now time.Time, period time.Duration) bool {
	isRunningOut := now.Sub(p.echoed) >= period-min(period/2, probeTransit)
	return isRunningOut && p.queueFault == nil && now.Sub(p.probed) >= period/2
}

package awsproxy

import (
	"slices"
	"strings"
	"time"
)

// Match selects calls. Its zero value selects all.
type Match struct {
	Service   string
	Operation string
	// Contains is looked for in the call's Text.
	Contains string
	// Reads and Writes each select only calls of that sort.
	Reads, Writes bool
	// Since selects only calls that arrived after it.
	Since time.Time
}

// Operation matches every call of one operation.
func Operation(name string) Match { return Match{Operation: name} }

func (m Match) matches(call *Call) bool {
	return (m.Service == "" || m.Service == call.Service) &&
		(m.Operation == "" || m.Operation == call.Operation || m.Operation == call.SDKOperation) &&
		(!m.Reads || !call.IsWrite()) &&
		(!m.Writes || call.IsWrite()) &&
		call.Time.After(m.Since) &&
		(m.Contains == "" || strings.Contains(call.Text(), m.Contains))
}

// Rule applies an effect to some calls.
type Rule struct {
	Match  Match
	Effect Effect
	// Skip lets this many matching calls pass first.
	Skip int
	// Times limits how many calls are affected. Zero means no limit.
	Times int
	// After, if set, holds the rule back until a call matches it. To hide a new resource from
	// reads, set After to its create, For to the delay, and Effect to Fail or Empty.
	After *Match
	// For limits how long the rule lasts once it is in force. Zero means no limit.
	For time.Duration
}

// ActiveRule is a rule that was added to a proxy.
type ActiveRule struct {
	rule       Rule
	proxy      *Proxy
	inForceAt  time.Time
	seen, hits int
}

// Add adds a rule. If several apply to a call, the first added is outermost.
func (p *Proxy) Add(rule Rule) *ActiveRule {
	active := &ActiveRule{rule: rule, proxy: p}
	if rule.After == nil {
		active.inForceAt = time.Now()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rules = append(p.rules, active)
	return active
}

// Hits is the number of calls that the rule has affected.
func (a *ActiveRule) Hits() int {
	a.proxy.mu.Lock()
	defer a.proxy.mu.Unlock()
	return a.hits
}

// Remove ends the rule.
func (a *ActiveRule) Remove() {
	a.proxy.mu.Lock()
	defer a.proxy.mu.Unlock()
	a.proxy.rules = slices.DeleteFunc(a.proxy.rules, func(other *ActiveRule) bool { return other == a })
}

// effectsFor needs p.mu held.
func (p *Proxy) effectsFor(call *Call) []Effect {
	var effects []Effect
	for _, active := range p.rules {
		if active.takes(call) {
			effects = append(effects, active.rule.Effect)
		}
	}
	return effects
}

func (a *ActiveRule) takes(call *Call) bool {
	if a.inForceAt.IsZero() {
		if a.rule.After.matches(call) {
			a.inForceAt = call.Time
		}
		return false
	}
	expired := a.rule.For > 0 && call.Time.Sub(a.inForceAt) > a.rule.For
	spent := a.rule.Times > 0 && a.hits == a.rule.Times
	if expired || spent || !a.rule.Match.matches(call) {
		return false
	}
	if a.seen++; a.seen <= a.rule.Skip {
		return false
	}
	a.hits++
	return true
}

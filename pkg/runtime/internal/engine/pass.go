package engine

import (
	"context"
	"time"

	"github.com/go-logr/logr"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
)

// maxRounds bounds how long one object holds a worker. The rest waits for the next pass.
const maxRounds = 5

// pass is one reconciliation of one object. Each stage fills in its fields, and later ones only read them.
type pass struct {
	*Engine
	cluster Cluster
	rec     *record.Record
	memory  *Memory

	// From the request stage.
	req  *request.Request
	spec request.Spec
	gate gate.Gate
	// From the observe stage. seen is nil while AWS shows no resource.
	aws    remote.Reader
	seen   *remote.Observation
	readAt time.Time
	others others
	// endCause is AWS's reason for the end of a resource that had been ready, if it still gives one.
	endCause string
	// For the report stage.
	journal journal
}

// Run takes an object through one pass, in one direction:
//
//	request -> observe -> decide -> plan -> gate -> apply -> report
//
// It updates the record as it goes, and never waits for AWS.
func (e *Engine) Run(ctx context.Context, cluster Cluster, rec *record.Record, memory *Memory) {
	p := &pass{Engine: e, cluster: cluster, rec: rec, memory: memory}
	p.recallSent()
	ending, err := p.run(ctx)
	if err != nil {
		ending = p.failure(err)
	}
	if p.storeSent(); ending.Phase == outcome.Synced {
		memory.refused, memory.roomless, memory.apart = nil, nil, apart{}
	}
	rec.Standstill = p.journal.standstill && err == nil
	cluster.Report(ctx, p.result(ending))
}

func (p *pass) run(ctx context.Context) (outcome.Outcome, error) {
	if err := p.request(ctx); err != nil {
		return outcome.Outcome{}, err
	}
	if p.req.Preview && !p.rec.MayExist() && !p.req.ReadOnly && p.req.Deletion == nil {
		// A preview lays claim to nothing, so deleting its object can never delete a resource.
		defer func(before record.Record) { *p.rec = before }(*p.rec)
	}
	if err := p.observe(ctx); err != nil {
		return outcome.Outcome{}, err
	}
	for round := 1; ; round++ {
		done, err := p.act(ctx)
		if err != nil || done.next == finish || round == maxRounds {
			return done.Outcome, err
		}
		if done.next == readAgain {
			// Only a read can tell whether a write has had its effect.
			if p.seen, err = p.aws.Locate(ctx, p.rec); p.seen == nil {
				return done.Outcome, err
			}
		}
	}
}

// act takes one observation through decide, plan, gate and apply.
func (p *pass) act(ctx context.Context) (progress, error) {
	p.journal.standstill = false
	facts, err := p.facts()
	if err != nil {
		return progress{}, err
	}
	decision := ownership.Decide(facts)
	p.enter(decision)
	p.journal.decision = decision

	step, err := p.plan(ctx, decision)
	logr.FromContextOrDiscard(ctx).V(1).Info("Decided", "state", facts.State, "wish", facts.Wish,
		"verdict", decision.Verdict, "why", decision.Cause, "next", decision.Next, "plan", step.writes)
	if err != nil {
		return progress{}, err
	}

	writer, refusal := p.approve(ctx, step)
	if refusal != nil {
		return finished(step.whenRefused(p.failure(refusal))), nil
	}
	return step.apply(ctx, writer)
}

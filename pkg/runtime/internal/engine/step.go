package engine

import (
	"context"
	"fmt"
	"maps"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// step is the plan for one verdict.
type step struct {
	// writes names the operations and their fields, for the log. It holds no values.
	writes []string
	// propose describes the step to the gate. It is nil if the step changes nothing.
	propose func(context.Context) ([]*gate.Proposal, error)
	apply   func(context.Context, remote.Writer) (progress, error)
	// refused, if set, adds what else the pass has found to the gate's refusal.
	refused func(refusal outcome.Outcome) outcome.Outcome
}

// progress is how a step ended. The outcome stands unless a further round replaces it.
type progress struct {
	outcome.Outcome
	next next
}

type next int

const (
	finish next = iota
	// decideAgain follows a step that changed only the record, or that has read the resource itself.
	decideAgain
	readAgain
)

func finished(ending outcome.Outcome) progress { return progress{ending, finish} }

// unguarded returns a step that changes nothing in AWS, and lays claim to nothing.
func unguarded(apply func(context.Context) (progress, error)) step {
	return step{apply: func(ctx context.Context, _ remote.Writer) (progress, error) { return apply(ctx) }}
}

// only returns a step that does nothing but end the pass.
func only(ending outcome.Outcome) step {
	return unguarded(func(context.Context) (progress, error) { return finished(ending), nil })
}

// plan returns the step for a decision. It first reads the parts of the resource that only this verdict needs.
func (p *pass) plan(ctx context.Context, decision ownership.Decision) (step, error) {
	switch decision.Verdict {
	case ownership.Create:
		return planCreation(p)
	case ownership.Withdraw:
		return planWithdrawal(p), nil
	case ownership.Claim:
		return planClaim(ctx, p)
	case ownership.Adopt:
		return planAdoption(ctx, p)
	case ownership.TakeOver:
		return planTakeOver(ctx, p)
	case ownership.Restore:
		return planRestore(p), nil
	case ownership.Converge:
		return planUpdate(ctx, p, gate.Update)
	case ownership.Observe:
		return planObservation(ctx, p)
	case ownership.Delete:
		return planDeletion(ctx, p)
	case ownership.Retain, ownership.HandOver, ownership.Release:
		return planRelease(p, decision), nil
	case ownership.Wait, ownership.Refuse:
		return only(explain(p, decision.Cause)), nil
	}
	return step{}, fmt.Errorf("there is no plan for the verdict %q", decision.Verdict)
}

// approve is the only source of a writer.
func (p *pass) approve(ctx context.Context, s step) (remote.Writer, error) {
	if s.propose == nil {
		return remote.Writer{}, nil
	}
	if !p.gate.Guards() {
		return p.aws.Approved(), nil
	}
	proposals, err := s.propose(ctx)
	if err != nil {
		return remote.Writer{}, err
	}
	for _, proposal := range proposals {
		if err := p.gate.Check(ctx, proposal); err != nil {
			p.journal.withheld = proposal
			return remote.Writer{}, err
		}
	}
	return p.aws.Approved(), nil
}

func (s step) whenRefused(refusal outcome.Outcome) outcome.Outcome {
	if s.refused == nil {
		return refusal
	}
	return s.refused(refusal)
}

// proposal describes changes that were planned against in.
func (p *pass) proposal(action gate.Action, in plan.Input, changes []plan.Change) []*gate.Proposal {
	proposal := &gate.Proposal{
		Action: action, Changes: changes,
		Desired: p.planner.Show("spec", in.Desired.Field("spec")), Tags: shownTags(in.Tags),
	}
	if p.seen != nil {
		proposal.Observed = p.planner.Show("spec", p.seen.Fields.Field("spec"))
		proposal.ObservedTags, proposal.ARN = shownTags(p.seen.ObservedTags), p.seen.ARN
		proposal.Status = p.seen.StatusAfter(p.rec.Status)
	}
	return []*gate.Proposal{proposal}
}

func shownTags(tags map[string]string) map[string]string {
	shown := maps.Clone(tags)
	for key, value := range shown {
		shown[key] = parts.MaskPasswords(value)
	}
	return shown
}

func describeWrites(actions []plan.Action) []string {
	var writes []string
	for _, action := range actions {
		writes = append(writes, fmt.Sprintf("%s (%s)", action.Binding.Operation, tree.Join(action.Paths)))
	}
	return writes
}

package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// planObservation reports on a resource, whoever owns it. It neither binds the object nor unbinds it.
func planObservation(ctx context.Context, p *pass) (step, error) {
	p.rec.Usable, p.rec.Early = p.seen.Settled(), p.seen.Early
	if !p.rec.MayExist() {
		p.pin(p.rec)
		p.rec.Identity = nil
	}
	if !p.seen.Settled() {
		p.keepStatus(p.seen)
		return only(explain(p, ownership.NotSettled)), nil
	}
	needed := func(part parts.Update) bool { return p.planner.NeedsRead(part, p.spec.Desired, record.Applied{}) }
	if err := p.aws.ReadAllOf(ctx, p.seen, needed); err != nil {
		return step{}, err
	}
	p.keepStatus(p.seen)
	p.rec.Chosen = everythingSeen(p)
	ending := outcome.New(outcome.Synced, outcome.ReasonSynced,
		"the resource exists, and is only observed%s", annotation.WhyObserveOnly(p.kind))
	// To say that a sensitive field differs would let anyone test a guess at another's value.
	untold := func(path tree.Path) bool {
		return !p.spec.Desired.Get(path).Exists() || p.planner.Policies()[path].Sensitive
	}
	if differing := slices.DeleteFunc(p.planner.Unmet(p.input()), untold); len(differing) > 0 {
		ending.Advisories = []string{fmt.Sprintf("AWS differs in %s, which a read-only object does not enforce", tree.Join(differing))}
	}
	return only(ending), nil
}

// everythingSeen returns all that was read, with the identity and tags, in the shape of spec.
func everythingSeen(p *pass) tree.Value {
	all := tree.Object().WithField("spec", p.planner.Chosen(tree.Value{}, p.seen.Fields))
	for _, path := range p.kind.Identity {
		if path.Within("spec") && !all.Get(path).Exists() {
			all = all.With(path, p.aws.Identity.Get(path))
		}
		if value := all.Get(path); value.IsString() {
			all = all.With(path, tree.String(parts.MaskPasswords(value.Text())))
		}
	}
	if p.kind.Tagging != nil {
		all = all.With(p.kind.Tagging.Fields[0], p.seen.UserTags())
	}
	return all.Field("spec")
}

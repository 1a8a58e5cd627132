package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// fillOperation stands in a proposal for an adoption's write to spec.
const fillOperation = "FillSpec"

// adoption binds an object to a resource that it did not create. The owner tag is written before the
// object is bound, so that a bound object never has to overwrite another's tag.
type adoption struct {
	*pass
	// fills is set for the policy adopt, and tagged when the owner tag is in place.
	fills, tagged bool
	// filling is nil unless spec is to be written.
	filling *filling
}

func planAdoption(ctx context.Context, p *pass) (_ step, err error) {
	a := adoption{pass: p, fills: p.req.Adoption.Policy == annotation.Adopt && !p.rec.Bound, tagged: p.seen.Owner() == p.req.Owner}
	var writes []string
	if a.fills && (!a.tagged || !p.rec.Adopted || a.lacksRequired()) {
		a.filling, err = fill(ctx, p, isLastingRefusal)
		writes = append(writes, fillOperation)
	} else if err = a.checkFits(); err == nil {
		err = checkAccessIsListed(ctx, p)
	}
	if p.keepsTags() && !a.tagged {
		writes = append(writes, p.kind.Tagging.Add.Operation)
	}
	return step{writes: writes, propose: a.propose, apply: a.apply}, err
}

func adopting(format string, args ...any) outcome.Outcome {
	return outcome.New(outcome.Progressing, outcome.ReasonAdopting, format, args...)
}

func comparing() outcome.Outcome { return adopting("comparing the adopted resource with spec") }

func (a adoption) lacksRequired() bool {
	return slices.ContainsFunc(a.kind.Fields, func(field parts.Field) bool {
		return field.Required && !field.WriteOnly && !field.Sensitive && !a.spec.Desired.Get(field.Path).Exists()
	})
}

// checkFits refuses a resource that can never match spec: the object is probably a mistake.
func (a adoption) checkFits() error {
	misfits, err := a.planner.Misfits(a.input())
	if len(misfits) > 0 {
		return parts.Invalidf("the existing %s has %s, which AWS cannot change, so it is not adopted; make spec match it",
			a.kind.Name, a.seen.Describe(misfits[0]))
	}
	return err
}

// checkAccessIsListed refuses to take on a resource whose access spec would strip without naming it.
func checkAccessIsListed(ctx context.Context, p *pass) error {
	omitted := func(part parts.Update) bool { return plan.OmitsAccess(part, p.input()) }
	if !slices.ContainsFunc(p.kind.Updates, omitted) || !p.seen.Settled() {
		return nil
	}
	if err := p.aws.ReadAllOf(ctx, p.seen, omitted); err != nil {
		return err
	}
	var lists []string
	for _, part := range p.kind.Updates {
		if collection, ok := part.(*parts.Collection); ok && omitted(part) {
			if items := p.planner.NameItems(collection, p.input()); len(items) > 0 {
				lists = append(lists, fmt.Sprintf("%s (%s)", collection.Field, nameSome(items)))
			}
		}
	}
	if len(lists) == 0 {
		return nil
	}
	return parts.Invalidf("the existing %s is not adopted, because spec does not mention %s, and an omitted list means none. "+
		"List them in spec to keep them, or write [] ({} for a map) to remove them.%s", p.kind.Name, strings.Join(lists, " or "),
		p.req.Commands.Set("To have spec filled in from AWS instead", annotation.AdoptionPolicy, string(annotation.Adopt)))
}

// applied returns what counts as set once the resource is the object's.
func (a adoption) applied() record.Applied {
	applied := a.rec.Applied
	switch {
	case a.seen.IsBoundTo(a.rec) && a.rec.HandedTo == "":
		return applied
	case a.rec.Bound:
		// It was restored from a backup, or another object has had it.
		return a.withSecretsAssumed(applied, a.req.SecretFields)
	case a.filling != nil:
		applied = record.Applied{Filled: a.filling.addTo(applied.Filled)}
	case !a.tagged:
		// A record that came with the manifest may be of another resource. What it says was filled only adds caution.
		applied = record.Applied{Filled: applied.Filled}
	}
	if applied = a.withSecretsAssumed(applied, a.req.SecretFields); a.fills {
		applied = a.planner.AssumeSent(applied, a.spec.Desired)
	}
	return applied
}

// propose covers what spec would be filled with, and what enforcing spec would then send.
func (a adoption) propose(ctx context.Context) ([]*gate.Proposal, error) {
	var changes []plan.Change
	desired, wantedTags := a.spec.Desired, a.req.Tags
	if a.filling != nil {
		changes, desired, wantedTags = a.filling.describe(), a.filling.desired, a.filling.tags()
	}
	needed := func(part parts.Update) bool { return a.planner.NeedsRead(part, desired, record.Applied{}) }
	if err := a.aws.ReadAllOf(ctx, a.seen, needed); err != nil {
		return nil, err
	}
	in := a.input()
	in.Desired, in.Tags, in.Observed = desired, a.withOwnerTag(wantedTags), a.planner.WithPending(in.Observed)
	in.Applied = a.applied()
	return a.proposal(gate.Adopt, in, append(changes, a.planner.Changes(in, a.planner.Plan(in).Actions)...)), nil
}

func (a adoption) apply(ctx context.Context, writer remote.Writer) (progress, error) {
	if holder, ok := a.claimResource(); !ok {
		return finished(adopting("%s has just adopted this %s", holder, a.kind.Name)), nil
	}
	next := *a.rec
	// A restored object knows whether it had created the resource that has its tag.
	next.Applied, next.Adopted = a.applied(), a.rec.Adopted || a.fills || !a.tagged || !a.rec.Restored
	var changes map[tree.Path]tree.Value
	if a.filling != nil {
		changes = a.filling.changes
	}
	if err := a.cluster.SaveAdoption(ctx, &next, changes); err != nil {
		return progress{}, err
	}
	if *a.rec = next; a.filling != nil {
		a.journal.add(a.filling.warnings...)
	}
	if err := a.saveApplied(ctx, a.rec.Applied); err != nil {
		return progress{}, err
	}
	if a.keepsTags() && !a.tagged {
		// An object that is bound already knows the resource by its tag from here on, and does not adopt again.
		if err := a.writeOwnerTag(ctx, writer); err != nil || !a.rec.Bound {
			return finished(adopting("waiting for AWS to show the owner tag")), err
		}
	}
	a.bind(a.seen)
	a.journal.add(outcome.Note("Adopted", "the existing %s is now this object's: %s", a.kind.Name, a.resource()))
	return finished(comparing()), nil
}

// claimResource keeps a second object away for as long as reads may not show the first one's hold.
func (p *pass) claimResource() (holder string, ok bool) {
	resource := p.resource()
	name := "adopt/" + resource.Account + "/" + resource.Region + "/" + resource.String()
	if holder, ok = p.claims.take(name, p.req.Owner, p.readAt); ok {
		p.claims.expire(name, p.req.Owner, p.now().Add(p.window))
	}
	return holder, ok
}

func (p *pass) ownerTagAction() plan.Action {
	return plan.Action{Part: "tags", Binding: p.kind.Tagging.Add, Paths: p.kind.Tagging.Fields[:1], Tags: p.withOwnerTag(nil)}
}

func (p *pass) writeOwnerTag(ctx context.Context, writer remote.Writer) error {
	switch result := (sender{p, writer}).sendAll(ctx, []plan.Action{p.ownerTagAction()}); {
	case len(result.faults) > 0:
		return result.faults[0]
	case len(result.persisting) > 0:
		return outcome.Stop(outcome.Terminal, outcome.ReasonDifferencePersists, "AWS accepted the owner tag and does not show it")
	case len(result.accepted) > 0:
		p.memory.taggedAt = p.now()
	}
	return nil
}

package engine

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
)

// planTakeOver makes a deleted object's resource this one's, with no write to AWS but the owner tag.
// What is known of its values comes along, so that no password is sent again.
func planTakeOver(ctx context.Context, p *pass) (step, error) {
	if err := checkAccessIsListed(ctx, p); err != nil {
		return step{}, err
	}
	from := p.others.predecessor
	if p.req.Preview && !p.rec.MayExist() {
		// A preview binds nothing for good, and so can show the edits that come with the rename.
		*p.rec = inheritedRecord(p, from)
		p.rec.Applied = p.followSecrets(p.rec.Applied)
		p.bind(p.seen)
		return planUpdate(ctx, p, gate.Adopt)
	}
	var actions []plan.Action
	if p.keepsTags() {
		actions = []plan.Action{p.ownerTagAction()}
	}
	return step{
		writes: describeWrites(actions),
		propose: func(context.Context) ([]*gate.Proposal, error) {
			return p.proposal(gate.Adopt, p.input(), p.planner.Changes(p.input(), actions)), nil
		},
		apply: func(ctx context.Context, writer remote.Writer) (progress, error) {
			return takeOver(ctx, p, writer, from)
		},
	}, nil
}

func takeOver(ctx context.Context, p *pass, writer remote.Writer, from *identity.Predecessor) (progress, error) {
	end, holder := p.claimFate(from.Owner)
	if holder != "" {
		return finished(adopting("%s is deleting this %s, or has just taken it", holder, p.kind.Name)), nil
	}
	defer func() { end(p.journal.tookOver) }()
	next := inheritedRecord(p, from)
	if err := p.cluster.SaveApplied(ctx, &next); err != nil {
		return progress{}, err
	}
	// If the reply to the tag is lost, the next pass claims the resource by it, and must find this record.
	*p.rec = next
	if p.keepsTags() {
		if err := p.writeOwnerTag(ctx, writer); err != nil {
			return progress{}, err
		}
	}
	p.bind(p.seen)
	p.journal.tookOver = true
	p.journal.add(outcome.Note("HandedOver", "took over %s from the %s %s", p.resource(), p.kind.Name, from.Name))
	return finished(adopting("comparing the resource that was handed over with spec")), nil
}

// inheritedRecord returns the heir's record, with what its predecessor knew.
func inheritedRecord(p *pass, from *identity.Predecessor) record.Record {
	old, next := from.Record, *p.rec
	next.Applied, next.Defaults, next.Defaulted = p.planner.Inherit(old.Applied, p.input()), old.Defaults, old.Defaulted
	next.Adopted, next.Intent = old.Adopted || p.rec.Adopted, nil
	next.Seals = map[string]secrets.Seal{}
	for digest, seal := range old.Seals {
		next.Seals[digest] = seal.ForHeir()
	}
	if old.Applied.SyncedByACK != 0 {
		next.Applied = p.planner.AssumeSent(next.Applied, p.spec.Desired)
	}
	return next
}

// claimFate lets only one of a deleted object's delete and its heirs' takeovers go ahead. It returns who
// holds the claim if another does. Otherwise end must follow, and says whether the claim was used.
func (p *pass) claimFate(owner string) (end func(used bool), holder string) {
	name := "fate/" + owner + "/" + p.resource().String() + "/" + p.seen.Incarnation()
	if holder, ok := p.claims.take(name, p.req.Owner, p.readAt); !ok {
		return nil, holder
	}
	return func(used bool) {
		until := p.now()
		if used {
			until = until.Add(p.window)
		}
		p.claims.expire(name, p.req.Owner, until)
	}, ""
}

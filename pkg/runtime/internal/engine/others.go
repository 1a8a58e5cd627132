package engine

import (
	"context"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// others is what the cluster's other objects have to do with the resource. Each is looked for only when it could matter.
type others struct {
	// holder names the one that has it.
	holder      string
	predecessor *identity.Predecessor
	heir        *identity.Heir
	referrers   []string
}

// findHeir looks for an object that is to have a deleted one's resource.
func (p *pass) findHeir(ctx context.Context, rec *record.Record) (err error) {
	if because := p.req.Deletion.RetainBecause; because != ownership.RetainsReadOnly && !p.req.Deletion.Wholesale && rec.HandedTo == "" {
		p.others.heir, err = p.cluster.Heir(ctx, rec)
	}
	return err
}

// findOthersBeforeDelete looks for the objects that still need the resource that was seen.
func (p *pass) findOthersBeforeDelete(ctx context.Context) (err error) {
	if !p.rec.Bound {
		// The record lacks the resource's id and ARN, by which another object may name it.
		bound := *p.rec
		p.bindIn(&bound, p.seen)
		if err := p.findHeir(ctx, &bound); err != nil {
			return err
		}
	}
	if err := p.findHolderOfOtherKind(ctx); err != nil {
		return err
	}
	// The search lists other kinds, so it waits until nothing else stands before the delete.
	facts, err := p.facts()
	if err == nil && !p.req.ForceDelete && ownership.Decide(facts).Verdict == ownership.Delete {
		p.others.referrers, err = p.cluster.Referrers(ctx)
	}
	return err
}

// findOthersBeforeTaking looks for the object that has the resource that was seen, unless this one plainly has.
func (p *pass) findOthersBeforeTaking(ctx context.Context) (err error) {
	tag := p.ownerTag()
	unaccounted := tag == ownership.NoTag && !p.seen.IsBoundTo(p.rec) && p.rec.Intent == nil
	if unaccounted || tag == ownership.OtherObjectTag {
		found, err := p.cluster.Predecessor(ctx, p.resource())
		if err != nil {
			return err
		}
		if found != nil && p.seen.IsBoundTo(found.Record) && (tag == ownership.NoTag || p.seen.Owner() == found.Owner) {
			p.others.predecessor = found
			return nil
		}
	}
	if p.seen.Settled() && (p.adopting() || unaccounted && p.rec.Bound) {
		p.others.holder, err = p.cluster.Holder(ctx, p.resource())
		return err
	}
	return p.findHolderOfOtherKind(ctx)
}

// findHolderOfOtherKind checks a resource that only the owner tag makes this object's, since that names no kind.
func (p *pass) findHolderOfOtherKind(ctx context.Context) (err error) {
	if p.ownerTag() == ownership.OurTag && !p.rec.MayExist() {
		p.others.holder, err = p.cluster.HolderOfOtherKind(ctx, p.resource())
	}
	return err
}

// findNamesake looks for a resource that has spec's unique values, and belongs to another object of the namespace.
// A search by owner tag misses it, and AWS would refuse a second.
func (p *pass) findNamesake(ctx context.Context) (*remote.Observation, error) {
	unique := p.kind.Unique
	if len(unique) == 0 || !p.spec.Desired.Get(unique[0]).Exists() || p.rec.MayExist() || len(p.req.Adoption.Fields) > 0 {
		return nil, nil
	}
	records, err := p.cluster.Namesakes(ctx, p.spec.Desired)
	if err != nil {
		return nil, err
	}
	for _, theirs := range records {
		if theirs.Location.OwnerAccountID != p.aws.Target.Account || !p.global && theirs.Location.Region != p.aws.Target.Region {
			continue
		}
		seen, err := p.aws.Refresh(ctx, remote.Remembered(p.kind, theirs))
		if err != nil {
			return nil, err
		}
		if seen != nil && p.hasUniqueValues(seen) {
			return seen, nil
		}
	}
	return nil, nil
}

// hasUniqueValues reports whether a resource has spec's value of each unique field, and none where spec has none.
func (p *pass) hasUniqueValues(seen *remote.Observation) bool {
	return !slices.ContainsFunc(p.kind.Unique, func(path tree.Path) bool {
		if wanted := p.spec.Desired.Get(path); wanted.Exists() {
			return !p.planner.Policies().Satisfied(path, wanted, seen.Get(path))
		}
		return !seen.Get(path).IsZero()
	})
}

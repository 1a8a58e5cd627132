package engine

import (
	"context"
	"maps"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// observe finds the resource that the object has, names or would have, and then settles on a spec.
func (p *pass) observe(ctx context.Context) (err error) {
	if !p.needsAWS() {
		return nil
	}
	p.readAt = p.now()
	switch {
	case p.req.Deletion != nil:
		p.rec.Usable = false
		if p.seen, err = p.findToDelete(ctx); p.seen == nil {
			return err
		}
		return p.findOthersBeforeDelete(ctx)
	case p.req.ReadOnly:
		p.seen, err = p.findToObserve(ctx)
	default:
		if p.seen, err = p.findToManage(ctx); p.seen == nil && err == nil {
			p.seen, err = p.findUnderAnyCluster(ctx)
		}
		if p.seen == nil && err == nil {
			p.seen, err = p.findNamesake(ctx)
		}
	}
	if err != nil {
		return err
	}
	p.rec.Early = nil
	if p.seen == nil {
		p.rec.Usable = false
		p.rec.Unpin()
	} else if !p.req.ReadOnly {
		if err := p.findOthersBeforeTaking(ctx); err != nil {
			return err
		}
	}
	if err := p.followStart(ctx); err != nil {
		return err
	}
	if err := p.settleSpec(ctx); err != nil {
		return err
	}
	// Hidden tags end the pass before any update, and may be hidden for just as long as a change is pending.
	if p.seen != nil && p.seen.TagsUnread != nil && p.seen.IsBoundTo(p.rec) {
		p.followSent()
	}
	return nil
}

func (p *pass) adopting() bool {
	return p.req.Adoption.Policy != "" && !p.req.ReadOnly && !p.rec.MayExist()
}

func (p *pass) findToManage(ctx context.Context) (*remote.Observation, error) {
	if ownership.StateOf(p.rec, p.kind) == ownership.Observed && len(p.req.Adoption.Fields) == 0 {
		p.rec.Usable = false
		seen, err := p.aws.Locate(ctx, p.rec)
		if err != nil || seen != nil && seen.Owner() != p.req.Owner {
			return seen, err
		}
		p.rec.Unpin()
	}
	if p.adopting() {
		return p.findToAdopt(ctx)
	}
	// This comes first, so that the read shows what a finished task did.
	if err := p.tasks().follow(ctx); err != nil {
		return nil, err
	}
	// Not even an annotation hints at an earlier resource.
	if !p.rec.MayExist() && !p.rec.Restored && p.rec.Applied.IsEmpty() {
		return p.aws.LocateFirst(ctx, p.rec)
	}
	return p.aws.Locate(ctx, p.rec)
}

func (p *pass) findToAdopt(ctx context.Context) (*remote.Observation, error) {
	p.rec.Unpin()
	fills := p.req.Adoption.Policy == annotation.Adopt
	if fills && len(p.req.Awaited(p.spec))+len(p.req.References.Pending) > 0 {
		return nil, p.waitForReferences()
	}
	search := remote.Search{Reader: p.aws, Given: p.req.Adoption.Fields, Partial: fills}
	seen, err := search.Run(ctx, p.rec)
	switch {
	case err != nil:
		return nil, err
	case seen == nil && !fills && search.ByHandle():
		// The id is of nothing, and a create may have followed before.
		return p.aws.Locate(ctx, p.rec)
	case seen != nil && fills:
		search.CompleteIdentity(seen)
	}
	p.aws.Identity = search.Identity
	return seen, nil
}

// findUnderAnyCluster looks for a restored object's resource where only the owner tag leads to it.
func (p *pass) findUnderAnyCluster(ctx context.Context) (*remote.Observation, error) {
	restored := ownership.StateOf(p.rec, p.kind) == ownership.Restored
	if !restored || p.kind.Named() || p.kind.Tagging == nil || p.kind.Find == nil || p.creationFacts().Asked {
		return nil, nil
	}
	search := p.aws
	if search.Request.Owner = p.req.Adoption.From; search.Request.Owner != "" {
		if seen, err := search.Locate(ctx, &record.Record{}); seen != nil || err != nil {
			return seen, err
		}
	}
	object := "/" + p.req.Commands.Namespace + "/" + p.req.Commands.Name
	search.Request.Owner = parts.AnyCluster + object
	seen, err := search.Locate(ctx, &record.Record{})
	if outcome.IsInvalid(err) {
		return nil, outcome.Stop(outcome.Terminal, outcome.ReasonNotOwned,
			"objects of this name in several clusters each own a %s in %s, so nothing is created. Their tag %s names each cluster.%s%s",
			p.kind.Name, p.where(), parts.OwnerTag,
			p.req.Commands.Set("To take one over, with the id of its cluster", annotation.AdoptFrom, "CLUSTER-ID"+object), offerRecreate(p))
	}
	return seen, err
}

func (p *pass) findToObserve(ctx context.Context) (*remote.Observation, error) {
	if p.rec.MayExist() {
		return p.aws.Locate(ctx, p.rec)
	}
	search := remote.Search{Reader: p.aws, Given: p.req.Adoption.Fields, Partial: true}
	seen, err := search.Run(ctx, p.rec)
	p.aws.Identity = search.Identity
	return seen, err
}

func (p *pass) findToDelete(ctx context.Context) (*remote.Observation, error) {
	if p.rec.MayExist() {
		return p.aws.Locate(ctx, p.rec)
	}
	// With no status to go by, only the owner tag could make a resource ours.
	if p.kind.Tagging == nil || p.kind.Named() && identity.Incomplete(p.kind, p.aws.Identity) {
		return nil, nil
	}
	seen, err := p.aws.Locate(ctx, p.rec)
	if awserr.Terminal(err) || outcome.IsInvalid(err) && p.kind.Named() {
		return nil, nil // AWS or a hook refuses the name, so nothing of ours has it.
	}
	return seen, err
}

// settleSpec picks the spec for a resource that exists or for a new one, and brings the record up to it.
func (p *pass) settleSpec(ctx context.Context) error {
	spec, err := p.req.SpecFor(ctx, p.seen != nil)
	if err != nil {
		return err
	}
	p.use(spec)
	p.rec.Defaulted = spec.Defaulted
	if p.rec.Bound && p.rec.Applied.SyncedByACK == p.req.Generation && p.req.Generation != 0 {
		p.rec.Applied = p.planner.AssumeSent(p.rec.Applied, p.spec.Desired)
	}
	p.rec.Applied = p.followSecrets(p.rec.Applied)
	return nil
}

// resource names what was seen.
func (p *pass) resource() identity.Resource {
	resource := identity.Resource{
		Account: p.aws.Target.Account, ARN: p.seen.ARN, Fields: identity.Of(p.kind, p.aws.Identity), Owner: p.seen.Owner(),
	}
	maps.Copy(resource.Fields, p.seen.PickedIdentity())
	resource.Incarnation = p.seen.Incarnation()
	if !p.global {
		resource.Region = p.aws.Target.Region
	}
	return resource
}

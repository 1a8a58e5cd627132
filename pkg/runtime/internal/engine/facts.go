package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// facts sums up the request, the record and the observation for ownership.Decide. It reads and changes nothing.
func (p *pass) facts() (f ownership.Facts, err error) {
	f = ownership.Facts{
		State: ownership.StateOf(p.rec, p.kind), Wish: wishOf(p.req), Data: p.kind.Data, Creation: p.creationFacts(),
	}
	if p.req.Deletion != nil {
		f.Deletion = p.deletionFacts()
	}
	if p.seen == nil {
		return f, nil
	}
	f.Resource = &ownership.Resource{
		Tag: p.ownerTag(), Stage: stageOf(p.seen), Recorded: p.seen.IsBoundTo(p.rec),
		LacksBoundary: p.boundary().isLacking(), Held: p.others.holder != "", Offered: strings.EqualFold(p.seen.Owner(), p.req.Adoption.From),
		JustTagged:     p.isRecent(p.memory.taggedAt),
		TagMayBeCopied: p.seen.TagsMayBeCopied || p.kind.Tagging != nil && p.kind.Tagging.Copied,
		Bequeathed:     p.others.predecessor != nil, Restorable: p.seen.Lifecycle().Restore != nil,
	}
	if !f.Resource.Recorded && (f.Resource.Tag != ownership.OurTag || !p.rec.MayExist()) {
		f.Resource.StrangeTags = slices.ContainsFunc(p.seen.UserTags().Keys(), func(key string) bool {
			return !slices.Contains(p.rec.Applied.TagKeys, key)
		})
		var misfits []tree.Path
		misfits, err = p.planner.Misfits(p.input())
		f.Resource.Misfit = len(misfits) > 0
	}
	return f, err
}

// isRecent reports whether AWS may not yet show a write that was sent at a time.
func (e *Engine) isRecent(sent time.Time) bool { return e.now().Before(sent.Add(e.window)) }

func wishOf(req *request.Request) ownership.Wish {
	switch {
	case req.Deletion != nil:
		return ownership.ToDelete
	case req.ReadOnly:
		return ownership.ToObserve
	case req.Adoption.Policy == annotation.Adopt:
		return ownership.ToAdopt
	case req.Adoption.Policy == annotation.AdoptOrCreate:
		return ownership.ToAdoptOrCreate
	}
	return ownership.ToManage
}

func stageOf(seen *remote.Observation) ownership.Stage {
	switch {
	case seen.In(seen.Lifecycle().Scheduled):
		return ownership.Scheduled
	case seen.In(seen.Lifecycle().Deleting):
		return ownership.Going
	case seen.Settled():
		return ownership.Settled
	}
	return ownership.Unsettled
}

func (p *pass) ownerTag() ownership.Tag {
	seen, rec := p.seen, p.rec
	if seen.TagsUnread != nil {
		matches := rec.Intent != nil && seen.AgreesWithStatus(rec) || seen.IsBoundTo(rec)
		if matches && rec.HandedTo == "" && seen.In(seen.Lifecycle().Failed) && awserr.WrongState(seen.TagsUnread) {
			return ownership.WithheldTag
		}
		return ownership.HiddenTag
	}
	switch owner := seen.Owner(); {
	case owner == "":
		return ownership.NoTag
	case owner == p.req.Owner:
		return ownership.OurTag
	case tags.Home(owner) == tags.Home(p.req.Owner):
		return ownership.OtherObjectTag
	case tags.Cluster(owner) == tags.Cluster(p.req.Owner):
		return ownership.OtherNamespaceTag
	}
	return ownership.OtherClusterTag
}

func (p *pass) creationFacts() ownership.Creation {
	kind, intent := p.kind, p.rec.Intent
	c := ownership.Creation{
		Idempotent: kind.CreateTakesToken, Named: kind.Named(), Overwrites: createOverwrites(kind),
		Tagged:  kind.TagsAtCreate() && kind.AlwaysTagged(),
		Asked:   p.req.Recreate != "" && p.req.Recreate == p.recreateToken(),
		Running: p.tasks().running(), Failed: p.tasks().failure(createPart) != nil,
		LacksReference: slices.ContainsFunc(p.req.Awaited(p.spec), func(path tree.Path) bool {
			return p.planner.Policies()[path].AtCreate || kind.TagsAtCreate() && path == kind.Tagging.Fields[0]
		}),
	}
	sent := p.rec.CreatedAt
	if intent != nil {
		sent, c.Dismissed = &intent.Time, strings.EqualFold(intent.Token, p.req.RetryCreate)
		c.Succeeded = intent.Time.Equal(p.rec.CreatedAt) && (p.seen == nil || p.seen.AgreesWithStatus(p.rec))
		c.TagsRefused = p.rec.TagsRefused
		// Find would miss what the create made, and might come upon someone else's resource.
		c.SearchEdited = p.rec.Applied.Search != "" && p.rec.Applied.Search != identity.SearchDigest(kind, p.spec.Desired)
	}
	// Stored times are cut to whole seconds.
	c.Recent = sent != nil && p.isRecent(sent.Truncate(time.Second).Add(time.Second))
	if intent == nil {
		c.Died, c.Stillborn = p.died(), p.rec.Start.Early
		c.Recent = c.Recent && p.rec.Start.Cause == "" // AWS has shown it, so its absence is no lag.
	}
	if kind.Named() {
		c.Searchable = kind.Find != nil || len(kind.Handles) == 0
	} else {
		// A search by owner tag misses a resource that has yet to be tagged.
		c.Searchable = kind.Find != nil && !c.SearchEdited && (kind.Tagging == nil || kind.MarkedAtCreate())
	}
	return c
}

func (p *pass) deletionFacts() ownership.Deletion {
	d := ownership.Deletion{
		Begun: !p.memory.deletedAt.IsZero(), Recent: p.isRecent(p.memory.deletedAt),
		JustAsked:     p.isRecent(p.req.Deletion.Since.Add(time.Second)),
		RetainBecause: p.req.Deletion.RetainBecause, Referred: len(p.others.referrers) > 0, Forced: p.req.ForceDelete,
		Insisted: p.req.Deletion.Insisted,
	}
	switch heir := p.others.heir; {
	case heir == nil:
	case heir.Bound:
		d.Heir = ownership.HeirHasIt
	case heir.Left:
		d.Heir = ownership.HeirLeft
	default:
		d.Heir = ownership.HeirWaits
	}
	return d
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// request is the first stage. It ends with a reader for the resource, unless AWS has no part in the pass.
func (p *pass) request(ctx context.Context) (err error) {
	p.req, err = p.cluster.Request(ctx)
	p.rec.Recognise(p.req.Mark)
	p.rec.Substitutions = p.req.Substitutions
	if err == nil && p.req.Deletion != nil && p.rec.Bound {
		err = p.findHeir(ctx, p.rec)
	}
	if err != nil || !p.needsAWS() {
		return err
	}
	spec, err := p.req.LikelySpec(ctx)
	if err != nil {
		return err
	}
	target, err := p.cluster.Target(ctx)
	if err != nil {
		return err
	}
	p.gate = gate.Gate{Preview: p.req.Preview, Policy: p.cluster.Policy()}
	p.aws = remote.Reader{
		Kind: p.kind, Policies: p.planner.Policies(), Target: target, Guarded: p.gate.Guards(),
		Request: parts.Request{Owner: p.req.Owner, ForceDelete: p.req.ForceDelete, Annotations: p.req.ForHooks},
	}
	if !p.req.ReadOnly {
		// Those whom a boundary limits must not create, adopt, edit or delete it.
		p.aws.Untouchable = target.Boundary
	}
	p.use(spec)
	p.aws.Identity = identity.Pinned(p.kind, p.rec.Identity, p.spec.Desired)
	if err := p.checkTarget(); err != nil || p.req.Deletion != nil {
		return err
	}
	if err := p.followNewParent(ctx); err != nil {
		return err
	}
	return cmp.Or(p.checkIdentity(), p.boundary().checkSpec())
}

func (p *pass) needsAWS() bool { return p.req.Deletion == nil || p.deletionFacts().NeedsRead() }

// use makes a spec the one that the rest of the pass works to.
func (p *pass) use(spec request.Spec) {
	spec.Desired = p.planner.Policies().Normalize(spec.Desired)
	p.spec, p.aws.Desired, p.aws.Secrets = spec, spec.Desired, spec.Secrets.Values
	if tagging := p.kind.Tagging; tagging != nil && tagging.Optional {
		// Whether spec has tags decides what a hook may have to do.
		p.aws.Desired = spec.Desired.With(tagging.Fields[0], p.req.Written.Get(tagging.Fields[0]))
	}
}

// checkTarget refuses to work in another account or region than the pinned one.
func (p *pass) checkTarget() error {
	switch pinned, target := p.rec.Location, p.aws.Target; {
	case pinned.OwnerAccountID != "" && pinned.OwnerAccountID != target.Account:
		return outcome.Stop(outcome.Terminal, outcome.ReasonTargetChanged,
			"the resource is in account %s, and the object now belongs to account %s. A resource cannot move: "+
				"undo the change to the namespace, its role or the controller's credentials.%s",
			pinned.OwnerAccountID, target.Account, p.req.Commands.EditNamespace("To edit the namespace"))
	case !p.global && pinned.Region != "" && pinned.Region != target.Region:
		return outcome.Stop(outcome.Terminal, outcome.ReasonTargetChanged,
			"the resource is in region %[1]s, and the object now belongs to region %[2]s. A resource cannot move: "+
				"undo the change, or keep the object where it is.%[3]s",
			pinned.Region, target.Region, p.req.Commands.Set("To keep it there", annotation.Region, pinned.Region))
	}
	return nil
}

// checkIdentity waits for a name that comes from a reference, and catches a new name that admission let through.
func (p *pass) checkIdentity() error {
	isHeld := func(path tree.Path) bool { return slices.Contains(p.spec.Held, path) }
	// A search that lacks a value which it goes by would fail, or come upon another resource.
	if slices.ContainsFunc(p.kind.Identity, isHeld) || !p.rec.MayExist() && slices.ContainsFunc(p.kind.FoundBy, isHeld) {
		return p.waitForReferences()
	}
	for _, path := range p.kind.Identity {
		pinned, desired := p.aws.Identity.Get(path), p.spec.Desired.Get(path)
		// A field that names an account means the object's own when it is left out.
		sameAccount := pinned.Exists() != desired.Exists() && cmp.Or(pinned.Text(), desired.Text()) == p.aws.Target.Account
		if !pinned.Equal(desired) && !sameAccount {
			return parts.Invalidf("%s identifies the resource and cannot change; set it back to %s.%s", path, pinned.JSON(), howToReplace(p))
		}
	}
	return nil
}

func (p *pass) waitForReferences() error {
	return outcome.Stop(outcome.Progressing, outcome.ReasonWaitingForReference, "%s", strings.Join(p.req.References.Waiting, "; "))
}

// input returns what the planner compares: the request, the record, and the resource if there is one.
func (p *pass) input() plan.Input {
	in := plan.Input{
		Desired: p.spec.Desired, Tags: p.withOwnerTag(p.req.Tags), Applied: p.rec.Applied,
		Held: slices.Clone(p.spec.Held), Pending: p.req.References.Pending, IgnoreDrift: p.spec.IgnoreDrift,
		Defaulted: slices.Collect(maps.Keys(p.spec.Defaults)), Unready: p.req.References.Unready,
	}
	if p.seen != nil {
		in.Observed, in.ObservedTags, in.Resend = p.seen.Fields, p.seen.ObservedTags, p.seen.Resend
	}
	return in
}

// keepsTags reports whether the resource is to have tags, the owner tag among them.
func (p *pass) keepsTags() bool {
	return p.kind.AlwaysTagged() || p.kind.Tagging != nil &&
		(p.seen == nil || p.seen.Owner() != "" || !maps.Equal(p.req.Tags, p.req.DefaultTags))
}

func (p *pass) withOwnerTag(own map[string]string) map[string]string {
	if !p.keepsTags() {
		return nil
	}
	all := map[string]string{}
	maps.Copy(all, own)
	for _, key := range p.req.VersionTags {
		if p.seen != nil && p.seen.ObservedTags[key] != "" && all[key] != "" {
			all[key] = p.seen.ObservedTags[key]
		}
	}
	all[parts.OwnerTag] = p.req.Owner
	return all
}

// wantedDigest changes with anything that the user asks for.
func (p *pass) wantedDigest() string {
	return tree.String(fmt.Sprint(p.spec.Desired.JSON(), p.req.Tags, p.req.ReconcileNow)).Digest()
}

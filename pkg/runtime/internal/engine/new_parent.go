package engine

import (
	"context"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// followNewParent lets go of a resource that has vanished with its parent, once the parent is back under another id.
// The object then starts afresh, and so has no claim to what the new parent may already hold.
func (p *pass) followNewParent(ctx context.Context) error {
	mayStartAfresh := p.kind.Data.Replaceable() && !p.req.ReadOnly && !p.req.Preview &&
		ownership.StateOf(p.rec, p.kind) == ownership.Owned
	if !mayStartAfresh || !p.onlyParentDiffers() || p.creationFacts().Recent {
		return nil
	}
	if seen, err := p.aws.Locate(ctx, p.rec); seen != nil || err != nil {
		return err
	}
	p.rec.Bound = false
	p.rec.Unpin()
	p.aws.Identity = identity.Pinned(p.kind, nil, p.spec.Desired)
	return nil
}

// onlyParentDiffers reports whether the identity has changed, and only where a reference can fill it.
func (p *pass) onlyParentDiffers() bool {
	changed := slices.DeleteFunc(slices.Clone(p.kind.Identity), func(path tree.Path) bool {
		return p.aws.Identity.Get(path).Equal(p.spec.Desired.Get(path))
	})
	return len(changed) > 0 && !slices.ContainsFunc(changed, func(path tree.Path) bool {
		takesReference := slices.ContainsFunc(p.kind.References, func(reference parts.Reference) bool {
			parent, _ := reference.Field.Split()
			return parent.Child(reference.Into) == path
		})
		return !takesReference || !p.spec.Desired.Get(path).Exists()
	})
}

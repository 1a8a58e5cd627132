package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// only returns what an object has at the paths.
func only(object tree.Value, paths []tree.Path) tree.Value {
	var part tree.Value
	for _, path := range paths {
		part = part.With(path, object.Get(path))
	}
	return part
}

// Unlisted returns the items of a collection that AWS has and spec does not.
func (p *Planner) Unlisted(collection *parts.Collection, desired, observed tree.Value) []tree.Value {
	listed, present := desired.Get(collection.Field), observed.Get(collection.Field)
	c := newItems(collection, p.policies, listed, present)
	return slices.DeleteFunc(c.split(present), func(have tree.Value) bool {
		return c.kept(have) || slices.ContainsFunc(c.split(listed), func(want tree.Value) bool { return c.sameItem(want, have) })
	})
}

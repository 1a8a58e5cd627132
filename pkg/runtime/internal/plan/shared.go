package plan

import (
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// mayRemove reports whether an item that AWS has and spec lacks is to go. In a shared collection, only one that spec
// has listed is, and the record goes on saying so for as long as AWS shows it.
func (d *draft) mayRemove(c items, have tree.Value, removed []tree.Path) bool {
	listsItems := len(c.split(d.Desired.Get(c.Field))) > 0
	if c.Shared == parts.NotShared || c.Shared == parts.SharedUnlessListed && listsItems {
		return !c.kept(have)
	}
	key := c.digestKey(have)
	digest, wasListed := d.Applied.Values[key]
	if !wasListed {
		return false
	}
	d.plan.Applied.Values[key] = digest
	if c.kept(have) {
		d.plan.Applied.Fields = append(d.plan.Applied.Fields, removed...)
		d.plan.Kept = append(
			d.plan.Kept,
			Kept{Path: tree.Path(fmt.Sprintf("%s[%q]", c.Field, have.Get(c.Key[0]).Text()))},
		)
	}
	return !c.kept(have)
}

// isOthersToFill reports whether a field's items are someone else's for as long as spec leaves it out.
func (p *Planner) isOthersToFill(path tree.Path) bool {
	return slices.ContainsFunc(p.kind.Updates, func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Field == path && collection.Shared == parts.SharedUnlessListed
	})
}

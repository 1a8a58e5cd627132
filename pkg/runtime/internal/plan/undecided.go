package plan

import (
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Unresolved stands for a reference, or a string with a substitution, whose value is not known.
const Unresolved = "(unresolved)"

// setAside picks out the items that cannot be acted on: those that wait for a reference, and
// those that contradict another of the same key.
func (d *draft) setAside(c items, all []tree.Value) (decided, undecided []tree.Value) {
	byKey := map[tree.Path]int{}
	for _, item := range all {
		byKey[c.digestKey(item)]++
	}
	for _, item := range all {
		key := c.digestKey(item)
		switch {
		case slices.ContainsFunc(item.Strings(), func(text string) bool { return slices.Contains(d.Pending, text) }):
			undecided = append(undecided, item)
		case key != "" && byKey[key] > 1:
			if !slices.ContainsFunc(undecided, func(other tree.Value) bool { return c.digestKey(other) == key }) {
				d.plan.Repeated = append(d.plan.Repeated, fmt.Sprintf("%s lists %s", c.Field, d.Show(c.path(), item).JSON()))
			}
			undecided = append(undecided, item)
		default:
			decided = append(decided, item)
		}
	}
	if len(undecided) > 0 {
		d.undecided = append(d.undecided, c.Field)
	}
	return decided, undecided
}

// couldBe reports whether an item in AWS may turn out to be the one that an undecided item means.
func (c items) couldBe(want, have tree.Value) bool {
	if !slices.Contains(want.Strings(), Unresolved) || c.isMap() && want.Keys()[0] != Unresolved {
		return c.sameItem(want, have)
	}
	return !slices.ContainsFunc(c.Key, func(path tree.Path) bool {
		wanted := want.Select(path)
		if slices.Contains(tree.List(wanted...).Strings(), Unresolved) {
			return len(have.Select(path)) == 0
		}
		return len(wanted) > 0 && !c.sameKey(path, want, have)
	})
}

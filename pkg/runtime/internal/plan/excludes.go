package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// withoutExcluded takes out of a write's target the values that spec does not set, and that its own fields exclude.
// What spec sets is sent, for AWS to judge.
func (d *draft) withoutExcluded(target tree.Value) tree.Value {
	for _, field := range d.kind.Fields {
		for _, excluded := range field.Excludes {
			if isUsed(d.written.Get(field.Path)) && !d.written.Get(excluded).Exists() {
				target = target.Without(excluded)
			}
		}
	}
	return target
}

// isUsed is false for the values by which spec says that it wants none. 0 is a number like any other.
func isUsed(value tree.Value) bool {
	none := []tree.Value{{}, tree.String(""), tree.List(), tree.MustParse("false")}
	return !slices.ContainsFunc(none, value.Equal)
}

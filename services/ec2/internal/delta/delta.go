// Package delta works out the members of a modify call that takes only what changes.
package delta

import (
	"net/netip"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// Without returns the items that others lacks; nil if there are none.
func Without(items, others []string) []string {
	var rest []string
	for _, item := range items {
		if !slices.Contains(others, item) && !slices.Contains(rest, item) {
			rest = append(rest, item)
		}
	}
	return rest
}

// Lists returns what to add and remove to get from observed to wanted. A nil wanted asks for no change.
func Lists(wanted, observed []string) (add, remove []string) {
	if wanted == nil {
		return nil, nil
	}
	return Without(wanted, observed), Without(observed, wanted)
}

// Changed returns wanted, or nil if AWS has it already.
func Changed[T comparable](wanted, observed *T) *T {
	if convert.Value(wanted) == convert.Value(observed) {
		return nil
	}
	return wanted
}

// CIDR spells a block as AWS does. Other text is left for AWS to refuse.
func CIDR(text string) string {
	if block, err := netip.ParsePrefix(text); err == nil {
		return block.Masked().String()
	}
	return text
}

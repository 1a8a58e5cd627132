package parts

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// Canonical spells a text as AWS does. One that does not parse is left for AWS to refuse.
func (c Comparison) Canonical(text string) string {
	switch c {
	case CompareIgnoreCase:
		return strings.ToLower(text)
	case CompareCIDR:
		if block, err := netip.ParsePrefix(text); err == nil {
			return block.Masked().String()
		}
	}
	return text
}

// Added returns the items of wanted that observed lacks; nil if there are none.
func (c Comparison) Added(wanted, observed []string) []string {
	return convert.Without(convert.Slice(wanted, c.Canonical), convert.Slice(observed, c.Canonical))
}

// Removed returns, in AWS's spelling, the items of observed that wanted lacks. A nil wanted asks for no change.
func (c Comparison) Removed(wanted, observed []string) []string {
	if wanted == nil {
		return nil
	}
	wanted = convert.Slice(wanted, c.Canonical)
	return convert.Without(convert.Where(observed, func(item string) bool { return !slices.Contains(wanted, c.Canonical(item)) }), nil)
}

// Package cidr spells address blocks.
package cidr

import "net/netip"

// Canonical spells a block as AWS does. Other text is left for AWS to refuse.
func Canonical(text string) string {
	if block, err := netip.ParsePrefix(text); err == nil {
		return block.Masked().String()
	}
	return text
}

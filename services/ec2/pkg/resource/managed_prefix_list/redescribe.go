package managedprefixlist

import (
	"context"
	"net/netip"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// redescribe deals with an entry whose description AWS refuses to change in place. It swaps the entry for others that
// hold the same addresses, and the next write swaps it back. No version of the list lacks an address.
func redescribe(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	present := descriptions(c.Observed.Entries)
	blocks := onlyRedescribed(descriptions(c.Spec.Entries), present)
	if !parts.HasCode(refusal, "InvalidRequest") || len(blocks) == 0 {
		return refusal
	}
	for _, block := range blocks {
		standIns, ok := standInsFor(block, present)
		if !ok || len(present)-1+len(standIns) > int(convert.Value(c.Observed.MaxEntries)) {
			continue
		}
		_, err := c.Client.ModifyManagedPrefixList(ctx, &sdk.ModifyManagedPrefixListInput{
			PrefixListId: c.Status.ID, CurrentVersion: c.Status.Version,
			RemoveEntries: []types.RemovePrefixListEntry{{Cidr: &block}}, AddEntries: standIns,
		})
		return err
	}
	remedy := "raise spec.maxEntries by one"
	if _, ok := standInsFor(blocks[0], present); !ok {
		remedy = "take the entry out of spec.entries and put it back, when a gap does no harm"
	}
	return parts.Invalidf("AWS changes the description of %s only by removing the entry, which would cut its access; "+
		"keep the old description, or %s: %v", blocks[0], remedy, refusal)
}

// standInsFor returns the entries to add so that the list holds a block's addresses without the block: none if a wider
// one is present, and else its halves. A single address has no halves.
func standInsFor(block string, present map[string]string) (standIns []types.AddPrefixListEntry, ok bool) {
	prefix, err := netip.ParsePrefix(block)
	if err != nil {
		return nil, false
	}
	for other := range present {
		wider, err := netip.ParsePrefix(other)
		if err == nil && wider.Bits() < prefix.Bits() && wider.Overlaps(prefix) {
			return nil, true
		}
	}
	if prefix.IsSingleIP() {
		return nil, false
	}
	upper := prefix.Addr().AsSlice()
	upper[prefix.Bits()/8] |= 0x80 >> (prefix.Bits() % 8)
	middle, _ := netip.AddrFromSlice(upper) // It has the length of an address.
	for _, start := range []netip.Addr{prefix.Addr(), middle} {
		half := netip.PrefixFrom(start, prefix.Bits()+1).String()
		if _, listed := present[half]; !listed {
			entry := types.AddPrefixListEntry{Cidr: &half, Description: convert.NonZero(present[block])}
			standIns = append(standIns, entry)
		}
	}
	return standIns, true
}

package managedprefixlist

import (
	"maps"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

// maxChanges is the most entries that one call adds, or removes. A later call sends the rest.
const maxChanges = 100

// dropRepeats keeps the first entry for each block, since a list holds a block once.
func dropRepeats(spec *api.ManagedPrefixListSpec) {
	seen := map[string]bool{}
	spec.Entries = slices.DeleteFunc(spec.Entries, func(entry api.AddPrefixListEntry) bool {
		block := parts.CompareCIDR.Canonical(convert.Value(entry.CIDR))
		repeated := seen[block]
		seen[block] = true
		return repeated
	})
}

func createWithFirstEntries(_ *call, input *sdk.CreateManagedPrefixListInput) error {
	input.Entries = input.Entries[:min(len(input.Entries), maxChanges)]
	return nil
}

func descriptions(entries []api.AddPrefixListEntry) map[string]string {
	byBlock := map[string]string{}
	for _, entry := range entries {
		byBlock[parts.CompareCIDR.Canonical(convert.Value(entry.CIDR))] = convert.Value(entry.Description)
	}
	return byBlock
}

// changeEntries adds and removes in one version, so that a full list can swap entries with no gap.
// Descriptions that change come last, in a version of their own, since AWS may refuse them.
func changeEntries(c *call, input *sdk.ModifyManagedPrefixListInput) error {
	wanted, present := descriptions(c.Spec.Entries), descriptions(c.Observed.Entries)
	add := func(block string) {
		if len(input.AddEntries) < maxChanges {
			entry := types.AddPrefixListEntry{Cidr: &block, Description: convert.NonZero(wanted[block])}
			input.AddEntries = append(input.AddEntries, entry)
		}
	}
	for _, block := range slices.Sorted(maps.Keys(wanted)) {
		if _, ok := present[block]; !ok {
			add(block)
		}
	}
	for _, block := range slices.Sorted(maps.Keys(present)) {
		if _, ok := wanted[block]; !ok && len(input.RemoveEntries) < maxChanges {
			input.RemoveEntries = append(input.RemoveEntries, types.RemovePrefixListEntry{Cidr: &block})
		}
	}
	for _, block := range onlyRedescribed(wanted, present) {
		add(block)
	}
	return nil
}

// onlyRedescribed returns the blocks whose description changes; none while blocks are to come or go.
func onlyRedescribed(wanted, present map[string]string) []string {
	blocks := slices.Sorted(maps.Keys(wanted))
	if !slices.Equal(blocks, slices.Sorted(maps.Keys(present))) {
		return nil
	}
	return slices.DeleteFunc(blocks, func(block string) bool { return wanted[block] == present[block] })
}

// shrinkLast holds back a size that is too small for the entries which the next step removes.
func shrinkLast(c *call, input *sdk.ModifyManagedPrefixListInput) error {
	switch size := int(convert.Value(input.MaxEntries)); {
	case input.MaxEntries == nil:
	case size < len(descriptions(c.Desired.Entries)):
		return parts.Invalidf("spec.maxEntries is %d, and spec.entries has more", size)
	case size < len(c.Observed.Entries):
		return parts.Waitf("the list shrinks once its old entries are gone")
	}
	return nil
}

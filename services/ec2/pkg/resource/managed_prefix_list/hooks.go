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
// Adding a block that is there changes its description.
func changeEntries(c *call, input *sdk.ModifyManagedPrefixListInput) error {
	wanted, present := descriptions(c.Spec.Entries), descriptions(c.Observed.Entries)
	for _, block := range slices.Sorted(maps.Keys(wanted)) {
		if description, ok := present[block]; (!ok || description != wanted[block]) && len(input.AddEntries) < maxChanges {
			input.AddEntries = append(input.AddEntries, types.AddPrefixListEntry{Cidr: &block, Description: convert.NonZero(wanted[block])})
		}
	}
	for _, block := range slices.Sorted(maps.Keys(present)) {
		if _, ok := wanted[block]; !ok && len(input.RemoveEntries) < maxChanges {
			input.RemoveEntries = append(input.RemoveEntries, types.RemovePrefixListEntry{Cidr: &block})
		}
	}
	return nil
}

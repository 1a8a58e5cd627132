package managedprefixlist

import (
	"fmt"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func changes(t *testing.T, wanted, present []api.AddPrefixListEntry) *sdk.ModifyManagedPrefixListInput {
	t.Helper()
	input := &sdk.ModifyManagedPrefixListInput{}
	if err := changeEntries(&call{Spec: &api.ManagedPrefixListSpec{Entries: wanted}, Observed: &api.ManagedPrefixListSpec{Entries: present}}, input); err != nil {
		t.Fatal(err)
	}
	return input
}

func TestOnlyAChangedEntryIsSent(t *testing.T) {
	input := changes(t,
		[]api.AddPrefixListEntry{{CIDR: new("10.0.0.1/24")}, {CIDR: new("10.0.1.0/24"), Description: new("new")}},
		[]api.AddPrefixListEntry{{CIDR: new("10.0.0.0/24")}, {CIDR: new("10.0.1.0/24"), Description: new("old")}})
	if len(input.AddEntries) != 1 || *input.AddEntries[0].Description != "new" || len(input.RemoveEntries) != 0 {
		t.Errorf("got %+v", input)
	}
}

func TestALargeChangeIsSplit(t *testing.T) {
	var wanted, present []api.AddPrefixListEntry
	for i := range 150 {
		wanted = append(wanted, api.AddPrefixListEntry{CIDR: new(fmt.Sprintf("10.1.%d.0/24", i))})
		present = append(present, api.AddPrefixListEntry{CIDR: new(fmt.Sprintf("10.2.%d.0/24", i))})
	}
	if input := changes(t, wanted, present); len(input.AddEntries) != 100 || len(input.RemoveEntries) != 100 {
		t.Errorf("adds %d and removes %d", len(input.AddEntries), len(input.RemoveEntries))
	}
}

func TestALongListIsCreatedWithWhatOneCallTakes(t *testing.T) {
	for listed, want := range map[int]int{0: 0, 100: 100, 150: 100} {
		input := &sdk.CreateManagedPrefixListInput{Entries: make([]types.AddPrefixListEntry, listed)}
		if err := createWithFirstEntries(nil, input); err != nil || len(input.Entries) != want {
			t.Errorf("of %d entries, %d are sent: %v", listed, len(input.Entries), err)
		}
	}
}

package fakeec2

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// entriesInACall is the most that one call adds or removes.
// Reported in hashicorp/terraform-provider-aws#49955: more are refused.
const entriesInACall = 100

func tooManyEntries() error {
	return fake.Errorf("InvalidParameterValue", "The number of entries per request cannot exceeds limit (100).")
}

// CreateManagedPrefixList limits the entries of one call.
func (f *Fake) CreateManagedPrefixList(
	ctx context.Context, in *ec2.CreateManagedPrefixListInput,
) (*ec2.CreateManagedPrefixListOutput, error) {
	if len(in.Entries) > entriesInACall {
		return nil, tooManyEntries()
	}
	return once(f, in.ClientToken, in, func() (*ec2.CreateManagedPrefixListOutput, error) {
		return f.moto.CreateManagedPrefixList(ctx, in)
	})
}

// DescribeManagedPrefixLists adds the size, and changes in progress.
func (f *Fake) DescribeManagedPrefixLists(
	ctx context.Context, in *ec2.DescribeManagedPrefixListsInput,
) (*ec2.DescribeManagedPrefixListsOutput, error) {
	out, err := f.moto.DescribeManagedPrefixLists(ctx, in)
	if err != nil {
		return nil, err
	}
	for i := range out.PrefixLists {
		list := &out.PrefixLists[i]
		list.MaxEntries = cmp.Or(f.listSizes[*list.PrefixListId], list.MaxEntries)
		if f.isBusy(list.PrefixListId) && list.State != types.PrefixListStateDeleteComplete {
			list.State = types.PrefixListStateModifyInProgress
		}
	}
	return out, nil
}

// ModifyManagedPrefixList checks the change, and takes time.
func (f *Fake) ModifyManagedPrefixList(
	ctx context.Context, in *ec2.ModifyManagedPrefixListInput,
) (*ec2.ModifyManagedPrefixListOutput, error) {
	lists, err := f.DescribeManagedPrefixLists(ctx, &ec2.DescribeManagedPrefixListsInput{
		PrefixListIds: []string{*in.PrefixListId},
	})
	if err != nil {
		return nil, err
	}
	if len(lists.PrefixLists) == 0 {
		return nil, fake.Errorf("InvalidPrefixListID.NotFound", "%s does not exist", *in.PrefixListId)
	}
	list := lists.PrefixLists[0]
	present, err := f.moto.GetManagedPrefixListEntries(ctx, &ec2.GetManagedPrefixListEntriesInput{PrefixListId: in.PrefixListId})
	if err != nil {
		return nil, err
	}
	if err := checkListChange(in, list, present.Entries); err != nil {
		return nil, err
	}
	f.listSizes[*in.PrefixListId] = cmp.Or(in.MaxEntries, list.MaxEntries)
	in.PrefixListName = cmp.Or(in.PrefixListName, list.PrefixListName) // moto would clear it.
	// Assumed: a change is in progress for a few seconds.
	f.takes(in.PrefixListId, 5*time.Second)
	return f.moto.ModifyManagedPrefixList(ctx, in)
}

func checkListChange(in *ec2.ModifyManagedPrefixListInput, list types.ManagedPrefixList, present []types.PrefixListEntry) error {
	changesEntries := len(in.AddEntries)+len(in.RemoveEntries) > 0
	addsAgain := slices.ContainsFunc(in.AddEntries, func(added types.AddPrefixListEntry) bool {
		return slices.ContainsFunc(present, func(one types.PrefixListEntry) bool { return *one.Cidr == *added.Cidr })
	})
	addsAndRemoves := slices.ContainsFunc(in.AddEntries, func(added types.AddPrefixListEntry) bool {
		return slices.ContainsFunc(in.RemoveEntries, func(one types.RemovePrefixListEntry) bool {
			return *one.Cidr == *added.Cidr
		})
	})
	switch size := int(aws.ToInt32(cmp.Or(in.MaxEntries, list.MaxEntries))); {
	case max(len(in.AddEntries), len(in.RemoveEntries)) > entriesInACall:
		return tooManyEntries()
	// Reported in hashicorp/terraform-provider-aws#26034: the size and the entries change in separate calls.
	case changesEntries && in.MaxEntries != nil:
		return badCombination("You cannot modify the entries and the maximum entries in the same request.")
	// Reported in aws-controllers-k8s/ec2-controller#368: a version goes only with a change of entries.
	case !changesEntries && in.CurrentVersion != nil:
		return badCombination("You cannot include a version unless your request includes a modification to the entries")
	// API reference, ModifyManagedPrefixList: a version that is not the current one fails.
	case changesEntries && aws.ToInt64(in.CurrentVersion) != aws.ToInt64(list.Version):
		return fake.Errorf("PrefixListVersionMismatch", "The prefix list has the incorrect version number.")
	// Reported in hashicorp/terraform-provider-aws#43661: a new description takes a removal, then an add.
	case addsAndRemoves:
		return fake.Errorf("InvalidParameterValue", "A block cannot be both added and removed.")
	// Assumed: a block that is there cannot be added again, as a comment in Terraform's AWS provider says.
	case addsAgain:
		return fake.Errorf("InvalidRequest", "The request received was invalid.")
	// Assumed: the code for more entries than the size allows.
	case len(present)+len(in.AddEntries)-len(in.RemoveEntries) > size:
		return fake.Errorf("InvalidParameterValue", "The prefix list would have more than %d entries.", size)
	}
	return nil
}

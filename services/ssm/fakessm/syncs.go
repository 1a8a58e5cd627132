package fakessm

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"
)

// API reference, CreateResourceDataSync: the type is SyncToDestination by default.
// Assumed: so it is for a list and a delete.
func typeOr(given *string) string { return cmp.Or(aws.ToString(given), "SyncToDestination") }

func withState(source *types.ResourceDataSyncSource) *types.ResourceDataSyncSourceWithState {
	if source == nil {
		return nil
	}
	return &types.ResourceDataSyncSourceWithState{
		AwsOrganizationsSource:  source.AwsOrganizationsSource,
		EnableAllOpsDataSources: source.EnableAllOpsDataSources,
		IncludeFutureRegions:    source.IncludeFutureRegions,
		SourceRegions:           source.SourceRegions,
		SourceType:              source.SourceType,
	}
}

func (f *Fake) sync(name, syncType *string) (*types.ResourceDataSyncItem, error) {
	if item := f.syncs[*name]; item != nil && *item.SyncType == typeOr(syncType) {
		return item, nil
	}
	return nil, &types.ResourceDataSyncNotFoundException{SyncName: name}
}

// CreateResourceDataSync refuses a name that is taken.
func (f *Fake) CreateResourceDataSync(
	_ context.Context,
	in *sdk.CreateResourceDataSyncInput,
) (*sdk.CreateResourceDataSyncOutput, error) {
	if f.syncs[*in.SyncName] != nil {
		return nil, &types.ResourceDataSyncAlreadyExistsException{SyncName: in.SyncName}
	}
	f.syncs[*in.SyncName] = &types.ResourceDataSyncItem{
		SyncName: in.SyncName, SyncType: new(typeOr(in.SyncType)), S3Destination: in.S3Destination,
		SyncSource: withState(in.SyncSource), SyncCreatedTime: new(f.Now()),
	}
	return &sdk.CreateResourceDataSyncOutput{}, nil
}

// ListResourceDataSync lists those of one type.
func (f *Fake) ListResourceDataSync(
	_ context.Context,
	in *sdk.ListResourceDataSyncInput,
) (*sdk.ListResourceDataSyncOutput, error) {
	out := &sdk.ListResourceDataSyncOutput{ResourceDataSyncItems: []types.ResourceDataSyncItem{}}
	for _, name := range slices.Sorted(maps.Keys(f.syncs)) {
		if item, err := f.sync(&name, in.SyncType); err == nil {
			out.ResourceDataSyncItems = append(out.ResourceDataSyncItems, *item)
		}
	}
	return out, nil
}

// UpdateResourceDataSync replaces the source.
func (f *Fake) UpdateResourceDataSync(
	_ context.Context,
	in *sdk.UpdateResourceDataSyncInput,
) (*sdk.UpdateResourceDataSyncOutput, error) {
	item, err := f.sync(in.SyncName, in.SyncType)
	if err == nil {
		item.SyncSource = withState(in.SyncSource)
	}
	return &sdk.UpdateResourceDataSyncOutput{}, err
}

// DeleteResourceDataSync goes by name and type.
func (f *Fake) DeleteResourceDataSync(
	_ context.Context,
	in *sdk.DeleteResourceDataSyncInput,
) (*sdk.DeleteResourceDataSyncOutput, error) {
	_, err := f.sync(in.SyncName, in.SyncType)
	if err == nil {
		delete(f.syncs, *in.SyncName)
	}
	return &sdk.DeleteResourceDataSyncOutput{}, err
}

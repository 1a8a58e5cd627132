package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func named(path parts.Path, value *string) parts.Listed {
	return parts.Listed{Fields: map[parts.Path]string{path: convert.Value(value)}}
}

// listOwnDocuments leaves out the thousands that AWS and other accounts share.
func listOwnDocuments(ctx context.Context, c *call) ([]parts.Listed, error) {
	input := &sdk.ListDocumentsInput{
		Filters: []types.DocumentKeyValuesFilter{{Key: new("Owner"), Values: []string{"Self"}}},
	}
	return convert.All(
		ctx,
		sdk.NewListDocumentsPaginator(c.Client, input),
		func(page *sdk.ListDocumentsOutput) []parts.Listed {
			return convert.Slice(page.DocumentIdentifiers, func(item types.DocumentIdentifier) parts.Listed {
				return named("spec.name", item.Name)
			})
		},
	)
}

func listOwnBaselines(ctx context.Context, c *call) ([]parts.Listed, error) {
	input := &sdk.DescribePatchBaselinesInput{
		Filters: []types.PatchOrchestratorFilter{{Key: new("OWNER"), Values: []string{"Self"}}},
	}
	pages := sdk.NewDescribePatchBaselinesPaginator(c.Client, input)
	return convert.All(ctx, pages, func(page *sdk.DescribePatchBaselinesOutput) []parts.Listed {
		return convert.Slice(page.BaselineIdentities, func(item types.PatchBaselineIdentity) parts.Listed {
			return named("status.baselineID", item.BaselineId)
		})
	})
}

// listEverySync asks for each type in turn, since a list shows one.
func listEverySync(ctx context.Context, c *call) (found []parts.Listed, _ error) {
	for _, syncType := range []string{"SyncToDestination", "SyncFromSource"} {
		items, err := convert.All(ctx,
			sdk.NewListResourceDataSyncPaginator(c.Client, &sdk.ListResourceDataSyncInput{SyncType: &syncType}),
			func(page *sdk.ListResourceDataSyncOutput) []types.ResourceDataSyncItem {
				return page.ResourceDataSyncItems
			})
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			listed := named("spec.syncName", item.SyncName)
			listed.Fields["spec.syncType"] = syncType
			found = append(found, listed)
		}
	}
	return found, nil
}

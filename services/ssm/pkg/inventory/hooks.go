package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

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
			fields := map[parts.Path]string{"spec.syncName": convert.Value(item.SyncName), "spec.syncType": syncType}
			found = append(found, parts.Listed{Fields: fields})
		}
	}
	return found, nil
}

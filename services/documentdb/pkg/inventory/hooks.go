package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"
	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

func judgeCluster(_ context.Context, _ *call, cluster types.DBCluster, listed *parts.Listed) {
	rdsapi.DocumentDB.Judge(rdsapi.OfEngine(cluster.Engine), listed)
}

func judgeInstance(_ context.Context, _ *call, instance types.DBInstance, listed *parts.Listed) {
	rdsapi.DocumentDB.Judge(rdsapi.OfEngine(instance.Engine), listed)
}

func judgeSubnetGroup(ctx context.Context, c *call, group types.DBSubnetGroup, listed *parts.Listed) {
	if convert.OneOf(group.DBSubnetGroupName, "default") {
		listed.Unfit = "it is one of AWS's defaults"
		return
	}
	output, err := c.Client.ListTagsForResource(ctx, &sdk.ListTagsForResourceInput{ResourceName: group.DBSubnetGroupArn})
	if listed.Err = err; err != nil {
		return
	}
	tags := convert.ToEntries(output.TagList, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
	rdsapi.DocumentDB.JudgeSubnetGroup(tags, listed, func() ([]string, error) {
		pages := sdk.NewDescribeDBClustersPaginator(c.Client, &sdk.DescribeDBClustersInput{})
		return convert.All(ctx, pages, func(page *sdk.DescribeDBClustersOutput) []string {
			return convert.Pluck(convert.Where(page.DBClusters, func(cluster types.DBCluster) bool {
				return convert.OneOf(cluster.DBSubnetGroup, convert.Value(group.DBSubnetGroupName))
			}), func(cluster types.DBCluster) *string { return cluster.Engine })
		})
	})
}

package inventory

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

// judgeEngine passes over the snapshots and global clusters of the services that share this API.
func judgeEngine(engine *string, listed *parts.Listed) {
	if convert.OneOf(engine, "docdb", "neptune") {
		listed.ManagedBy = "the service " + *engine
	}
}

func judgeCluster(_ context.Context, _ *call, cluster types.DBCluster, listed *parts.Listed) {
	rdsapi.RDS.Judge(rdsapi.OfEngine(cluster.Engine), listed)
}

func judgeGlobalCluster(_ context.Context, _ *call, cluster types.GlobalCluster, listed *parts.Listed) {
	judgeEngine(cluster.Engine, listed)
}

func judgeInstance(_ context.Context, _ *call, instance types.DBInstance, listed *parts.Listed) {
	rdsapi.RDS.Judge(rdsapi.OfEngine(instance.Engine), listed)
	cluster := convert.Value(instance.DBClusterIdentifier)
	switch {
	case cluster == "":
	case convert.OneOf(instance.Engine, "mysql", "postgres"):
		listed.Unfit = "it is a member of the Multi-AZ cluster " + cluster
	case strings.HasPrefix(convert.Value(instance.DBInstanceIdentifier), "application-autoscaling-"):
		listed.Unfit = "it is a replica that Auto Scaling added to the cluster " + cluster
	}
}

// ignoreBuiltIn leaves out a cluster's own writer and reader, which have no identifier.
func ignoreBuiltIn(_ context.Context, _ *call, endpoint types.DBClusterEndpoint, listed *parts.Listed) {
	listed.Ignored = convert.Value(endpoint.DBClusterEndpointIdentifier) == ""
}

func judgeSubnetGroup(ctx context.Context, c *call, group types.DBSubnetGroup, listed *parts.Listed) {
	if judgeDefault(group.DBSubnetGroupName, listed); listed.Unfit != "" {
		return
	}
	output, err := c.Client.ListTagsForResource(ctx, &sdk.ListTagsForResourceInput{ResourceName: group.DBSubnetGroupArn})
	if listed.Err = err; err != nil {
		return
	}
	tags := convert.ToEntries(output.TagList, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
	rdsapi.RDS.JudgeSubnetGroup(tags, listed, func() ([]string, error) {
		pages := sdk.NewDescribeDBClustersPaginator(c.Client, &sdk.DescribeDBClustersInput{})
		return convert.All(ctx, pages, func(page *sdk.DescribeDBClustersOutput) []string {
			return convert.Pluck(convert.Where(page.DBClusters, func(cluster types.DBCluster) bool {
				return convert.OneOf(cluster.DBSubnetGroup, convert.Value(group.DBSubnetGroupName))
			}), func(cluster types.DBCluster) *string { return cluster.Engine })
		})
	})
}

func judgeParameterGroup(_ context.Context, _ *call, group types.DBParameterGroup, listed *parts.Listed) {
	judgeDefault(group.DBParameterGroupName, listed)
}

func judgeClusterParameterGroup(_ context.Context, _ *call, group types.DBClusterParameterGroup, listed *parts.Listed) {
	judgeDefault(group.DBClusterParameterGroupName, listed)
}

func judgeDefault(name *string, listed *parts.Listed) {
	if text := convert.Value(name); text == "default" || strings.HasPrefix(text, "default.") {
		listed.Unfit = "it is one of AWS's defaults"
	}
}

func judgeSnapshot(_ context.Context, _ *call, snapshot types.DBSnapshot, listed *parts.Listed) {
	judgeSnapshotType(snapshot.SnapshotType, listed)
}

func judgeClusterSnapshot(_ context.Context, _ *call, snapshot types.DBClusterSnapshot, listed *parts.Listed) {
	judgeEngine(snapshot.Engine, listed)
	judgeSnapshotType(snapshot.SnapshotType, listed)
}

func judgeSnapshotType(snapshotType *string, listed *parts.Listed) {
	switch convert.Value(snapshotType) {
	case "automated":
		listed.Unfit = "it is an automated snapshot, which AWS removes"
	case "awsbackup":
		listed.Unfit = "it is a recovery point of AWS Backup"
	}
}

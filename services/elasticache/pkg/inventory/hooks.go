package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const isDefault = "it is one of AWS's defaults"

func judgeSubnetGroup(_ context.Context, _ *call, group types.CacheSubnetGroup, listed *parts.Listed) {
	if convert.OneOf(group.CacheSubnetGroupName, "default") {
		listed.Unfit = isDefault
	}
}

func judgeParameterGroup(_ context.Context, _ *call, group types.CacheParameterGroup, listed *parts.Listed) {
	if strings.HasPrefix(convert.Value(group.CacheParameterGroupName), "default.") {
		listed.Unfit = isDefault
	} else if convert.Value(group.IsGlobal) {
		listed.ManagedBy = "a global datastore"
	}
}

func judgeUser(_ context.Context, _ *call, user types.User, listed *parts.Listed) {
	if id := convert.Value(user.UserId); id == "default" || strings.HasPrefix(id, "default.") {
		listed.Unfit = isDefault
	}
}

// judgeCluster passes over a group's members, which carry a copy of the group's tags.
func judgeCluster(_ context.Context, _ *call, cluster types.CacheCluster, listed *parts.Listed) {
	if group := convert.Value(cluster.ReplicationGroupId); group != "" {
		listed.Unfit = "it is a member of the replication group " + group
	}
}

func judgeSnapshot(_ context.Context, _ *call, snapshot types.Snapshot, listed *parts.Listed) {
	judgeAutomated(snapshot.SnapshotSource, listed)
}

func judgeServerlessSnapshot(_ context.Context, _ *call, snapshot types.ServerlessCacheSnapshot, listed *parts.Listed) {
	judgeAutomated(snapshot.SnapshotType, listed)
}

func judgeAutomated(source *string, listed *parts.Listed) {
	if convert.OneOf(source, "automated", "system") {
		listed.Unfit = "it is an automated snapshot, which AWS removes"
	}
}

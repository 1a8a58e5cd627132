package cluster

import (
	"context"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/memorydb/apis/v1alpha1"
)

const minutesInADay = 24 * 60

var defaultGroup = regexp.MustCompile(`^default\.memorydb-([a-z]+\d+)(.*)$`)

// sameGroup lets a default group stand for that of a later family, to which an upgrade has moved the cluster.
func sameGroup(desired, observed string) bool {
	want, have := defaultGroup.FindStringSubmatch(desired), defaultGroup.FindStringSubmatch(observed)
	return strings.EqualFold(desired, observed) || want != nil && have != nil && want[1] < have[1] && want[2] == have[2]
}

func observe(c *call, cluster *types.Cluster) error {
	// Where shards differ, one that is not as spec asks speaks for all.
	for _, shard := range cluster.Shards {
		if nodes := aws.ToInt32(shard.NumberOfNodes); nodes > 0 {
			c.Observed.NumReplicasPerShard = new(nodes - 1)
			if !convert.Fits(c.Desired.NumReplicasPerShard, c.Observed.NumReplicasPerShard) {
				break
			}
		}
	}
	// A topic that is switched off is still reported.
	if strings.EqualFold(aws.ToString(cluster.SnsTopicStatus), "inactive") {
		c.Observed.SNSTopicARN = nil
	}
	if acl := convert.Value(convert.Value(cluster.PendingUpdates).ACLs).ACLToApply; aws.ToString(acl) != "" {
		c.Busy = "MemoryDB is applying the ACL " + *acl
	}
	return nil
}

// explainChange shows why the nodes may not be as spec asks. An idle cluster is spared the two calls.
func explainChange(ctx context.Context, c *call) error {
	have, want, status := c.Observed, c.Desired, c.Status
	status.Events, status.AllowedScaleDownNodeTypes, status.AllowedScaleUpNodeTypes = nil, nil, nil
	if convert.Fits(want.NodeType, have.NodeType) && convert.Fits(want.NumShards, have.NumShards) &&
		convert.Fits(want.NumReplicasPerShard, have.NumReplicasPerShard) {
		return nil
	}
	allowed, err := c.Client.ListAllowedNodeTypeUpdates(ctx, &sdk.ListAllowedNodeTypeUpdatesInput{ClusterName: have.Name})
	if err != nil {
		return err
	}
	output, err := c.Client.DescribeEvents(ctx, &sdk.DescribeEventsInput{
		SourceType: types.SourceTypeCluster, SourceName: have.Name, Duration: aws.Int32(minutesInADay),
	})
	if err != nil {
		return err
	}
	status.AllowedScaleDownNodeTypes = allowed.ScaleDownNodeTypes
	status.AllowedScaleUpNodeTypes = allowed.ScaleUpNodeTypes
	status.Events = convert.Slice(output.Events, func(event types.Event) api.Event {
		return api.Event{
			Date: convert.Ptr(event.Date, convert.TimeFromSDK), Message: event.Message,
			SourceName: event.SourceName, SourceType: convert.NonZero(string(event.SourceType)),
		}
	})
	return nil
}

package cluster

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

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
	// These are optional in a reply, and one that lacks them shows no difference.
	have, want := c.Observed, c.Desired
	have.Engine, have.IPDiscovery = cmp.Or(have.Engine, want.Engine), cmp.Or(have.IPDiscovery, want.IPDiscovery)
	have.NetworkType = cmp.Or(have.NetworkType, want.NetworkType)
	// A topic that is switched off is still reported.
	if strings.EqualFold(aws.ToString(cluster.SnsTopicStatus), "inactive") {
		c.Observed.SNSTopicARN = nil
	}
	if acl := convert.Value(convert.Value(cluster.PendingUpdates).ACLs).ACLToApply; aws.ToString(acl) != "" {
		c.Busy = "MemoryDB is applying the ACL " + *acl
	}
	return nil
}

// whileNodesDiffer spares an idle cluster the reads that show why its nodes may not be as spec asks.
func whileNodesDiffer(ctx context.Context, c *call, next op) error {
	have, want := c.Observed, c.Desired
	if convert.Fits(want.NodeType, have.NodeType) && convert.Fits(want.NumShards, have.NumShards) &&
		convert.Fits(want.NumReplicasPerShard, have.NumReplicasPerShard) {
		c.Status.Events, c.Status.AllowedScaleDownNodeTypes, c.Status.AllowedScaleUpNodeTypes = nil, nil, nil
		return nil
	}
	return next(ctx, c)
}

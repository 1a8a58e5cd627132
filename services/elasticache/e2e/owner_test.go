package elasticache_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// The owner tag does not name the kind, so a node has the very tag of a CacheCluster that is named like its group.
func TestOwnerTagThatANodeHasFromItsGroupClaimsNothing(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.WaitReady(group(s, "sessions", "replicasPerNodeGroup: 1"))

	since := time.Now()
	namesake := s.Make("CacheCluster", "sessions", "cacheClusterID: sessions-002")
	s.WaitTerminal(namesake, "NotOwned", "copied")
	s.Delete(namesake)
	s.WaitGone(namesake)
	wantWrites(s, since)
}

func TestReplicaStaysItsObjectsWhenTheGroupIsTagged(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	first := group(s, "sessions", "")
	s.WaitReady(first)
	replica := cluster(s, "extra", "replicationGroupID: sessions")
	s.WaitReady(replica)

	// The handover writes the new object's owner tag to the group, and so to each node.
	renamed := s.Make("ReplicationGroup", "renamed", "replicationGroupID: sessions, description: Test")
	s.Run(0)
	s.Delete(first)
	s.WaitGone(first)
	s.WaitReady(renamed)
	s.Run(11 * time.Minute)
	s.WaitReady(replica)
	wantSettled(s)

	// A tag that is not the group's still counts.
	_, err := elasticache.NewFromConfig(s.AWS.Config).AddTagsToResource(t.Context(), &elasticache.AddTagsToResourceInput{
		ResourceName: new(replica.Field("status.ackResourceMetadata.arn")),
		Tags:         []types.Tag{{Key: new(parts.OwnerTag), Value: new("elsewhere/default/renamed")}},
	})
	s.Must(err)
	s.WaitTerminal(replica, "NotOwned")
	s.WantCalls(awsproxy.Match{Operation: "DeleteReplicationGroup"}, 0)
}

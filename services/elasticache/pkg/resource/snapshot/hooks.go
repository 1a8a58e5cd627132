package snapshot

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func refuseTwoSources(c *call, _ *sdk.CopySnapshotInput) error {
	if c.Spec.CacheClusterID != nil || c.Spec.ReplicationGroupID != nil {
		return parts.Invalidf("spec.sourceSnapshotName asks for a copy, which takes no spec.cacheClusterID or spec.replicationGroupID")
	}
	return nil
}

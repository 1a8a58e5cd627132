package multiregioncluster

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// observeSuffix takes off the prefix that MemoryDB gives the name for its region.
func observeSuffix(c *call, cluster *types.MultiRegionCluster) error {
	if _, suffix, found := strings.Cut(aws.ToString(cluster.MultiRegionClusterName), "-"); found {
		c.Observed.MultiRegionClusterNameSuffix = &suffix
	}
	return nil
}

// awaitMembers leaves each cluster's data to that cluster's own deletion, which takes a final snapshot.
func awaitMembers(c *call, _ *sdk.DeleteMultiRegionClusterInput) error {
	if members := c.Status.Clusters; len(members) > 0 {
		return parts.Waitf("it still has the cluster %s in %s",
			aws.ToString(members[0].ClusterName), aws.ToString(members[0].Region))
	}
	return nil
}

package cluster

import (
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// prepareCreate leaves a plain default group to MemoryDB, since the one that ACK wrote into spec may be of an earlier
// version.
func prepareCreate(_ *call, input *sdk.CreateClusterInput) error {
	if group := defaultGroup.FindStringSubmatch(aws.ToString(input.ParameterGroupName)); group != nil && group[2] == "" &&
		input.EngineVersion != nil {
		input.ParameterGroupName = nil
	}
	return nil
}

// leaveToMultiRegionCluster holds back a change that the members of a multi-Region cluster only get together.
func leaveToMultiRegionCluster(c *call, _ *sdk.UpdateClusterInput) error {
	if whole := aws.ToString(c.Observed.MultiRegionClusterName); whole != "" {
		return parts.Waitf("the multi-Region cluster %s sets this one's node type, shards, version and parameters; "+
			"give both objects the same values", whole)
	}
	return nil
}

// maxStem keeps a final snapshot's name within 40 characters.
const maxStem = 21

// nameFinalSnapshot tells this cluster's snapshot from that of an earlier one of the same name. A cluster has no id and
// no time of creation, so the time of a node stands in.
func nameFinalSnapshot(c *call, input *sdk.DeleteClusterInput) error {
	if input.FinalSnapshotName == nil {
		return nil
	}
	name, incarnation := aws.ToString(input.ClusterName), []string{c.ARN}
	for _, node := range convert.Value(convert.Head(c.Status.Shards)).Nodes {
		incarnation = append(incarnation, convert.Value(node.CreateTime).UTC().Format(time.RFC3339))
	}
	stem := name[:min(len(name), maxStem)]
	input.FinalSnapshotName = c.FinalSnapshot("final-snapshot-identifier", stem, strings.Join(incarnation, " "))
	return nil
}

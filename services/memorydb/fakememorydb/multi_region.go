package fakememorydb

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"
)

var errNoMultiRegion = &types.MultiRegionClusterNotFoundFault{Message: new("Multi-Region cluster not found")}

// The fake keeps a multi-Region cluster's members in one region.
func (f *Fake) membersOf(whole *types.MultiRegionCluster) (members []*types.Cluster) {
	for _, name := range slices.Sorted(maps.Keys(f.clusters)) {
		if key(f.clusters[name].MultiRegionClusterName) == *whole.MultiRegionClusterName {
			members = append(members, f.clusters[name])
		}
	}
	return members
}

// Assumed: one that is at work takes no change.
func (f *Fake) availableMultiRegion(name *string) (*types.MultiRegionCluster, error) {
	whole, err := find(f, f.multiRegion, name, errNoMultiRegion)
	if err == nil && *whole.Status != "available" {
		return nil, &types.InvalidMultiRegionClusterStateFault{Message: new("The cluster is " + *whole.Status)}
	}
	return whole, err
}

// CreateMultiRegionCluster answers the operation.
func (f *Fake) CreateMultiRegionCluster(
	_ context.Context, in *memorydb.CreateMultiRegionClusterInput,
) (*memorydb.CreateMultiRegionClusterOutput, error) {
	// API reference, CreateMultiRegionCluster: the name is the suffix, after a prefix for the region.
	name := "virxk-" + key(in.MultiRegionClusterNameSuffix)
	if _, err := find(f, f.multiRegion, &name, errNoMultiRegion); err == nil {
		return nil, &types.MultiRegionClusterAlreadyExistsFault{Message: new("Multi-Region cluster already exists")}
	}
	whole := &types.MultiRegionCluster{
		MultiRegionClusterName: &name, Status: new("available"), Description: in.Description, NodeType: in.NodeType,
		Engine: cmp.Or(lower(in.Engine), new("valkey")), EngineVersion: cmp.Or(in.EngineVersion, new("7.3")),
		NumberOfShards: cmp.Or(in.NumShards, aws.Int32(1)), TLSEnabled: cmp.Or(in.TLSEnabled, new(true)),
		MultiRegionParameterGroupName: cmp.Or(in.MultiRegionParameterGroupName, new("default.memorydb-valkey7.multiregion")),
	}
	arn := "arn:" + f.Partition() + ":memorydb::" + f.Account + ":multiregioncluster/" + name
	f.multiRegion[name], whole.ARN = whole, f.register(arn, in.Tags, &whole.Status)
	f.work(&whole.Status, "creating", accessTime, func() {})
	return &memorydb.CreateMultiRegionClusterOutput{MultiRegionCluster: whole}, nil
}

// DescribeMultiRegionClusters answers the operation.
func (f *Fake) DescribeMultiRegionClusters(
	_ context.Context, in *memorydb.DescribeMultiRegionClustersInput,
) (*memorydb.DescribeMultiRegionClustersOutput, error) {
	all, err := describe(f, f.multiRegion, in.MultiRegionClusterName, errNoMultiRegion)
	// Assumed: members are shown only on request.
	for index := range all {
		for _, c := range f.membersOf(&all[index]) {
			if aws.ToBool(in.ShowClusterDetails) {
				all[index].Clusters = append(all[index].Clusters, types.RegionalCluster{ClusterName: c.Name, Region: &f.Region})
			}
		}
	}
	return &memorydb.DescribeMultiRegionClustersOutput{MultiRegionClusters: all}, err
}

// UpdateMultiRegionCluster answers the operation.
func (f *Fake) UpdateMultiRegionCluster(
	_ context.Context, in *memorydb.UpdateMultiRegionClusterInput,
) (*memorydb.UpdateMultiRegionClusterOutput, error) {
	whole, err := f.availableMultiRegion(in.MultiRegionClusterName)
	if err != nil {
		return nil, err
	}
	// Assumed: one kind of change at a time.
	if in.NodeType != nil && in.ShardConfiguration != nil {
		return nil, badCombination("Only one kind of update can be made at a time")
	}
	f.work(&whole.Status, "updating", clusterTime, func() {
		set(&whole.Description, in.Description)
		set(&whole.EngineVersion, in.EngineVersion)
		set(&whole.MultiRegionParameterGroupName, in.MultiRegionParameterGroupName)
		set(&whole.NodeType, in.NodeType)
		if in.ShardConfiguration != nil {
			whole.NumberOfShards = &in.ShardConfiguration.ShardCount
		}
		// User guide, "Prerequisites and limitations": all members have the same node type and shards.
		for _, c := range f.membersOf(whole) {
			c.NodeType = whole.NodeType
			f.reshape(c, *whole.NumberOfShards, *c.Shards[0].NumberOfNodes-1)
		}
	})
	return &memorydb.UpdateMultiRegionClusterOutput{MultiRegionCluster: whole}, nil
}

// DeleteMultiRegionCluster answers the operation.
func (f *Fake) DeleteMultiRegionCluster(
	_ context.Context, in *memorydb.DeleteMultiRegionClusterInput,
) (*memorydb.DeleteMultiRegionClusterOutput, error) {
	whole, err := f.availableMultiRegion(in.MultiRegionClusterName)
	if err != nil {
		return nil, err
	}
	// Assumed: its members go first.
	if len(f.membersOf(whole)) > 0 {
		return nil, &types.InvalidMultiRegionClusterStateFault{Message: new("It still has regional clusters")}
	}
	f.work(&whole.Status, "deleting", accessTime, func() { delete(f.multiRegion, *whole.MultiRegionClusterName) })
	return &memorydb.DeleteMultiRegionClusterOutput{MultiRegionCluster: whole}, nil
}

package fakememorydb

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"
)

var errNoCluster = &types.ClusterNotFoundFault{Message: new("Cluster not found")}

// Assumed: the node types, from the smallest.
var nodeTypes = []string{"db.t4g.small", "db.t4g.medium", "db.r7g.large", "db.r7g.xlarge", "db.r7g.2xlarge"}

// Reported in hashicorp/terraform-provider-aws#41623: a cluster that is updating cannot be deleted.
// Assumed: so for any change.
func (f *Fake) availableCluster(name *string) (*types.Cluster, error) {
	c, err := find(f, f.clusters, name, errNoCluster)
	if err == nil && *c.Status != "available" {
		return nil, &types.InvalidClusterStateFault{Message: new("The cluster has status " + *c.Status)}
	}
	return c, err
}

// API reference, DescribeClusters: the number of replicas shows only in each shard's nodes.
func (f *Fake) reshape(c *types.Cluster, shards, replicas int32) {
	c.NumberOfShards, c.Shards = &shards, nil
	for index := range shards {
		c.Shards = append(c.Shards, types.Shard{
			Name: new(fmt.Sprintf("%04d", index+1)), Status: new("available"), NumberOfNodes: new(replicas + 1),
			Nodes: slices.Repeat([]types.Node{{CreateTime: new(f.Now()), Status: new("available")}}, int(replicas)+1),
		})
	}
}

// Assumed: a default group follows the engine and its version, and a group must be of their family.
func (f *Fake) groupFor(asked, present *string, engine, version string) (*string, error) {
	family := engine + version[:1]
	if asked == nil && (present == nil || strings.HasPrefix(*present, "default.")) {
		return new("default.memorydb-" + family), nil
	}
	group, err := find(f, f.parameterGroups, cmp.Or(asked, present), errNoParameterGroup)
	if err != nil {
		return nil, err
	}
	if *group.Family != "memorydb_"+family {
		return nil, badCombination("Expected a parameter group of family memorydb_" + family)
	}
	return group.Name, nil
}

func memberships(ids []string) (groups []types.SecurityGroupMembership) {
	for _, id := range slices.Backward(ids) {
		groups = append(groups, types.SecurityGroupMembership{SecurityGroupId: &id, Status: new("active")})
	}
	return groups
}

// Assumed: a key comes back as its ARN.
func (f *Fake) keyARN(id *string) *string {
	if id == nil || strings.HasPrefix(*id, "arn:") {
		return id
	}
	return new(f.ARN("kms", "key/"+*id))
}

// CreateCluster answers the operation.
func (f *Fake) CreateCluster(
	_ context.Context, in *memorydb.CreateClusterInput,
) (*memorydb.CreateClusterOutput, error) {
	name := key(in.ClusterName)
	if _, err := find(f, f.clusters, &name, errNoCluster); err == nil {
		return nil, &types.ClusterAlreadyExistsFault{Message: new("Cluster already exists")}
	}
	engine, version := cmp.Or(key(in.Engine), "redis"), cmp.Or(aws.ToString(in.EngineVersion), "7.1")
	group, err := f.groupFor(in.ParameterGroupName, nil, engine, version)
	_, aclErr := f.activeACL(in.ACLName)
	whole := f.multiRegion[key(in.MultiRegionClusterName)]
	switch subnetGroup := key(in.SubnetGroupName); {
	case cmp.Or(err, aclErr) != nil:
		return nil, cmp.Or(err, aclErr)
	case subnetGroup != "" && subnetGroup != "default" && f.subnetGroups[subnetGroup] == nil:
		return nil, errNoSubnetGroup
	case in.SnapshotName != nil && f.snapshots[key(in.SnapshotName)] == nil:
		return nil, errNoSnapshot
	case in.MultiRegionClusterName != nil && whole == nil:
		return nil, errNoMultiRegion
	}
	// Reported in go-to-k/cdk-real-drift#1503: a cluster gets a shard, a replica, TLS and no backups.
	c := &types.Cluster{
		Name: &name, Status: new("available"), ACLName: lower(in.ACLName), NodeType: in.NodeType, Engine: &engine,
		EngineVersion: &version, ParameterGroupName: group, ParameterGroupStatus: new("in-sync"),
		Description: in.Description, KmsKeyId: f.keyARN(in.KmsKeyId), SecurityGroups: memberships(in.SecurityGroupIds),
		SubnetGroupName: cmp.Or(lower(in.SubnetGroupName), new("default")), TLSEnabled: cmp.Or(in.TLSEnabled, new(true)),
		SnapshotRetentionLimit: cmp.Or(in.SnapshotRetentionLimit, aws.Int32(0)), SnsTopicArn: in.SnsTopicArn,
		SnapshotWindow:          cmp.Or(in.SnapshotWindow, new("03:00-04:00")),
		MaintenanceWindow:       cmp.Or(lower(in.MaintenanceWindow), new("wed:08:00-wed:09:00")),
		AutoMinorVersionUpgrade: cmp.Or(in.AutoMinorVersionUpgrade, new(true)),
		DataTiering:             types.DataTieringStatus(strconv.FormatBool(aws.ToBool(in.DataTiering))),
		NetworkType:             cmp.Or(in.NetworkType, "ipv4"), IpDiscovery: cmp.Or(in.IpDiscovery, "ipv4"),
		MultiRegionClusterName: in.MultiRegionClusterName,
		ClusterEndpoint: &types.Endpoint{
			Address: new("clustercfg." + name + ".memorydb.amazonaws.com"), Port: cmp.Or(aws.ToInt32(in.Port), 6379),
		},
	}
	if c.SnsTopicArn != nil {
		c.SnsTopicStatus = new("active")
	}
	f.reshape(c, *cmp.Or(in.NumShards, aws.Int32(1)), *cmp.Or(in.NumReplicasPerShard, aws.Int32(1)))
	f.clusters[name], c.ARN = c, f.register(f.ARN("memorydb", "cluster/"+name), in.Tags, &c.Status)
	f.work(&c.Status, "creating", clusterTime, func() {})
	return &memorydb.CreateClusterOutput{Cluster: c}, nil
}

// DescribeClusters answers the operation.
func (f *Fake) DescribeClusters(
	_ context.Context, in *memorydb.DescribeClustersInput,
) (*memorydb.DescribeClustersOutput, error) {
	clusters, err := describe(f, f.clusters, in.ClusterName, errNoCluster)
	// API reference, DescribeClusters: shards are shown only on request.
	for index := range clusters {
		if !aws.ToBool(in.ShowShardDetails) {
			clusters[index].Shards = nil
		}
	}
	return &memorydb.DescribeClustersOutput{Clusters: clusters}, err
}

// ListAllowedNodeTypeUpdates answers the operation.
func (f *Fake) ListAllowedNodeTypeUpdates(
	_ context.Context, in *memorydb.ListAllowedNodeTypeUpdatesInput,
) (*memorydb.ListAllowedNodeTypeUpdatesOutput, error) {
	c, err := f.availableCluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	index := slices.Index(nodeTypes, *c.NodeType)
	return &memorydb.ListAllowedNodeTypeUpdatesOutput{
		ScaleDownNodeTypes: nodeTypes[:max(index, 0)], ScaleUpNodeTypes: nodeTypes[index+1:],
	}, nil
}

// slowChanges counts the kinds of change in a request that replace or add nodes.
func slowChanges(in *memorydb.UpdateClusterInput) int {
	return len(slices.DeleteFunc([]bool{
		in.NodeType != nil, in.ShardConfiguration != nil, in.ReplicaConfiguration != nil,
		in.Engine != nil || in.EngineVersion != nil,
	}, func(given bool) bool { return !given }))
}

func (f *Fake) checkUpdate(c *types.Cluster, in *memorydb.UpdateClusterInput) error {
	switch slow := slowChanges(in); {
	// Assumed: one kind of change at a time.
	case slow > 1 || slow == 1 && cmp.Or(in.ACLName, in.Description, in.SnsTopicArn) != nil:
		return badCombination("Only one kind of update can be made at a time")
	// API reference, ListAllowedNodeTypeUpdates: a node type must be one that it returns.
	case in.NodeType != nil && !slices.Contains(nodeTypes, *in.NodeType):
		return badValue("Invalid node type: " + *in.NodeType)
	// User guide, "Prerequisites and limitations": the members of a multi-Region cluster may differ in replicas only.
	case slow == 1 && in.ReplicaConfiguration == nil && c.MultiRegionClusterName != nil:
		return badValue("The cluster is part of a multi-Region cluster")
	case in.ACLName != nil:
		_, err := f.activeACL(in.ACLName)
		return err
	}
	return nil
}

// UpdateCluster answers the operation.
func (f *Fake) UpdateCluster(
	_ context.Context, in *memorydb.UpdateClusterInput,
) (*memorydb.UpdateClusterOutput, error) {
	c, err := f.availableCluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	engine, version := cmp.Or(lower(in.Engine), c.Engine), cmp.Or(in.EngineVersion, c.EngineVersion)
	group, err := f.groupFor(in.ParameterGroupName, c.ParameterGroupName, *engine, *version)
	if err := cmp.Or(err, f.checkUpdate(c, in)); err != nil {
		return nil, err
	}
	set(&c.Description, in.Description)
	set(&c.MaintenanceWindow, lower(in.MaintenanceWindow))
	set(&c.SnapshotRetentionLimit, in.SnapshotRetentionLimit)
	set(&c.SnapshotWindow, in.SnapshotWindow)
	c.IpDiscovery = cmp.Or(in.IpDiscovery, c.IpDiscovery)
	// Assumed: a topic that is switched off is still shown, and an empty list of security groups changes nothing.
	if set(&c.SnsTopicStatus, in.SnsTopicStatus); aws.ToString(in.SnsTopicArn) != "" {
		c.SnsTopicArn = in.SnsTopicArn
	}
	if len(in.SecurityGroupIds) > 0 {
		c.SecurityGroups = memberships(in.SecurityGroupIds)
	}
	// API reference, ClusterPendingUpdates: an ACL is pending for a while.
	if in.ACLName != nil {
		c.PendingUpdates = &types.ClusterPendingUpdates{ACLs: &types.ACLsUpdateStatus{ACLToApply: lower(in.ACLName)}}
		f.After(clusterTime, func() { c.ACLName, c.PendingUpdates = lower(in.ACLName), nil })
	}
	if slowChanges(in) == 0 {
		c.ParameterGroupName = group
		return &memorydb.UpdateClusterOutput{Cluster: c}, nil
	}
	shards := cmp.Or(in.ShardConfiguration, &types.ShardConfigurationRequest{ShardCount: *c.NumberOfShards})
	replicas := cmp.Or(in.ReplicaConfiguration,
		&types.ReplicaConfigurationRequest{ReplicaCount: *c.Shards[0].NumberOfNodes - 1})
	f.work(&c.Status, "updating", clusterTime, func() {
		set(&c.NodeType, in.NodeType)
		c.Engine, c.EngineVersion, c.ParameterGroupName = engine, version, group
		f.reshape(c, shards.ShardCount, replicas.ReplicaCount)
	})
	return &memorydb.UpdateClusterOutput{Cluster: c}, nil
}

// DeleteCluster answers the operation.
func (f *Fake) DeleteCluster(
	_ context.Context, in *memorydb.DeleteClusterInput,
) (*memorydb.DeleteClusterOutput, error) {
	c, err := f.availableCluster(in.ClusterName)
	switch {
	case err != nil:
	// Reported in hashicorp/terraform-provider-aws#41494: a member is deleted with its multi-Region cluster's name.
	case key(in.MultiRegionClusterName) != key(c.MultiRegionClusterName):
		err = badValue("The name of the multi-Region cluster is needed")
	// Assumed: the final snapshot gets the cluster's tags.
	case in.FinalSnapshotName != nil:
		var tags []types.Tag
		for name, value := range f.resources[*c.ARN].tags {
			tags = append(tags, types.Tag{Key: &name, Value: &value})
		}
		_, err = f.snapshot(in.FinalSnapshotName, c.Name, c.KmsKeyId, tags)
	}
	if err != nil {
		return nil, err
	}
	f.work(&c.Status, "deleting", clusterTime, func() { delete(f.clusters, *c.Name) })
	return &memorydb.DeleteClusterOutput{Cluster: c}, nil
}

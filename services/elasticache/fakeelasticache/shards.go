package fakeelasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"
)

// layOut returns the zones of the nodes of a new group's shards, by their ids.
func (f *Fake) layOut(in *elasticache.CreateReplicationGroupInput) (map[string][]string, error) {
	items, zones := in.NodeGroupConfiguration, in.PreferredCacheClusterAZs
	count := max(int(aws.ToInt32(in.NumNodeGroups)), len(items), 1)
	switch clusters := int(aws.ToInt32(in.NumCacheClusters)); {
	// Reported in hashicorp/terraform-provider-aws#14425: these zones are for one shard.
	case len(zones) > 0 && count > 1:
		return nil, conflict("PreferredCacheClusterAZs can only be specified for one node group.")
	// Reported in hashicorp/terraform-provider-aws#38493: they need the number of clusters, with one zone for each.
	case len(zones) > 0 && len(zones) != clusters:
		return nil, invalid("The number of cache clusters must be specified and match the number of preferred zones.")
	case clusters > 0:
		return map[string][]string{"0001": f.zonesFor(clusters, zones)}, nil
	}
	layout := map[string][]string{}
	for _, item := range append(items, make([]types.NodeGroupConfiguration, count-len(items))...) {
		// Reported in hashicorp/terraform-provider-aws#49695: the two counts conflict. Assumed: the error.
		if item.ReplicaCount != nil && in.ReplicasPerNodeGroup != nil {
			return nil, conflict("ReplicaCount cannot be specified together with ReplicasPerNodeGroup")
		}
		replicas := aws.ToInt32(cmp.Or(item.ReplicaCount, in.ReplicasPerNodeGroup))
		// API reference, CreateReplicationGroup: a shard has up to five replicas.
		if replicas < 0 || replicas > 5 {
			return nil, invalid("A shard cannot have %d replicas", replicas)
		}
		given := append([]string{aws.ToString(item.PrimaryAvailabilityZone)}, item.ReplicaAvailabilityZones...)
		layout[shardID(item.NodeGroupId, layout)] = f.zonesFor(1+int(replicas), given)
	}
	return layout, nil
}

// Assumed: an id is reported with four digits.
func shardID[T any](given *string, taken map[string]T) string {
	if given == nil {
		return freeID(taken)
	}
	return fmt.Sprintf("%04s", *given)
}

func (f *Fake) addNode(g *group, shard, name, zone string, takes time.Duration) *cluster {
	node := &cluster{settings: g.settings, group: g, zones: map[string]string{"0001": zone}}
	// API reference, CreateReplicationGroup: a group's tags are copied to all its nodes.
	f.clusters.add(&name, node, g.tagList(), takes)
	g.shards[shard] = append(g.shards[shard], node)
	return node
}

func (f *Fake) addNodes(g *group, shard string, zones []string, takes time.Duration) {
	prefix := g.name
	if g.clustered {
		prefix += "-" + shard
	}
	for number := 1; len(zones) > 0; number++ {
		if name := fmt.Sprintf("%s-%03d", prefix, number); f.clusters.items[name] == nil {
			f.addNode(g, shard, name, zones[0], takes)
			zones = zones[1:]
		}
	}
}

// ModifyReplicationGroupShardConfiguration implements the operation.
func (f *Fake) ModifyReplicationGroupShardConfiguration(
	_ context.Context, in *elasticache.ModifyReplicationGroupShardConfigurationInput,
) (*elasticache.ModifyReplicationGroupShardConfigurationOutput, error) {
	g, err := f.idleGroup(in.ReplicationGroupId)
	if err != nil {
		return nil, err
	}
	more := int(*in.NodeGroupCount) - len(g.shards)
	// API reference, ModifyReplicationGroupShardConfiguration: it is for cluster mode, and names the shards that leave.
	if g.mode != types.ClusterModeEnabled {
		return nil, invalid("The operation needs cluster mode enabled")
	} else if len(in.NodeGroupsToRemove) != max(-more, 0) {
		return nil, conflict("The ids to remove do not match the count")
	}
	f.work(&g.resource, "modifying", 15*time.Minute, func() {
		// Assumed: a new shard has as many nodes as the first.
		nodes := len(g.shards[slices.Min(slices.Collect(maps.Keys(g.shards)))])
		for _, id := range in.NodeGroupsToRemove {
			for _, node := range g.shards[id] {
				f.clusters.drop(node)
			}
			delete(g.shards, id)
		}
		more = max(more, 0)
		for _, item := range append(in.ReshardingConfiguration, make([]types.ReshardingConfiguration, more)...)[:more] {
			f.addNodes(g, shardID(item.NodeGroupId, g.shards), f.zonesFor(nodes, item.PreferredAvailabilityZones), 0)
		}
	})
	return &elasticache.ModifyReplicationGroupShardConfigurationOutput{ReplicationGroup: g.show()}, nil
}

func (f *Fake) changeReplicas(
	name *string, each *int32, shards []types.ConfigureShard, increase bool,
) (*types.ReplicationGroup, error) {
	g, err := f.idleGroup(name)
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(g.shards)) {
		if each != nil {
			shards = append(shards, types.ConfigureShard{NodeGroupId: &id, NewReplicaCount: each})
		}
	}
	for _, shard := range shards {
		have, want := len(g.shards[*shard.NodeGroupId]), 1+int(*shard.NewReplicaCount)
		// Reported in aws-controllers-k8s/community#378: the count that a shard has is refused.
		if have == want {
			return nil, &types.NoOperationFault{}
		} else if have == 0 || want > have != increase {
			return nil, conflict("The operation cannot give shard %s that many replicas", *shard.NodeGroupId)
		} else if err := g.check(g.settings, want); err != nil {
			return nil, err
		}
	}
	// Reported in hashicorp/terraform-provider-aws#50096: the group is available while a node is still coming or going.
	busy := 3 * time.Minute
	if len(g.shards) > 1 {
		busy = 10 * time.Minute // Assumed: not so with several shards.
	}
	f.work(&g.resource, "modifying", busy, nil)
	for _, shard := range shards {
		nodes, want := g.shards[*shard.NodeGroupId], 1+int(*shard.NewReplicaCount)
		if increase {
			zones := f.zonesFor(want, shard.PreferredAvailabilityZones)[len(nodes):]
			f.addNodes(g, *shard.NodeGroupId, zones, 8*time.Minute)
			continue
		}
		for _, node := range nodes[want:] {
			f.removeCluster(node)
		}
	}
	return g.show(), nil
}

// IncreaseReplicaCount implements the operation.
func (f *Fake) IncreaseReplicaCount(
	_ context.Context, in *elasticache.IncreaseReplicaCountInput,
) (*elasticache.IncreaseReplicaCountOutput, error) {
	g, err := f.changeReplicas(in.ReplicationGroupId, in.NewReplicaCount, in.ReplicaConfiguration, true)
	return &elasticache.IncreaseReplicaCountOutput{ReplicationGroup: g}, err
}

// DecreaseReplicaCount implements the operation.
func (f *Fake) DecreaseReplicaCount(
	_ context.Context, in *elasticache.DecreaseReplicaCountInput,
) (*elasticache.DecreaseReplicaCountOutput, error) {
	g, err := f.changeReplicas(in.ReplicationGroupId, in.NewReplicaCount, in.ReplicaConfiguration, false)
	return &elasticache.DecreaseReplicaCountOutput{ReplicationGroup: g}, err
}

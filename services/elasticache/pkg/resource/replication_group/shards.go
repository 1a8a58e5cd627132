package replicationgroup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
)

// pairing joins a shard to its item of spec.nodeGroupConfiguration. Either may be nil.
type pairing struct {
	item  *api.NodeGroupConfiguration
	shard *api.NodeGroup
}

// pair matches items to shards by id, and items without one to the other shards in order. Shards that are left come last.
func pair(items []api.NodeGroupConfiguration, shards []api.NodeGroup) []pairing {
	number := func(id *string) string { return strings.TrimLeft(aws.ToString(id), "0") }
	pairs := convert.Slice(items, func(item api.NodeGroupConfiguration) pairing { return pairing{item: &item} })
	byID := func(a, b api.NodeGroup) int {
		return cmp.Compare(aws.ToString(a.NodeGroupID), aws.ToString(b.NodeGroupID))
	}
	for _, shard := range slices.SortedFunc(slices.Values(shards), byID) {
		index := slices.IndexFunc(items, func(item api.NodeGroupConfiguration) bool {
			return item.NodeGroupID != nil && number(item.NodeGroupID) == number(shard.NodeGroupID)
		})
		if index < 0 {
			index = slices.IndexFunc(pairs, func(p pairing) bool { return p.shard == nil && p.item.NodeGroupID == nil })
		}
		if index < 0 {
			index, pairs = len(pairs), append(pairs, pairing{})
		}
		pairs[index].shard = &shard
	}
	return pairs
}

func replicasOf(shard api.NodeGroup) int32 { return int32(len(shard.NodeGroupMembers) - 1) }

// perNode lists a setting of the primary and then of the replicas.
func perNode(primary *string, replicas []string) []string {
	return append(convert.ListOf(primary), replicas...)
}

// fits disregards which node is where, since a failover changes their roles. Without cluster mode, no slots are reported.
func (p pairing) fits() bool {
	item, nodes := p.item, p.shard.NodeGroupMembers
	zones := convert.Pluck(nodes, func(node api.NodeGroupMember) *string { return node.PreferredAvailabilityZone })
	outposts := convert.Pluck(nodes, func(node api.NodeGroupMember) *string { return node.PreferredOutpostARN })
	return convert.Fits(item.ReplicaCount, new(replicasOf(*p.shard))) && (p.shard.Slots == nil || convert.Fits(item.Slots, p.shard.Slots)) &&
		convert.Surplus(perNode(item.PrimaryAvailabilityZone, item.ReplicaAvailabilityZones), zones) == nil &&
		convert.Surplus(perNode(item.PrimaryOutpostARN, item.ReplicaOutpostARNs), outposts) == nil
}

// observeShards puts the shards in spec's terms. An item that its shard fits is reported as written.
func observeShards(c *call) {
	have, want := c.Observed, c.Desired
	have.NumNodeGroups = new(int32(len(c.Status.NodeGroups)))
	var counts []int32
	for _, p := range pair(want.NodeGroupConfiguration, c.Status.NodeGroups) {
		if p.shard == nil {
			continue
		}
		replicas := replicasOf(*p.shard)
		if convert.Value(p.item).ReplicaCount == nil {
			counts = append(counts, replicas)
		}
		if len(want.NodeGroupConfiguration) > 0 {
			if p.item == nil || !p.fits() {
				p.item = &api.NodeGroupConfiguration{NodeGroupID: p.shard.NodeGroupID, ReplicaCount: &replicas, Slots: p.shard.Slots}
			}
			have.NodeGroupConfiguration = append(have.NodeGroupConfiguration, *p.item)
		}
	}
	switch {
	case want.ReplicasPerNodeGroup != nil:
		differing := slices.DeleteFunc(counts, func(count int32) bool { return count == *want.ReplicasPerNodeGroup })
		have.ReplicasPerNodeGroup = cmp.Or(convert.Head(differing), want.ReplicasPerNodeGroup)
	case len(slices.Compact(counts)) == 1:
		have.ReplicasPerNodeGroup = &counts[0]
	}
}

// countReplicasByShard gives each new shard a count once one has its own, as ElastiCache refuses the group's then.
func countReplicasByShard(input *sdk.CreateReplicationGroupInput) {
	items := input.NodeGroupConfiguration
	if !slices.ContainsFunc(items, func(item types.NodeGroupConfiguration) bool { return item.ReplicaCount != nil }) {
		return
	}
	for i := range items {
		items[i].ReplicaCount = cmp.Or(items[i].ReplicaCount, input.ReplicasPerNodeGroup)
	}
	input.ReplicasPerNodeGroup = nil
}

// reshape sends the next change that the shards need: first their number, then their replicas.
func reshape(ctx context.Context, c *call) error {
	items, shards := c.Desired.NodeGroupConfiguration, c.Status.NodeGroups
	count := cmp.Or(len(c.Spec.NodeGroupConfiguration), len(shards))
	if c.Spec.NumNodeGroups != nil {
		count = int(*c.Spec.NumNodeGroups)
	}
	if stated := c.Desired.NumNodeGroups; len(items) > 0 && stated != nil && int(*stated) != len(items) {
		return parts.Invalidf("spec.numNodeGroups is %d, and spec.nodeGroupConfiguration describes %d shards", *stated, len(items))
	}
	pairs := pair(items, shards)
	if len(pairs) > max(len(items), len(shards)) {
		return parts.Invalidf("spec.nodeGroupConfiguration both adds and removes a shard; check its ids against status.nodeGroups, or make two edits")
	}
	// Shards need cluster mode, which needs failover, which needs a replica.
	if count > len(shards) && entersClusterMode(c) {
		if c.Spec.ReplicasPerNodeGroup == nil {
			return parts.Waitf("more shards need cluster mode")
		}
	} else if count != len(shards) {
		return reshard(ctx, c, pairs, count)
	}
	return changeReplicas(ctx, c, pairs)
}

func reshard(ctx context.Context, c *call, pairs []pairing, count int) error {
	input := &sdk.ModifyReplicationGroupShardConfigurationInput{
		ReplicationGroupId: c.Spec.ReplicationGroupID, ApplyImmediately: new(true), NodeGroupCount: new(int32(count)),
	}
	for index, p := range pairs {
		switch {
		case p.shard == nil:
			input.ReshardingConfiguration = append(input.ReshardingConfiguration, types.ReshardingConfiguration{
				NodeGroupId: p.item.NodeGroupID, PreferredAvailabilityZones: perNode(p.item.PrimaryAvailabilityZone, p.item.ReplicaAvailabilityZones),
			})
		case index >= count:
			input.NodeGroupsToRemove = append(input.NodeGroupsToRemove, aws.ToString(p.shard.NodeGroupID))
		}
	}
	_, err := c.Client.ModifyReplicationGroupShardConfiguration(ctx, input)
	return err
}

// changeReplicas adds replicas or removes them, as the first shard that differs needs. The other way takes another call.
func changeReplicas(ctx context.Context, c *call, pairs []pairing) (err error) {
	var changes []types.ConfigureShard
	var direction int
	for _, p := range pairs {
		item := convert.Value(p.item)
		wanted := cmp.Or(item.ReplicaCount, c.Spec.ReplicasPerNodeGroup)
		if wanted == nil || p.shard == nil || *wanted == replicasOf(*p.shard) {
			continue
		}
		way := cmp.Compare(*wanted, replicasOf(*p.shard))
		if direction = cmp.Or(direction, way); way != direction {
			continue
		}
		change := types.ConfigureShard{NodeGroupId: p.shard.NodeGroupID, NewReplicaCount: wanted}
		if item.PrimaryAvailabilityZone != nil && len(item.ReplicaAvailabilityZones) == int(*wanted) {
			change.PreferredAvailabilityZones = perNode(item.PrimaryAvailabilityZone, item.ReplicaAvailabilityZones)
		}
		if item.PrimaryOutpostARN != nil && len(item.ReplicaOutpostARNs) == int(*wanted) {
			change.PreferredOutpostArns = perNode(item.PrimaryOutpostARN, item.ReplicaOutpostARNs)
		}
		changes = append(changes, change)
	}
	var each *int32
	if len(changes) == len(pairs) && len(c.Desired.NodeGroupConfiguration) == 0 {
		each, changes = convert.Value(convert.Head(changes)).NewReplicaCount, nil
	}
	switch id := c.Spec.ReplicationGroupID; direction {
	case 1:
		_, err = c.Client.IncreaseReplicaCount(ctx, &sdk.IncreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: new(true), NewReplicaCount: each, ReplicaConfiguration: changes})
	case -1:
		_, err = c.Client.DecreaseReplicaCount(ctx, &sdk.DecreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: new(true), NewReplicaCount: each, ReplicaConfiguration: changes})
	default:
		err = parts.Invalidf("ElastiCache cannot change a shard's slots, zones or outposts; make spec.nodeGroupConfiguration match status.nodeGroups, or leave them out")
	}
	return err
}

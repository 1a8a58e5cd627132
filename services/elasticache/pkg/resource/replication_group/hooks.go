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
	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

const mostReplicas = 5

func normalize(spec *api.ReplicationGroupSpec) {
	spec.LogDeliveryConfigurations = cache.EnabledLogs(spec.LogDeliveryConfigurations)
}

func observe(c *call, _ *types.ReplicationGroup) error {
	c.Status.Endpoint = cmp.Or(c.Status.Endpoint, convert.Value(convert.Head(c.Status.NodeGroups)).PrimaryEndpoint)
	c.Observed.Port = convert.Value(c.Status.Endpoint).Port
	observeShards(c)
	c.Observed.LogDeliveryConfigurations = cache.DeliveredLogs(
		c.Desired.LogDeliveryConfigurations, c.Observed.LogDeliveryConfigurations, c.Status.LogDeliveryConfigurations)
	// There is no mode while encryption is off.
	if !convert.Fits(c.Desired.TransitEncryptionEnabled, new(true)) && !aws.ToBool(c.Observed.TransitEncryptionEnabled) {
		c.Observed.TransitEncryptionMode = c.Desired.TransitEncryptionMode
	}
	// A token cannot be read, but a cache that lacks one shows.
	if !convert.Fits(c.Status.AuthTokenEnabled, new(true)) {
		c.Resend = append(c.Resend, specAuthToken)
	}
	return nil
}

func observeFailure(c *call, output *sdk.DescribeEventsOutput) error {
	c.Status.LastFailure = cache.LastFailure(output.Events)
	return nil
}

// tryRead is for a read that only informs, so that its refusal keeps nothing from being Ready.
func tryRead(ctx context.Context, c *call, read op) error {
	return cache.Optional(read(ctx, c))
}

// tryEvents is tryRead for the events. A log's failure is known without them.
func tryEvents(ctx context.Context, c *call, read op) error {
	err := tryRead(ctx, c, read)
	c.Status.LastFailure = cmp.Or(cache.LogFailure(c.Status.LogDeliveryConfigurations), c.Status.LastFailure)
	return err
}

// prepareCreate leaves out what ElastiCache reports and does not take, and counts the nodes that spec places.
func prepareCreate(_ *call, input *sdk.CreateReplicationGroupInput) error {
	input.EngineVersion = cache.WithoutPatch(input.EngineVersion)
	if !convert.Fits(input.TransitEncryptionEnabled, new(true)) {
		input.TransitEncryptionMode = ""
	}
	countReplicasByShard(input)
	zones := input.PreferredCacheClusterAZs
	if len(zones) == 0 || aws.ToInt32(input.NumNodeGroups) > 1 || len(input.NodeGroupConfiguration) > 0 {
		return nil
	}
	// The zones cannot be edited, so a group that has been scaled has more or fewer nodes than zones.
	count := len(zones)
	if replicas := input.ReplicasPerNodeGroup; replicas != nil {
		if *replicas < 0 || *replicas > mostReplicas {
			return nil
		}
		count = 1 + int(*replicas)
	}
	input.PreferredCacheClusterAZs, input.NumCacheClusters = slices.Repeat(zones, count)[:count], new(int32(count))
	input.NumNodeGroups, input.ReplicasPerNodeGroup = nil, nil
	return nil
}

// replaceUsers takes the user groups off with the first token, since a cache cannot have both.
func replaceUsers(c *call, input *sdk.ModifyReplicationGroupInput) error {
	if want := c.Desired.UserGroupIDs; want != nil && len(want) == 0 && len(c.Observed.UserGroupIDs) > 0 {
		input.RemoveUserGroups = new(true)
	}
	return nil
}

// prepareModify adds to a change the settings that ElastiCache wants with it.
func prepareModify(c *call, input *sdk.ModifyReplicationGroupInput) error {
	status := c.Status
	if (aws.ToBool(input.AutomaticFailoverEnabled) || aws.ToBool(input.MultiAZEnabled)) &&
		slices.ContainsFunc(status.NodeGroups, func(shard api.NodeGroup) bool { return replicasOf(shard) < 1 }) {
		return parts.Waitf("automatic failover and Multi-AZ need a replica in each shard")
	}
	stepEncryption(c, input)
	// Users take the place of a token, which can go in no other way.
	if input.UserGroupIdsToAdd != nil && aws.ToBool(status.AuthTokenEnabled) && c.Desired.AuthToken == nil {
		input.AuthTokenUpdateStrategy = types.AuthTokenUpdateStrategyTypeDelete
	}
	if aws.ToInt32(input.SnapshotRetentionLimit) > 0 && !aws.ToBool(status.ClusterEnabled) && status.SnapshottingClusterID == nil {
		input.SnapshottingClusterId = snapshotSource(convert.Value(convert.Head(status.NodeGroups)).NodeGroupMembers)
	}
	if input.ClusterMode != "" {
		return stepClusterMode(c, input)
	}
	return prepareUpgrade(c, input)
}

// stepEncryption goes by way of preferred, between no encryption and required.
func stepEncryption(c *call, input *sdk.ModifyReplicationGroupInput) {
	switch on := input.TransitEncryptionEnabled; {
	case on == nil:
	case *on:
		input.TransitEncryptionMode = types.TransitEncryptionModePreferred
	case convert.OneOf(c.Observed.TransitEncryptionMode, string(types.TransitEncryptionModeRequired)):
		input.TransitEncryptionEnabled, input.TransitEncryptionMode = nil, types.TransitEncryptionModePreferred
	default:
		input.TransitEncryptionMode = ""
	}
}

// entersClusterMode reports whether the group has yet to take its first step to the mode in spec.
func entersClusterMode(c *call) bool {
	return convert.OneOf(c.Observed.ClusterMode, "disabled") &&
		convert.OneOf(c.Desired.ClusterMode, "compatible", "enabled")
}

// stepClusterMode goes by way of compatible. That is the only call which can bring a parameter group for clusters.
func stepClusterMode(c *call, input *sdk.ModifyReplicationGroupInput) error {
	if !entersClusterMode(c) {
		return nil
	}
	if aws.ToBool(c.Desired.AutomaticFailoverEnabled) && !aws.ToBool(c.Observed.AutomaticFailoverEnabled) {
		return parts.Waitf("cluster mode needs automatic failover")
	}
	input.ClusterMode = types.ClusterModeCompatible
	want := c.Desired.CacheParameterGroupName
	if !strings.EqualFold(aws.ToString(want), aws.ToString(c.Observed.CacheParameterGroupName)) {
		input.CacheParameterGroupName = want
	}
	return nil
}

func prepareUpgrade(c *call, input *sdk.ModifyReplicationGroupInput) error {
	if input.CacheParameterGroupName != nil && input.Engine == nil && input.EngineVersion == nil && entersClusterMode(c) {
		return parts.Waitf("the parameter group is sent with spec.clusterMode")
	}
	input.EngineVersion = cache.WithoutPatch(input.EngineVersion)
	input.CacheParameterGroupName = cmp.Or(input.CacheParameterGroupName, cache.NextDefaultGroup(
		c.Observed.CacheParameterGroupName, cmp.Or(input.Engine, c.Observed.Engine), input.EngineVersion,
		aws.ToBool(c.Status.ClusterEnabled)))
	return nil
}

// snapshotSource spares the primary if it can.
func snapshotSource(nodes []api.NodeGroupMember) *string {
	replicas := convert.Where(nodes, func(node api.NodeGroupMember) bool { return convert.OneOf(node.CurrentRole, "replica") })
	return convert.Value(cmp.Or(convert.Head(replicas), convert.Head(nodes))).CacheClusterID
}

func endPreviousToken(ctx context.Context, c *call, next op) error {
	if err := cache.CheckPreviousTokenMayEnd(c.Annotations); err != nil {
		return err
	}
	return next(ctx, c)
}

package replicationgroup

import (
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/elasticache/internal/cache"
)

// readMembers adds what ElastiCache reports only of a group's nodes, or only in its events.
func readMembers(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	switch state := aws.ToString(c.Status.Status); {
	case state == "create-failed":
		// The cause only explains, so a read of it that fails must not keep the group from being deleted.
		cause, _ := cache.ReadLastFailure(ctx, c.Client, types.SourceTypeReplicationGroup, c.Spec.ReplicationGroupID)
		c.Status.LastFailure = cmp.Or(cause, c.Status.LastFailure)
	case state == "modifying" && len(c.Status.MemberClusters) > 0:
		// The change may be taking this very node away.
		if err := readSettings(ctx, c); !parts.HasCode(err, "CacheClusterNotFound") {
			return err
		}
	case state != "available":
	case len(c.Status.MemberClusters) == 0:
		c.Busy = "ElastiCache reports no node yet"
	default:
		if err := readSettings(ctx, c); err != nil {
			return err
		}
		return awaitOtherNodes(ctx, c)
	}
	return nil
}

// readNode notes a node that is at work. A group is available again before its nodes are.
func readNode(ctx context.Context, c *call, id string) (*types.CacheCluster, error) {
	output, err := c.Client.DescribeCacheClusters(ctx, &sdk.DescribeCacheClustersInput{CacheClusterId: &id})
	if err != nil {
		return nil, err
	}
	// A missing node must not pass for a missing group.
	if len(output.CacheClusters) == 0 {
		return nil, parts.ErrEmptyReply
	}
	node := &output.CacheClusters[0]
	if state := aws.ToString(node.CacheClusterStatus); state != "available" &&
		convert.OneOf(c.Status.Status, "available") {
		c.Busy = fmt.Sprintf("the node %s is %s", id, state)
	}
	return node, nil
}

// awaitOtherNodes leaves out a group of several shards, where it could take hundreds of calls.
func awaitOtherNodes(ctx context.Context, c *call) error {
	if len(c.Status.NodeGroups) > 1 {
		return nil
	}
	for _, id := range c.Status.MemberClusters[1:] {
		if _, err := readNode(ctx, c, id); err != nil || c.Busy != "" {
			return err
		}
	}
	return nil
}

// readSettings asks the first node, since all share them.
func readSettings(ctx context.Context, c *call) error {
	node, err := readNode(ctx, c, c.Status.MemberClusters[0])
	if err != nil {
		return err
	}
	have := c.Observed
	have.Engine = cmp.Or(have.Engine, node.Engine)
	have.EngineVersion = cache.Engine{Name: have.Engine, Version: node.EngineVersion}.VersionAsAsked(
		cache.Engine{Name: c.Desired.Engine, Version: c.Desired.EngineVersion}, have.AutoMinorVersionUpgrade)
	have.CacheParameterGroupName = cache.FollowDefaultGroup(
		c.Desired.CacheParameterGroupName, convert.Value(node.CacheParameterGroup).CacheParameterGroupName)
	have.CacheSubnetGroupName, have.PreferredMaintenanceWindow = node.CacheSubnetGroupName, node.PreferredMaintenanceWindow
	have.NotificationTopicARN = cache.ActiveTopic(node.NotificationConfiguration)
	have.SecurityGroupIDs = convert.Pluck(node.SecurityGroups, func(g types.SecurityGroupMembership) *string {
		return g.SecurityGroupId
	})
	have.CacheSecurityGroupNames = convert.Pluck(node.CacheSecurityGroups,
		func(g types.CacheSecurityGroupMembership) *string {
			return g.CacheSecurityGroupName
		})
	if coming := convert.Value(node.PendingModifiedValues); coming.CacheNodeType != nil || coming.EngineVersion != nil {
		pending := convert.Ensure(&c.Status.PendingModifiedValues)
		pending.CacheNodeType, pending.EngineVersion = coming.CacheNodeType, coming.EngineVersion
	}
	return nil
}

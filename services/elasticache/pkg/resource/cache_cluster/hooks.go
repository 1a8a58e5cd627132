package cachecluster

import (
	"cmp"
	"context"
	"path"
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

func normalize(spec *api.CacheClusterSpec) {
	spec.LogDeliveryConfigurations = cache.EnabledLogs(spec.LogDeliveryConfigurations)
}

func zonesOf(nodes []api.CacheNode) []string {
	return convert.Pluck(nodes, func(node api.CacheNode) *string { return node.CustomerAvailabilityZone })
}

func observe(c *call, cluster *types.CacheCluster) error {
	c.Status.Endpoint = cmp.Or(c.Status.Endpoint, convert.Value(convert.Head(c.Status.CacheNodes)).Endpoint)
	c.Observed.Port = convert.Value(c.Status.Endpoint).Port
	c.Observed.NotificationTopicARN = cache.ActiveTopic(cluster.NotificationConfiguration)
	c.Observed.EngineVersion = cache.Engine{Name: cluster.Engine, Version: cluster.EngineVersion}.VersionAsAsked(
		cache.Engine{Name: c.Desired.Engine, Version: c.Desired.EngineVersion}, cluster.AutoMinorVersionUpgrade)
	c.Observed.CacheParameterGroupName = cache.FollowDefaultGroup(
		c.Desired.CacheParameterGroupName, c.Observed.CacheParameterGroupName)
	c.Observed.LogDeliveryConfigurations = cache.DeliveredLogs(
		c.Desired.LogDeliveryConfigurations, c.Observed.LogDeliveryConfigurations, c.Status.LogDeliveryConfigurations)
	// A group's tags are written to each of its nodes.
	c.TagsMayBeCopied = aws.ToString(cluster.ReplicationGroupId) != ""
	if !convert.Fits(c.Status.AuthTokenEnabled, new(true)) {
		c.Resend = append(c.Resend, specAuthToken)
	}
	// Were adoption to copy the zones into spec, each change of size would have to edit them too.
	if wanted, zones := c.Desired.PreferredAvailabilityZones, zonesOf(c.Status.CacheNodes); len(wanted) > 0 {
		c.Observed.PreferredAvailabilityZones = zones
		if len(wanted) == len(zones) && convert.Surplus(wanted, zones) == nil {
			c.Observed.PreferredAvailabilityZones = wanted
		}
	}
	return nil
}

// disregardGroupsOwner hides an owner tag that a node has from its group, and that may have replaced the node's own.
// One of another namespace stays, so that adopting the node still needs adopt-from.
func disregardGroupsOwner(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	owner := c.ObservedTags[parts.OwnerTag]
	if !c.TagsMayBeCopied || owner == c.Owner || path.Dir(owner) != path.Dir(c.Owner) {
		return nil
	}
	prefix, _, _ := strings.Cut(c.ARN, ":cluster:")
	output, err := c.Client.ListTagsForResource(ctx, &sdk.ListTagsForResourceInput{
		ResourceName: new(prefix + ":replicationgroup:" + aws.ToString(c.Observed.ReplicationGroupID)),
	})
	if err == nil && tagsFromSDK(output.TagList)[parts.OwnerTag] == owner {
		delete(c.ObservedTags, parts.OwnerTag)
	}
	return err
}

func readFailure(ctx context.Context, c *call) error {
	failure, err := cache.ReadLastFailure(ctx, c.Client, types.SourceTypeCacheCluster, c.Spec.CacheClusterID)
	if err != nil {
		failure = c.Status.LastFailure
	}
	c.Status.LastFailure = cmp.Or(cache.LogFailure(c.Status.LogDeliveryConfigurations), failure)
	return cache.Optional(err)
}

// prepareCreate leaves out what ElastiCache reports and does not take.
func prepareCreate(_ *call, input *sdk.CreateCacheClusterInput) error {
	input.EngineVersion = cache.WithoutPatch(input.EngineVersion)
	if convert.OneOf(input.PreferredAvailabilityZone, "Multiple") {
		input.PreferredAvailabilityZone, input.AZMode = nil, types.AZModeCrossAz
	}
	// A replica has its group's settings. Those that spec has otherwise are sent once it exists.
	if aws.ToString(input.ReplicationGroupId) != "" {
		*input = sdk.CreateCacheClusterInput{
			CacheClusterId: input.CacheClusterId, ReplicationGroupId: input.ReplicationGroupId, Tags: input.Tags,
			PreferredAvailabilityZone: input.PreferredAvailabilityZone, OutpostMode: input.OutpostMode,
			PreferredOutpostArn: input.PreferredOutpostArn, PreferredOutpostArns: input.PreferredOutpostArns,
		}
	}
	return nil
}

func prepareModify(c *call, input *sdk.ModifyCacheClusterInput) error {
	input.EngineVersion = cache.WithoutPatch(input.EngineVersion)
	input.CacheParameterGroupName = cmp.Or(input.CacheParameterGroupName, cache.NextDefaultGroup(
		c.Observed.CacheParameterGroupName, cmp.Or(input.Engine, c.Observed.Engine), input.EngineVersion, false))
	return nil
}

// chooseNodes says where new nodes go, or which nodes leave: the last, of those in zones that spec has fewer of.
func chooseNodes(c *call, input *sdk.ModifyCacheClusterInput) error {
	nodes, zones := c.Status.CacheNodes, c.Desired.PreferredAvailabilityZones
	input.NumCacheNodes = cmp.Or(input.NumCacheNodes, c.Observed.NumCacheNodes)
	count := int(aws.ToInt32(input.NumCacheNodes))
	leaving := zonesOf(nodes)
	if len(zones) > 0 {
		input.NewAvailabilityZones, leaving = convert.Surplus(zones, leaving), convert.Surplus(leaving, zones)
		if len(zones) != count || len(leaving) > 0 && len(input.NewAvailabilityZones) > 0 {
			return parts.Invalidf("spec.preferredAvailabilityZones must have a zone for each of %d nodes, and ElastiCache cannot move those in %q", count, zonesOf(nodes))
		}
	}
	for _, node := range slices.Backward(nodes) {
		if len(nodes)-len(input.CacheNodeIdsToRemove) > count && convert.OneOf(node.CustomerAvailabilityZone, leaving...) {
			input.CacheNodeIdsToRemove = append(input.CacheNodeIdsToRemove, aws.ToString(node.CacheNodeID))
			leaving = convert.Surplus(leaving, []string{*node.CustomerAvailabilityZone})
		}
	}
	return nil
}

// prepareDelete knows that a replica's data lives on in its group, and that Memcached has no snapshots.
func prepareDelete(c *call, input *sdk.DeleteCacheClusterInput) error {
	isMemcached := convert.OneOf(c.Observed.Engine, "memcached")
	if isMemcached && input.FinalSnapshotIdentifier != nil && !c.ForceDelete {
		return parts.DataLossf("ElastiCache takes no final snapshot of a Memcached cluster, so its keys would be lost")
	}
	if isMemcached || aws.ToString(c.Observed.ReplicationGroupID) != "" {
		input.FinalSnapshotIdentifier = nil
	}
	return nil
}

func endPreviousToken(ctx context.Context, c *call, next op) error {
	if err := cache.CheckPreviousTokenMayEnd(c.Annotations); err != nil {
		return err
	}
	return next(ctx, c)
}

package fakeelasticache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"
)

type group struct {
	resource
	*settings
	groupSettings
	// shards holds the nodes of each by its id, the primary first.
	shards map[string][]*cluster
}

// groupSettings are those that a cluster does not have.
type groupSettings struct {
	description               string
	failover, multiAZ, atRest bool
	mode                      types.ClusterMode
	encryptionMode            types.TransitEncryptionMode
	userGroups                []string
	key, snapshotter          *string
}

func (g *group) nodes() (all []*cluster) {
	for _, id := range slices.Sorted(maps.Keys(g.shards)) {
		all = append(all, g.shards[id]...)
	}
	return all
}

func onOrOff[Status ~string](on bool) Status {
	if on {
		return "enabled"
	}
	return "disabled"
}

func (g *group) show() *types.ReplicationGroup {
	endpoint := func(label string) *types.Endpoint {
		return &types.Endpoint{Address: new(g.name + "." + label + ".example.com"), Port: &g.port}
	}
	shown := &types.ReplicationGroup{
		ARN: &g.arn, ReplicationGroupId: &g.name, Status: &g.state, ReplicationGroupCreateTime: &g.created,
		Description: &g.description, Engine: &g.engine, CacheNodeType: &g.nodeType, AutoMinorVersionUpgrade: &g.autoUpgrade,
		AutomaticFailover: onOrOff[types.AutomaticFailoverStatus](g.failover),
		MultiAZ:           onOrOff[types.MultiAZStatus](g.multiAZ),
		ClusterEnabled:    &g.clustered, ClusterMode: g.mode, AtRestEncryptionEnabled: &g.atRest, KmsKeyId: g.key,
		TransitEncryptionEnabled: &g.encrypted, TransitEncryptionMode: g.encryptionMode, AuthTokenEnabled: &g.hasToken,
		UserGroupIds: g.userGroups, SnapshotRetentionLimit: &g.retention, SnapshotWindow: &g.snapshotWindow,
		SnapshottingClusterId: g.snapshotter, LogDeliveryConfigurations: g.shownLogs(),
		NetworkType: types.NetworkTypeIpv4, IpDiscovery: types.IpDiscoveryIpv4, DataTiering: types.DataTieringStatusDisabled,
		PendingModifiedValues: &types.ReplicationGroupPendingModifiedValues{},
	}
	if g.clustered {
		shown.ConfigurationEndpoint = endpoint("cfg")
	}
	for _, id := range slices.Sorted(maps.Keys(g.shards)) {
		shard, role := types.NodeGroup{NodeGroupId: &id, Status: &g.state}, "primary"
		if g.mode != types.ClusterModeEnabled {
			shard.PrimaryEndpoint, shard.ReaderEndpoint = endpoint("primary"), endpoint("reader")
		}
		for _, node := range g.shards[id] {
			shard.NodeGroupMembers = append(shard.NodeGroupMembers, types.NodeGroupMember{
				CacheClusterId: &node.name, PreferredAvailabilityZone: new(node.zones["0001"]), CurrentRole: new(role),
			})
			shown.MemberClusters, role = append(shown.MemberClusters, node.name), "replica"
		}
		shown.NodeGroups = append(shown.NodeGroups, shard)
	}
	return shown
}

// check refuses settings that do not go together. fewest is the least number of nodes in a shard.
func (g groupSettings) check(s *settings, fewest int) error {
	switch {
	// Reported in cloudposse/terraform-aws-elasticache-redis#240: there is no mode without encryption.
	case g.encryptionMode != "" && !s.encrypted:
		return conflict("To modify transit encryption mode, set encryption-in-transit as enabled.")
	// Reported in hashicorp/terraform-provider-aws#42966: users need encryption.
	case len(g.userGroups) > 0 && !s.encrypted:
		return conflict("User group based access control requires encryption-in-transit to be enabled")
	// Assumed: users and a token exclude each other, since the user guide swaps them in one call either way.
	case len(g.userGroups) > 0 && s.hasToken:
		return conflict("A replication group cannot have both an AUTH token and a user group")
	// API reference, CreateReplicationGroup: cluster mode needs failover.
	case s.clustered && !g.failover:
		return conflict("Cluster mode needs automatic failover")
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#383: failover needs a replica.
	// API reference, DecreaseReplicaCount: but not in cluster mode.
	case (g.failover || g.multiAZ) && fewest < 2 && !s.clustered:
		return conflict("Replication group must have at least one read replica to enable autofailover.")
	}
	return nil
}

// CreateReplicationGroup implements the operation.
func (f *Fake) CreateReplicationGroup(
	_ context.Context, in *elasticache.CreateReplicationGroupInput,
) (*elasticache.CreateReplicationGroupOutput, error) {
	if err := f.groups.free(in.ReplicationGroupId); err != nil {
		return nil, err
	}
	layout, err := f.layOut(in)
	if err != nil {
		return nil, err
	}
	family, clustered := f.traitsOf(lower(in.CacheParameterGroupName))
	// Reported in aws-controllers-k8s/community#1513: several shards need a parameter group that allows them already.
	if family != "" && !clustered && len(layout) > 1 {
		return nil, conflict("Use a parameter group with cluster-enabled parameter to create more than one node group.")
	}
	clustered = clustered || len(layout) > 1 || in.ClusterMode == types.ClusterModeEnabled
	s, err := f.newSettings(edit{
		engine: in.Engine, version: in.EngineVersion, nodeType: in.CacheNodeType, parameterGroup: in.CacheParameterGroupName,
		maintenanceWindow: in.PreferredMaintenanceWindow, snapshotWindow: in.SnapshotWindow, topic: in.NotificationTopicArn,
		retention: in.SnapshotRetentionLimit, securityGroups: in.SecurityGroupIds, autoUpgrade: in.AutoMinorVersionUpgrade,
		token: in.AuthToken, logs: in.LogDeliveryConfigurations,
	}, in.CacheSubnetGroupName, in.Port, in.TransitEncryptionEnabled, clustered)
	if err != nil {
		return nil, err
	}
	g := &group{settings: s, shards: map[string][]*cluster{}, groupSettings: groupSettings{
		description: *in.ReplicationGroupDescription, failover: aws.ToBool(in.AutomaticFailoverEnabled),
		multiAZ: aws.ToBool(in.MultiAZEnabled), mode: onOrOff[types.ClusterMode](clustered), key: in.KmsKeyId,
		encryptionMode: in.TransitEncryptionMode, userGroups: changed(nil, in.UserGroupIds, nil),
		// API reference, CreateReplicationGroup: Valkey is encrypted at rest by default.
		atRest: s.engine == "valkey",
	}}
	// Reported in hashicorp/terraform-cdk#3259: a new group requires encryption unless it says otherwise.
	if set(&g.atRest, in.AtRestEncryptionEnabled); s.encrypted {
		g.encryptionMode = cmp.Or(g.encryptionMode, types.TransitEncryptionModeRequired)
	}
	ids := slices.Sorted(maps.Keys(layout))
	if err := g.check(s, len(layout[ids[0]])); err != nil {
		return nil, err
	}
	f.groups.add(in.ReplicationGroupId, g, in.Tags, 0)
	g.untaggable = f.groups.unsettled
	for _, id := range ids {
		f.addNodes(g, id, layout[id], 10*time.Minute)
	}
	if s.retention > 0 && !clustered {
		g.snapshotter = &g.nodes()[0].name
	}
	f.work(&g.resource, "creating", 10*time.Minute, func() {
		message := "created"
		// Reported in ministryofjustice/cloud-platform#8304: a lack of capacity shows in the state, and in the events.
		if s.nodeType != "" && s.nodeType == f.SoldOut {
			g.state, message = "create-failed", "Failed to create a node: insufficient capacity"
		}
		f.report(types.SourceTypeReplicationGroup, g.name, message)
	})
	return &elasticache.CreateReplicationGroupOutput{ReplicationGroup: g.show()}, nil
}

// DescribeReplicationGroups implements the operation.
func (f *Fake) DescribeReplicationGroups(
	_ context.Context, in *elasticache.DescribeReplicationGroupsInput,
) (*elasticache.DescribeReplicationGroupsOutput, error) {
	shown, err := describe(f.groups, in.ReplicationGroupId, (*group).show)
	return &elasticache.DescribeReplicationGroupsOutput{ReplicationGroups: shown}, err
}

// idleGroup returns a group that can take a change.
func (f *Fake) idleGroup(name *string) (*group, error) {
	g, err := f.groups.settled(name)
	// Reported in hashicorp/terraform-provider-aws#50096: each node must be available too.
	if err == nil && slices.ContainsFunc(g.nodes(), func(node *cluster) bool { return node.state != node.ready }) {
		return nil, f.clusters.unsettled
	}
	return g, err
}

func (g *groupSettings) editEncryption(s *settings, on *bool, mode types.TransitEncryptionMode) error {
	switch {
	case on == nil || *on == s.encrypted:
	// API reference, ModifyReplicationGroup: encryption is switched on as preferred.
	case *on && mode != types.TransitEncryptionModePreferred:
		return conflict("TransitEncryptionMode must be preferred")
	// Assumed: it is switched off from there too.
	case !*on && g.encryptionMode != types.TransitEncryptionModePreferred:
		return conflict("TransitEncryptionMode must be preferred before encryption is disabled")
	default:
		s.encrypted, g.encryptionMode = *on, ""
	}
	g.encryptionMode = cmp.Or(mode, g.encryptionMode)
	return nil
}

func (g *groupSettings) editMode(s *settings, mode types.ClusterMode) error {
	switch {
	case mode == "" || mode == g.mode:
		return nil
	// User guide, "Modifying cluster mode": the way leads through compatible, and there is none back from enabled.
	case g.mode == types.ClusterModeEnabled, g.mode == types.ClusterModeDisabled && mode != types.ClusterModeCompatible:
		return conflict("Cannot change the cluster mode from %s to %s", g.mode, mode)
	}
	g.mode, s.clustered = mode, mode != types.ClusterModeDisabled
	// User guide, "Modifying cluster mode": a default parameter group gives way to its twin.
	if strings.HasPrefix(s.parameterGroup, "default.") {
		s.parameterGroup = s.defaultGroup()
	}
	return nil
}

// ModifyReplicationGroup implements the operation.
func (f *Fake) ModifyReplicationGroup(
	_ context.Context, in *elasticache.ModifyReplicationGroupInput,
) (*elasticache.ModifyReplicationGroupOutput, error) {
	g, err := f.idleGroup(in.ReplicationGroupId)
	if err != nil {
		return nil, err
	}
	own, shared := g.groupSettings, *g.settings
	if err := cmp.Or(own.editEncryption(&shared, in.TransitEncryptionEnabled, in.TransitEncryptionMode),
		own.editMode(&shared, in.ClusterMode)); err != nil {
		return nil, err
	}
	shared, err = f.edited(shared, edit{
		engine: in.Engine, version: in.EngineVersion, nodeType: in.CacheNodeType, parameterGroup: in.CacheParameterGroupName,
		maintenanceWindow: in.PreferredMaintenanceWindow, snapshotWindow: in.SnapshotWindow, topic: in.NotificationTopicArn,
		retention: in.SnapshotRetentionLimit, securityGroups: in.SecurityGroupIds, autoUpgrade: in.AutoMinorVersionUpgrade,
		token: in.AuthToken, logs: in.LogDeliveryConfigurations, topicStatus: in.NotificationTopicStatus,
		strategy: in.AuthTokenUpdateStrategy,
	})
	if err != nil {
		return nil, err
	}
	set(&own.description, in.ReplicationGroupDescription)
	set(&own.failover, in.AutomaticFailoverEnabled)
	set(&own.multiAZ, in.MultiAZEnabled)
	if own.userGroups = changed(own.userGroups, in.UserGroupIdsToAdd,
		in.UserGroupIdsToRemove); aws.ToBool(in.RemoveUserGroups) {
		own.userGroups = nil
	}
	switch own.snapshotter = cmp.Or(in.SnapshottingClusterId, own.snapshotter); {
	// API reference, ModifyReplicationGroup: in cluster mode no node is named for snapshots.
	case in.SnapshottingClusterId != nil && shared.clustered:
		return nil, conflict("Cannot set snapshotting cluster for cluster mode enabled replication group")
	// Reported in aws/aws-cdk#6256: without it, one must be.
	case shared.retention > 0 && own.snapshotter == nil && !shared.clustered:
		return nil, conflict("Must specify both SnapshotRetentionLimit and SnapshottingClusterId to turn on snapshots")
	// API reference, ModifyReplicationGroup: a token is deleted only on the way to users.
	case in.AuthTokenUpdateStrategy == types.AuthTokenUpdateStrategyTypeDelete && len(in.UserGroupIdsToAdd) == 0:
		return nil, invalid("Auth token update strategy delete is not supported currently")
	}
	if err := own.check(&shared, len(g.nodes())); err != nil {
		return nil, err
	}
	f.modify(&g.resource, types.SourceTypeReplicationGroup, g.settings, shared, func() { g.groupSettings = own })
	return &elasticache.ModifyReplicationGroupOutput{ReplicationGroup: g.show()}, nil
}

// DeleteReplicationGroup implements the operation.
func (f *Fake) DeleteReplicationGroup(
	_ context.Context, in *elasticache.DeleteReplicationGroupInput,
) (*elasticache.DeleteReplicationGroupOutput, error) {
	g, err := f.groups.settled(in.ReplicationGroupId)
	// Assumed: a group that failed to come up can be deleted, with no snapshot.
	if err != nil && (g == nil || g.state != "create-failed" || in.FinalSnapshotIdentifier != nil) {
		return nil, err
	}
	if name := in.FinalSnapshotIdentifier; name != nil {
		if _, err := f.takeSnapshot(name, &snapshot{group: &g.name, engine: g.engine}, g.tagList()); err != nil {
			return nil, err
		}
	}
	for _, node := range g.nodes() {
		f.removeCluster(node)
	}
	f.groups.remove(g, 8*time.Minute)
	return &elasticache.DeleteReplicationGroupOutput{ReplicationGroup: g.show()}, nil
}

package elasticache_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const modify = "ModifyReplicationGroup "

func TestOnlyTheNodeTypeIsSent(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	setSecret(s, "first-token-of-the-test")
	g := group(s, "sessions", `engine: redis, engineVersion: "7.1", replicasPerNodeGroup: 1, automaticFailoverEnabled: true, port: 6380,
  securityGroupIDs: [sg-1], preferredMaintenanceWindow: "Mon:01:00-Mon:02:00", transitEncryptionEnabled: true,
  authToken: {name: login, key: token}`)
	s.WaitReady(g)
	edit(s, g, "cacheNodeType: cache.r7g.large", modify+"CacheNodeType=cache.r7g.large")

	wantField(s, g, "status.allowedScaleUpModifications", `["cache.r7g.large"]`)
	if events := g.Field("status.events"); !strings.Contains(events, `"message":"created","sourceIdentifier":"sessions"`) {
		t.Errorf("the events are %s", events)
	}
}

func TestConnectionDetails(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "elasticache")
	s.WaitReady(s.Apply(`{apiVersion: elasticache.services.k8s.aws/v1alpha1, kind: ReplicationGroup, metadata: {name: sessions},
  spec: {replicationGroupID: sessions, description: Test, cacheNodeType: cache.t4g.small, port: 6380, connection: {configMap: sessions}}}`))
	s.Eventually(func() error {
		const want = "sessions.primary.example.com sessions.reader.example.com 6380"
		if got := s.Kubectl("get", "configmap", "sessions", "--ignore-not-found", "-o", "jsonpath={.data.host} {.data.readerHost} {.data.port}"); strings.TrimSpace(got) != want {
			return fmt.Errorf("the details are %q, want %q", got, want)
		}
		return nil
	})
}

func tokenWrite(token, strategy string) string {
	return modify + "AuthToken=" + token + "-token-of-the-test&AuthTokenUpdateStrategy=" + strategy
}

func TestThePreviousTokenEndsWhenAskedAndAcrossACrash(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	secret := setSecret(s, "first-token-of-the-test")
	g := group(s, "sessions", "transitEncryptionEnabled: true, authToken: {name: login, key: token}")
	s.Annotate(g, annotation+"keep-previous-token", "true")
	s.WaitReady(g)

	since := time.Now()
	s.Patch(secret, "stringData: {token: second-token-of-the-test}")
	s.WaitNotReady(g, "Waiting", "both work", "keep-previous-token")
	s.Restart()
	wantWrites(s, since, tokenWrite("second", "ROTATE"))
	s.Annotate(g, annotation+"keep-previous-token", "false")
	s.WaitReady(g)
	wantWrites(s, since, tokenWrite("second", "ROTATE"), tokenWrite("second", "SET"))
}

func TestNewTokenEndsTheOldOneAndGivesWayToUsers(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	secret := setSecret(s, "first-token-of-the-test")
	g := group(s, "sessions", "transitEncryptionEnabled: true, authToken: {name: login, key: token}")
	s.WaitReady(g)

	since := time.Now()
	rotating := s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DescribeReplicationGroups"}, After: &awsproxy.Match{Operation: "ModifyReplicationGroup"},
		Effect: awsproxy.Rewrite("<PendingModifiedValues>", "$0<AuthTokenStatus>ROTATING</AuthTokenStatus>"),
	})
	s.Patch(secret, "stringData: {token: second-token-of-the-test}")
	s.WaitNotReady(g, "Busy", "auth token is ROTATING")
	rotating.Remove()
	s.WaitReady(g)
	s.WantIdle()
	wantWrites(s, since, tokenWrite("second", "ROTATE"), tokenWrite("second", "SET"))
	if status := g.Field("status"); strings.Contains(status, "token-of-the-test") {
		t.Errorf("status shows a token: %s", status)
	}

	edit(s, g, "authToken: null, userGroupIDs: [shop]", modify+"AuthTokenUpdateStrategy=DELETE&UserGroupIdsToAdd.member.1=shop")
	edit(s, g, "userGroupIDs: [store]", modify+"UserGroupIdsToAdd.member.1=store&UserGroupIdsToRemove.member.1=shop")
	edit(s, g, "userGroupIDs: null")
	s.WaitAdvisory(g, "spec.userGroupIDs", "[]")
	edit(s, g, "userGroupIDs: []", modify+"UserGroupIdsToRemove.member.1=store")
}

func TestTokenIsSentToACacheThatLacksOne(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	setSecret(s, "first-token-of-the-test")
	g := group(s, "sessions", "transitEncryptionEnabled: true, authToken: {name: login, key: token}")
	s.WaitReady(g)

	since := time.Now()
	lacking := show(s, "DescribeReplicationGroups", "<AuthTokenEnabled>true", "<AuthTokenEnabled>false")
	sent := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "ModifyReplicationGroup"}, Effect: awsproxy.After(lacking.Remove)})
	s.Restart()
	s.WaitHits(sent, 2)
	s.WaitReady(g)
	s.WantIdle()
	wantWrites(s, since, tokenWrite("first", "ROTATE"), tokenWrite("first", "SET"))
}

func TestShardsAndReplicas(t *testing.T) {
	t.Parallel()
	const reshard, first = "ModifyReplicationGroupShardConfiguration NodeGroupCount=", "ReplicaConfiguration.ConfigureShard.1."
	s := simulate(t)
	g := group(s, "sessions", "numNodeGroups: 2, replicasPerNodeGroup: 1, automaticFailoverEnabled: true")
	s.WaitReady(g)
	wantField(s, g, "status.endpoint.address", "sessions.cfg.example.com")
	edit(s, g, "numNodeGroups: 4, replicasPerNodeGroup: 2", reshard+"4", "IncreaseReplicaCount NewReplicaCount=2")
	edit(s, g, "numNodeGroups: 3", reshard+"3&NodeGroupsToRemove.NodeGroupToRemove.1=0004")
	edit(s, g, `numNodeGroups: 2, nodeGroupConfiguration: [{nodeGroupID: "0002", replicaCount: 1}, {nodeGroupID: "3", replicaCount: 3}]`,
		reshard+"2&NodeGroupsToRemove.NodeGroupToRemove.1=0001",
		"DecreaseReplicaCount "+first+"NewReplicaCount=1&"+first+"NodeGroupId=0002",
		"IncreaseReplicaCount "+first+"NewReplicaCount=3&"+first+"NodeGroupId=0003")
	const added = "&ReshardingConfiguration.ReshardingConfiguration.1."
	edit(s, g, `numNodeGroups: 3, nodeGroupConfiguration: [{replicaCount: 1}, {replicaCount: 3}, {nodeGroupID: "0009", replicaCount: 1, primaryAvailabilityZone: us-west-2c}]`,
		reshard+"3"+added+"NodeGroupId=0009"+added+"PreferredAvailabilityZones.AvailabilityZone.1=us-west-2c")

	since := time.Now()
	for _, c := range []struct{ items, fault string }{
		{`{nodeGroupID: "0002"}`, "describes 1 shards"},
		{`{nodeGroupID: "0002"}, {nodeGroupID: "0003"}, {nodeGroupID: "0008"}`, "both adds and removes"},
		{`{replicaCount: 1, primaryAvailabilityZone: us-west-2d}, {replicaCount: 3}, {replicaCount: 1}`, "cannot change a shard's"},
	} {
		s.Patch(g, "spec: {nodeGroupConfiguration: ["+c.items+"]}")
		s.WaitTerminal(g, "InvalidSpec", c.fault)
	}
	wantWrites(s, since)
}

func TestANewShardMayHaveItsOwnNumberOfReplicas(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", `automaticFailoverEnabled: true, replicasPerNodeGroup: 1,
  nodeGroupConfiguration: [{nodeGroupID: "0001", replicaCount: 2}, {nodeGroupID: "0002"}]`)
	s.WaitReady(g)
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}

func TestChangesThatNeedAnOrderOrACompanion(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", `engineVersion: "7.1"`)
	s.WaitReady(g)
	edit(s, g, "replicasPerNodeGroup: 1, automaticFailoverEnabled: true", "IncreaseReplicaCount NewReplicaCount=1", modify+"AutomaticFailoverEnabled=true")
	edit(s, g, "snapshotRetentionLimit: 3", modify+"SnapshotRetentionLimit=3&SnapshottingClusterId=sessions-002")
	edit(s, g, "replicasPerNodeGroup: 0, automaticFailoverEnabled: false", modify+"AutomaticFailoverEnabled=false", "DecreaseReplicaCount NewReplicaCount=0")
	edit(s, g, "transitEncryptionEnabled: true, transitEncryptionMode: required",
		modify+"TransitEncryptionEnabled=true&TransitEncryptionMode=preferred", modify+"TransitEncryptionMode=required")
	edit(s, g, `engine: valkey, engineVersion: "8.0", cacheParameterGroupName: eight`, modify+"CacheParameterGroupName=eight&Engine=valkey&EngineVersion=8.0")
	edit(s, g, "notificationTopicARN: topic", modify+"NotificationTopicArn=topic&NotificationTopicStatus=active")
	edit(s, g, "notificationTopicARN: null", modify+"NotificationTopicStatus=inactive")

	const log, at = "logType: slow-log, logFormat: json", "LogDeliveryConfigurations.LogDeliveryConfigurationRequest.1."
	edit(s, g, "logDeliveryConfigurations: [{enabled: true, "+log+"}]", modify+at+"LogFormat=json&"+at+"LogType=slow-log")
	edit(s, g, "logDeliveryConfigurations: [{enabled: false, "+log+"}]", modify+at+"Enabled=false&"+at+"LogType=slow-log")

	s.Patch(g, `spec: {engineVersion: "7.2"}`)
	s.WaitTerminal(g, "InvalidSpec", "cannot go back from 8.0.0")
}

func TestMissingNodeIsNotAMissingGroup(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", `engineVersion: "7.1", securityGroupIDs: [sg-1]`)
	s.WaitReady(g)
	since := time.Now()
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "DescribeCacheClusters"}, Effect: awsproxy.Fail(awsproxy.Error{Status: 404, Code: "CacheClusterNotFound", Message: "no node"})})
	s.WaitNotReady(g, "AWSError", "no node")
	wantWrites(s, since)
}

func TestMemcachedNodesAndPendingValues(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	c := cluster(s, "pages", "engine: memcached, numCacheNodes: 2, preferredAvailabilityZones: [us-west-2b, us-west-2a]")
	s.WaitReady(c)
	wantField(s, c, "status.endpoint.address", "pages.cfg.example.com")
	edit(s, c, "numCacheNodes: 3, preferredAvailabilityZones: [us-west-2a, us-west-2a, us-west-2b]",
		"ModifyCacheCluster NewAvailabilityZones.PreferredAvailabilityZone.1=us-west-2a&NumCacheNodes=3")
	edit(s, c, "numCacheNodes: 2, preferredAvailabilityZones: [us-west-2a, us-west-2a]", "ModifyCacheCluster CacheNodeIdsToRemove.CacheNodeId.1=0001&NumCacheNodes=2")

	since := time.Now()
	s.Patch(c, "spec: {preferredAvailabilityZones: [us-west-2a, us-west-2c]}")
	s.WaitTerminal(c, "InvalidSpec", "cannot move")
	show(s, "DescribeCacheClusters", "<PendingModifiedValues>", "$0<CacheNodeType>cache.r7g.large</CacheNodeType>")
	s.Patch(c, "spec: {cacheNodeType: cache.r7g.large, preferredAvailabilityZones: null}")
	s.WaitNotReady(c, "Updating", "yet to apply", "spec.cacheNodeType")
	// A read between the rule and the edit sees the pending value as drift.
	if sent := s.AWS.Calls(awsproxy.Match{Writes: true, Since: since, Contains: "r7g"}); len(sent) > 0 {
		t.Errorf("a pending value was sent again: %v", sent)
	}
}

func TestServerlessCacheTakesOneChangeAtATime(t *testing.T) {
	t.Parallel()
	const modify = "ModifyServerlessCache "
	s := simulate(t)
	c := s.Make("ServerlessCache", "carts", `serverlessCacheName: Carts, engine: valkey, majorEngineVersion: "7", userGroupID: shop,
  cacheUsageLimits: {eCPUPerSecond: {maximum: 5000}}`)
	s.WaitReady(c)
	edit(s, c, `majorEngineVersion: "8", userGroupID: "", cacheUsageLimits: null`,
		modify+"RemoveUserGroup=true", modify+"CacheUsageLimits.ECPUPerSecond.Maximum=0", modify+"Engine=valkey&MajorEngineVersion=8")
}

func TestUserPasswords(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	secret := setSecret(s, "first-password-of-the-test")
	u := s.Make("User", "app", "userID: app, userName: app, engine: redis, accessString: on ~* +get, noPasswordRequired: true")
	s.WaitReady(u)
	wantField(s, u, "status.expandedAccessString", "on ~* -@all +get")
	edit(s, u, "noPasswordRequired: false, passwords: [{name: login, key: token}]", "ModifyUser NoPasswordRequired=false&Passwords.member.1=first-password-of-the-test")
	wantField(s, u, "status.authentication.type_", "password")

	since := time.Now()
	sent := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "ModifyUser"}, Effect: awsproxy.Before(func() {})})
	s.Patch(secret, "stringData: {token: second-password-of-the-test}")
	s.WaitHits(sent, 1)
	s.WaitReady(u)
	wantWrites(s, since, "ModifyUser Passwords.member.1=second-password-of-the-test")

	edit(s, u, "noPasswordRequired: null")
	since = time.Now()
	_, err := elasticache.NewFromConfig(s.AWS.Config).ModifyUser(t.Context(), &elasticache.ModifyUserInput{UserId: new("app"), NoPasswordRequired: new(true)})
	s.Must(err)
	s.WaitHits(sent, 2)
	s.WaitReady(u)
	wantWrites(s, since, "ModifyUser Passwords.member.1=second-password-of-the-test")
}

func TestSnapshotIsCopiedAndRestored(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	restored := group(s, "restored", "snapshotRef: {from: {name: copy}}")
	s.WaitReady(
		s.Make("Snapshot", "copy", "snapshotName: copy, sourceSnapshotRef: {from: {name: original}}"),
		s.Make("Snapshot", "original", "snapshotName: original, replicationGroupRef: {from: {name: sessions}}"),
		group(s, "sessions", ""), restored)
	s.WantCalls(awsproxy.Match{Operation: "CopySnapshot", Contains: "SourceSnapshotName=original"}, 1)
	s.WantCalls(awsproxy.Match{Operation: "CreateReplicationGroup", Contains: "SnapshotName=copy"}, 1)
	s.WaitTerminal(s.Make("Snapshot", "both", "snapshotName: both, sourceSnapshotName: original, cacheClusterID: pages"), "InvalidSpec", "asks for a copy")
}

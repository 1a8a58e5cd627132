package memorydb_test

import (
	"fmt"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/services/memorydb/fakememorydb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	small = "nodeType: db.t4g.small, aclName: open-access, "
	topic = `snsTopicARN: "arn:aws:sns:us-west-2:111122223333:alerts", `
)

func named(s *suite.Simulation, kind, name, spec string, annotations ...string) suite.Object {
	s.T.Helper()
	return s.Make(kind, name, "name: "+name+", "+spec, annotations...)
}

func onlyCluster(s *suite.Simulation) types.Cluster {
	s.T.Helper()
	return outside(s, (*sdk.Client).DescribeClusters, sdk.DescribeClustersInput{ShowShardDetails: new(true)}).Clusters[0]
}

func nodes(c types.Cluster) string {
	return fmt.Sprint(*c.NodeType, " ", *c.NumberOfShards, "x", *c.Shards[0].NumberOfNodes)
}

func snapshots(s *suite.Simulation) []types.Snapshot {
	s.T.Helper()
	return outside(s, (*sdk.Client).DescribeSnapshots, sdk.DescribeSnapshotsInput{}).Snapshots
}

// settle gives the controller time to notice drift.
func settle(s *suite.Simulation, objects ...suite.Object) {
	s.T.Helper()
	s.Run(recheck)
	s.WaitReady(objects...)
}

func TestAllComesAndGoesInAnyOrderWithWhatMemoryDBRespells(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	all := []suite.Object{
		named(s, "Cluster", "Shop", `nodeType: db.t4g.small, aclName: Staff, subnetGroupName: Private, engine: Redis,
  parameterGroupRef: {from: {name: search}}, maintenanceWindow: "Sun:01:00-Sun:02:00", securityGroupIDs: [sg-1, sg-2],
  kmsKeyID: 1234abcd-12ab-34cd-56ef-1234567890ab, dataTiering: false, port: 6380`),
		named(s, "ACL", "Staff", "userNames: [Zoe, default]"),
		named(s, "User", "Zoe", "accessString: on ~* +get, "+passwords),
		named(s, "SubnetGroup", "Private", "subnetIDs: [subnet-1, subnet-2]"),
		named(s, "ParameterGroup", "Search",
			"family: memorydb_redis7, parameterNameValues: [{parameterName: search-enabled, parameterValue: 'yes'}]"),
	}
	settle(s, all...)
	s.WantIdle()
	for _, update := range []string{"UpdateCluster", "UpdateACL", "UpdateUser", "UpdateSubnetGroup"} {
		s.WantSent(update, "", 0)
	}
	s.DeleteAndWait(all...)
	suite.Equal(s, len(snapshots(s)), 1)
}

func TestASpecThatACKFilledCreatesAndAdopts(t *testing.T) {
	s := simulate(t)
	s.CreateThenAdopt("memorydb", "Cluster", small+`name: shop, autoMinorVersionUpgrade: true, engineVersion: "7.1",
  maintenanceWindow: "wed:08:00-wed:09:00", numReplicasPerShard: 1, numShards: 1, snapshotRetentionLimit: 0,
  parameterGroupName: default.memorydb-redis6, snapshotWindow: "03:00-04:00", subnetGroupName: default,
  tlsEnabled: true, snsTopicARN: ""`, "TagResource")
}

func TestAReplyMayLackTheOptionalMembers(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Operation("DescribeClusters"),
		Effect: awsproxy.Rewrite(`"(Engine|IpDiscovery|NetworkType)":`, `"Unknown$1":`),
	})
	s.WaitReady(named(s, "Cluster", "shop", small+"engine: redis, ipDiscovery: ipv4, networkType: ipv4"))
	s.WantSent("UpdateCluster", "", 0)
}

func TestOneEditOfEverythingGoesOneChangeAtATime(t *testing.T) {
	s := simulate(t)
	acl := named(s, "ACL", "staff", "")
	c := named(s, "Cluster", "shop", small+`engineVersion: "7.1", parameterGroupName: default.memorydb-redis7`)
	s.WaitReady(acl, c)
	s.Patch(c, "spec: {"+topic+`aclName: staff, description: d, nodeType: db.r7g.large, numShards: 3,
  numReplicasPerShard: 0, engine: valkey, engineVersion: "7.3"}`)
	settle(s, c)
	got := onlyCluster(s)
	suite.Equal(s, nodes(got), "db.r7g.large 3x1")
	suite.Equal(s, *got.ACLName+" "+*got.ParameterGroupName+" "+*got.SnsTopicStatus,
		"staff default.memorydb-valkey7 active")
	s.WantSent("UpdateCluster", "", 7)
	s.WantIdle()
}

func TestRemovedFieldsAreResetUnlessTheyProtect(t *testing.T) {
	s := simulate(t)
	c := named(s, "Cluster", "shop", small+topic+"description: d, numReplicasPerShard: 2, snapshotRetentionLimit: 7")
	s.WaitReady(c)
	s.Edit(c, "snsTopicARN: null, description: null, numReplicasPerShard: null, snapshotRetentionLimit: null")
	got := onlyCluster(s)
	suite.Equal(s, *got.Description+*got.SnsTopicStatus+" "+nodes(got), "inactive db.t4g.small 1x3")
	suite.Equal(s, *got.SnapshotRetentionLimit, 7)
	s.WantIdle()
	s.Edit(c, topic)
	suite.Equal(s, *onlyCluster(s).SnsTopicStatus, "active")
}

func TestARefusedNodeTypeIsExplainedAndHoldsUpNothing(t *testing.T) {
	s := simulate(t)
	c := named(s, "Cluster", "shop", small)
	s.WaitReady(c)
	s.WantSent("DescribeEvents", "", 0)
	inside(s, func(f *fakememorydb.Fake) {
		f.Events = []types.Event{{SourceType: "cluster", SourceName: new("shop"), Message: new("Cluster created")}}
	})
	s.Patch(c, "spec: {nodeType: db.x1.huge, numShards: 2}")
	s.Run(recheck)
	s.WaitTerminal(c, "", "db.x1.huge")
	suite.Equal(s, nodes(onlyCluster(s)), "db.t4g.small 2x2")
	suite.Equal(s, strings.Contains(c.Field("status.allowedScaleUpNodeTypes"), "db.r7g.large"), true)
	suite.Equal(s, strings.Contains(c.Field("status.events"), "Cluster created"), true)
}

func TestEachClusterOfANameLeavesASnapshotOfItsOwn(t *testing.T) {
	s := simulate(t)
	name := strings.Repeat("long-", 7) + "names"
	c := named(s, "Cluster", name, small)
	s.WaitReady(c)
	s.DeleteAndWait(c)
	final := *snapshots(s)[0].Name

	// The snapshot has the cluster's owner tag, which is also that of a Snapshot of the cluster's name.
	s.WaitTerminal(s.Make("Snapshot", name, "name: "+final+", clusterName: "+name), "NotOwned")
	c = named(s, "Cluster", name, small+"snapshotName: "+final)
	s.WaitReady(c, named(s, "Snapshot", "copy", "sourceSnapshotName: "+final))
	s.WantSent("CreateCluster", final, 1)
	s.DeleteAndWait(c)
	suite.Equal(s, len(snapshots(s)), 3)

	c = named(s, "Cluster", name, small)
	s.WaitReady(c)
	s.Annotate(c, "memorydb.services.k8s.aws/skip-final-snapshot", "true")
	s.DeleteAndWait(c)
	suite.Equal(s, len(snapshots(s)), 3)
}

func TestAMultiRegionClusterScalesItsMembersAndOutlivesThem(t *testing.T) {
	s := simulate(t)
	whole := s.Make("MultiRegionCluster", "world", "multiRegionClusterNameSuffix: world, nodeType: db.r7g.xlarge")
	c := named(s, "Cluster", "shop", "nodeType: db.r7g.xlarge, aclName: open-access, multiRegionClusterName: virxk-world")
	s.WaitReady(whole, c)
	s.Patch(c, "spec: {nodeType: db.r7g.2xlarge}")
	s.WaitNotReady(c, "Waiting", "virxk-world")
	s.Patch(whole, "spec: {nodeType: db.r7g.2xlarge, numShards: 2}")
	settle(s, whole, c)
	suite.Equal(s, nodes(onlyCluster(s)), "db.r7g.2xlarge 2x2")
	s.WantSent("UpdateCluster", "", 0)

	s.Delete(whole)
	s.WaitNotReady(whole, "", "still has the cluster shop")
	s.WantSent("DeleteMultiRegionCluster", "", 0)
	s.DeleteAndWait(c)
	s.WaitGone(whole)
	suite.Equal(s, len(snapshots(s)), 1)
}

func TestACrashOrALostReplyAtEachWriteLeavesOneOfEach(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]func(*suite.Simulation) awsproxy.Effect{
		"crash":      func(s *suite.Simulation) awsproxy.Effect { return awsproxy.After(s.Kill) },
		"lost reply": func(*suite.Simulation) awsproxy.Effect { return awsproxy.LoseReply() },
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			var rules []*awsproxy.ActiveRule
			for _, write := range strings.Fields(`CreateUser CreateACL CreateSubnetGroup CreateParameterGroup CreateCluster
				CreateSnapshot UpdateUser UpdateACL UpdateParameterGroup ResetParameterGroup UpdateCluster DeleteSnapshot
				DeleteCluster DeleteACL DeleteUser DeleteSubnetGroup DeleteParameterGroup`) {
				rule := awsproxy.Rule{Match: awsproxy.Match{Operation: write}, Times: 1, Effect: effect(s)}
				rules = append(rules, s.AWS.Add(rule))
			}
			user := named(s, "User", "app", "accessString: on ~* +get, authenticationMode: {type_: iam}")
			acl, subnets := named(s, "ACL", "staff", ""), named(s, "SubnetGroup", "private", "subnetIDs: [subnet-1]")
			group := named(s, "ParameterGroup", "tuned",
				"family: memorydb_redis7, parameterNameValues: [{parameterName: timeout, parameterValue: '60'}]")
			c := named(s, "Cluster", "shop", small)
			s.WaitReady(user, acl, subnets, group, c)
			snapshot := named(s, "Snapshot", "nightly", "clusterName: shop")
			s.WaitReady(snapshot)
			s.Edit(user, "accessString: on ~* +set")
			s.Edit(acl, "userNames: [app]")
			s.Edit(group, "parameterNameValues: null")
			s.Edit(c, "numShards: 2")
			all := []suite.Object{user, acl, subnets, group, c, snapshot}
			s.Destroy(all...)
			s.WaitGone(all...)
			for _, rule := range rules {
				s.WaitHits(rule, 1)
			}
			s.WantSent("CreateCluster", "", 1)
			suite.Equal(s, len(snapshots(s)), 1)
		})
	}
}

func TestAClusterOutlastsARenameAndARestore(t *testing.T) {
	simulate(t).RenameAndRestore("Cluster", small+"name: shop")
}

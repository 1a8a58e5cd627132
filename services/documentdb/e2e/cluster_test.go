package documentdb_test

import (
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"
	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/services/documentdb/fakedocumentdb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	managed  = "masterUsername: app, manageMasterUserPassword: true, "
	password = "masterUsername: app, masterUserPassword: {name: login, key: password}, "
	subnets  = "description: d, subnetIDs: [subnet-1, subnet-2], "
)

func cluster(s *suite.Simulation, name, spec string, annotations ...string) suite.Object {
	s.T.Helper()
	return s.Make("DBCluster", name, "dbClusterIdentifier: "+name+", engine: docdb, "+spec, annotations...)
}

func instance(s *suite.Simulation, name, spec string, annotations ...string) suite.Object {
	s.T.Helper()
	return s.Make("DBInstance", name, "dbInstanceIdentifier: "+name+
		", engine: docdb, dbInstanceClass: db.r6g.large, dbClusterIdentifier: Shop, "+spec, annotations...)
}

func shop(s *suite.Simulation) types.DBCluster {
	s.T.Helper()
	return outside(s, (*sdk.Client).DescribeDBClusters, sdk.DescribeDBClustersInput{DBClusterIdentifier: new("shop")}).
		DBClusters[0]
}

func snapshots(s *suite.Simulation) []types.DBClusterSnapshot {
	s.T.Helper()
	return outside(s, (*sdk.Client).DescribeDBClusterSnapshots, sdk.DescribeDBClusterSnapshotsInput{}).DBClusterSnapshots
}

func wantPassword(s *suite.Simulation, name, want string) {
	s.T.Helper()
	var got string
	inside(s, func(f *fakedocumentdb.Fake) { got = f.Passwords[name] })
	suite.Equal(s, got, want)
}

func TestAllComesAndGoesInAnyOrderWithWhatDocumentDBRespells(t *testing.T) {
	s := simulate(t)
	db := instance(s, "Shop-1", "preferredMaintenanceWindow: 'Mon:01:00-Mon:02:00', autoMinorVersionUpgrade: false")
	c := cluster(s, "Shop", managed+"dbSubnetGroupName: Private, availabilityZones: [us-west-2a], storageType: standard, "+
		"storageEncrypted: true, kmsKeyID: 1234abcd-12ab-34cd-56ef-1234567890ab, vpcSecurityGroupIDs: [sg-1, sg-2]")
	s.Run(recheck)
	group := s.Make("DBSubnetGroup", "private", subnets+"name: Private")
	s.WaitReady(group, c, db)
	s.Run(recheck)
	s.WantIdle()
	s.WantSent("ModifyDBCluster", "", 0)
	s.WantSent("ModifyDBInstance", "", 0)
	s.DeleteAndWait(group, c, db)
	s.WantSent("DeleteDBCluster", "", 1)
	suite.Equal(s, len(snapshots(s)), 1)
}

func TestSpecsThatACKFilledCreateAndAdopt(t *testing.T) {
	s := simulate(t)
	s.CreateThenAdopt("documentdb", "DBCluster", managed+`dbClusterIdentifier: shop, engine: docdb, engineVersion: 5.0.0,
  availabilityZones: [us-west-2a, us-west-2b, us-west-2c], backupRetentionPeriod: 1, deletionProtection: false,
  dbClusterParameterGroupName: default.docdb5.0, dbSubnetGroupName: default, networkType: IPV4, port: 27017,
  preferredBackupWindow: "07:00-07:30", storageEncrypted: false, storageType: "", vpcSecurityGroupIDs: [sg-1]`,
		"AddTagsToResource")
	s.CreateThenAdopt("documentdb", "DBInstance", `dbInstanceIdentifier: shop-1, dbClusterIdentifier: shop, engine: docdb,
  dbInstanceClass: db.r6g.large, autoMinorVersionUpgrade: true, availabilityZone: us-west-2a, promotionTier: 1,
  caCertificateIdentifier: rds-ca-2019, copyTagsToSnapshot: false, performanceInsightsEnabled: false,
  performanceInsightsKMSKeyID: old`, "AddTagsToResource")
}

func TestAnUpgradeGoesAloneAndOnce(t *testing.T) {
	s := simulate(t)
	c := cluster(s, "shop", managed+"engineVersion: 4.0.0, dbClusterParameterGroupName: default.docdb4.0")
	s.WaitReady(c)
	s.Edit(c, "engineVersion: 5.0.0, port: 27018, vpcSecurityGroupIDs: [sg-1]")
	suite.Equal(s, *shop(s).EngineVersion+" "+*shop(s).DBClusterParameterGroup, "5.0.0 default.docdb5.0")
	suite.Equal(s, *shop(s).Port, 27018)
	s.WantIdle()
	s.Patch(c, "spec: {engineVersion: 4.0.0}")
	s.WaitTerminal(c, "", "cannot go back")
	s.WantSent("ModifyDBCluster", "EngineVersion", 1)
}

func TestRemovedFieldsAreResetUnlessTheyProtect(t *testing.T) {
	s := simulate(t)
	c := cluster(s, "shop", managed+
		"storageType: iopt1, enableCloudwatchLogsExports: [audit], backupRetentionPeriod: 7, deletionProtection: true")
	s.WaitReady(c)
	s.Edit(c, "enableCloudwatchLogsExports: [profiler]")
	suite.Equal(s, strings.Join(shop(s).EnabledCloudwatchLogsExports, " "), "profiler")
	s.Edit(c, "storageType: null, enableCloudwatchLogsExports: null, backupRetentionPeriod: null, "+
		"deletionProtection: null, manageMasterUserPassword: null")
	got := shop(s)
	suite.Equal(s, got.StorageType == nil && len(got.EnabledCloudwatchLogsExports) == 0, true)
	suite.Equal(s, *got.BackupRetentionPeriod == 7 && *got.DeletionProtection && got.MasterUserSecret != nil, true)
}

func TestAPasswordFollowsItsSecret(t *testing.T) {
	s := simulate(t)
	secret, c := applyPassword(s), cluster(s, "shop", managed)
	s.WaitReady(c)
	s.Edit(c, password+"manageMasterUserPassword: false")
	wantPassword(s, "shop", "correct-horse-battery")
	s.Patch(secret, "data: {password: YW5vdGhlci1wYXNzd29yZA==}")
	s.Run(recheck)
	wantPassword(s, "shop", "another-password")
	s.WantIdle()
}

func TestAFinalSnapshotRestoresWithWhatARestoreDoesNotTake(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	c := cluster(s, "shop", managed+"engineVersion: 5.0.1")
	s.WaitReady(c)
	s.DeleteAndWait(c)
	c = cluster(s, "shop", password+"engineVersion: 5.0.0, backupRetentionPeriod: 7, snapshotIdentifier: "+
		*snapshots(s)[0].DBClusterSnapshotIdentifier)
	s.WaitReady(c)
	s.WantSent("CreateDBCluster", "", 1)
	suite.Equal(s, *shop(s).BackupRetentionPeriod, 7)
	wantPassword(s, "shop", "correct-horse-battery")
	s.DeleteAndWait(c)
	suite.Equal(s, len(snapshots(s)), 2)
}

func makeGlobalCluster(s *suite.Simulation) {
	inside(s, func(f *fakedocumentdb.Fake) { f.Globals["world"] = nil })
}

func TestClustersJoinAGlobalClusterInAnyOrder(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	const joined = "globalClusterIdentifier: world, "
	secondary := cluster(s, "west", joined+"masterUsername: app")
	s.WaitNotReady(secondary, "Waiting", "global cluster world")
	makeGlobalCluster(s)
	s.WaitNotReady(secondary, "Waiting", "to have a primary")
	s.WaitReady(cluster(s, "east", joined+password), secondary)
	s.WantSent("CreateDBCluster", "MasterUsername", 1)
	s.WaitTerminal(cluster(s, "south", joined+"snapshotIdentifier: nightly"), "InvalidSpec", "cannot join")
}

func TestAProtectedClusterStaysInItsGlobalCluster(t *testing.T) {
	s := simulate(t)
	makeGlobalCluster(s)
	c := cluster(s, "shop", managed+"globalClusterIdentifier: world, deletionProtection: true")
	s.WaitReady(c)
	s.Delete(c)
	s.WaitNotReady(c, "", "deletion protection")
	s.WantSent("RemoveFromGlobalCluster", "", 0)
	s.Patch(c, "spec: {deletionProtection: false}")
	s.WaitGone(c)
	s.WantSent("RemoveFromGlobalCluster", "", 1)
	suite.Equal(s, len(snapshots(s)), 1)
}

func TestAnInstanceTakesEditsBesideASettingThatHasNoEffect(t *testing.T) {
	s := simulate(t)
	c, db := cluster(s, "shop", managed), instance(s, "shop-1", "autoMinorVersionUpgrade: true")
	s.WaitReady(c, db)
	s.Edit(db, "autoMinorVersionUpgrade: false, dbInstanceClass: db.r6g.xlarge, promotionTier: 0, "+
		"performanceInsightsEnabled: true, performanceInsightsKMSKeyID: 1234abcd-12ab-34cd-56ef-1234567890ab")
	s.Edit(db, "performanceInsightsEnabled: false")
	got := outside(s, (*sdk.Client).DescribeDBInstances, sdk.DescribeDBInstancesInput{}).DBInstances[0]
	suite.Equal(s, *got.DBInstanceClass, "db.r6g.xlarge")
	suite.Equal(s, *got.PromotionTier == 0 && !*got.PerformanceInsightsEnabled, true)
	s.WantSent("ModifyDBInstance", "DBInstanceClass", 1)
	s.Run(recheck)
	s.WantIdle()
}

func TestACrashOrALostReplyAtEachWriteLeavesOneOfEach(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]func(*suite.Simulation) awsproxy.Effect{
		"crash":      func(s *suite.Simulation) awsproxy.Effect { return awsproxy.After(s.Kill) },
		"lost reply": func(*suite.Simulation) awsproxy.Effect { return awsproxy.LoseReply() },
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			makeGlobalCluster(s)
			var rules []*awsproxy.ActiveRule
			for _, write := range strings.Fields(`CreateDBSubnetGroup CreateDBCluster CreateDBInstance ModifyDBCluster
				ModifyDBInstance DeleteDBInstance RemoveFromGlobalCluster DeleteDBCluster DeleteDBSubnetGroup`) {
				rule := awsproxy.Rule{Match: awsproxy.Match{Operation: write}, Times: 1, Effect: effect(s)}
				rules = append(rules, s.AWS.Add(rule))
			}
			group := s.Make("DBSubnetGroup", "private", subnets+"name: private")
			c := cluster(s, "shop", managed+"dbSubnetGroupRef: {from: {name: private}}, globalClusterIdentifier: world")
			s.WaitReady(group, c)
			db := instance(s, "shop-1", "")
			s.WaitReady(db)
			s.Edit(c, "engineVersion: 8.0.0")
			s.Edit(db, "dbInstanceClass: db.r6g.xlarge")
			s.DeleteAndWait(group, c, db)
			for _, rule := range rules {
				s.WaitHits(rule, 1)
			}
			s.WantSent("CreateDBCluster", "", 1)
			suite.Equal(s, len(snapshots(s)), 1)
		})
	}
}

func TestAClusterOutlastsARenameAndARestore(t *testing.T) {
	simulate(t).RenameAndRestore("DBCluster", managed+"dbClusterIdentifier: shop, engine: docdb")
}

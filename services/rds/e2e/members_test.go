package rds_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/test/e2e/suite"
)

// filledMember is what ACK writes into the spec of an Aurora cluster's instance, and what users copy from the cluster.
const filledMember = `allocatedStorage: 1, backupRetentionPeriod: 7, backupTarget: region, dbName: shop,
  caCertificateIdentifier: rds-ca-2019, databaseInsightsMode: standard, deletionProtection: true, engineVersion: "16.4",
  enableIAMDatabaseAuthentication: false, enableCloudwatchLogsExports: [postgresql], licenseModel: postgresql-license,
  masterUsername: app, masterUserPassword: {name: login, key: password}, monitoringInterval: 0, multiAZ: false,
  networkType: IPV4, optionGroupName: "default:aurora-postgresql-16", performanceInsightsEnabled: false, port: 5432,
  preferredBackupWindow: 03:00-03:30, storageEncrypted: true, storageThroughput: 0, storageType: aurora,
  dbParameterGroupName: default.aurora-postgresql16, vpcSecurityGroupIDs: [sg-1], `

func TestAMemberMayRepeatItsClustersSettings(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	db := cluster(s, "shop", password+`masterUsername: app, databaseName: shop, storageEncrypted: true,
  backupRetentionPeriod: 7, deletionProtection: true, vpcSecurityGroupIDs: [sg-1], allocatedStorage: 1`)
	s.WaitReady(db)
	first := member(s, "shop-1", filledMember)
	s.WaitReady(first)

	// The member's copies go stale.
	s.Edit(db, `engineVersion: "17.4", backupRetentionPeriod: 14, storageType: aurora-iopt1, port: 5433,
  enableIAMDatabaseAuthentication: true, monitoringInterval: 30, monitoringRoleARN: watcher,
  databaseInsightsMode: advanced, enablePerformanceInsights: true, performanceInsightsRetentionPeriod: 465`)
	s.Run(recheck)
	s.WaitReady(first, member(s, "shop-2", filledMember))
	s.WantIdle()
	s.WantSent("ModifyDBInstance", "", 0)
	s.WantSent("CreateDBInstance", "", 2)

	s.Edit(first, "promotionTier: 3")
	wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&DBInstanceIdentifier=shop-1&PromotionTier=3")
}

func TestAMemberIsNotReadyWithAGuardThatItsClusterLacks(t *testing.T) {
	s := simulate(t)
	db := cluster(s, "shop", ownLogin+"vpcSecurityGroupIDs: [sg-1]")
	s.WaitReady(db)
	first := member(s, "shop-1", "deletionProtection: true, vpcSecurityGroupIDs: [sg-2]")
	s.WaitTerminal(first, "InvalidSpec", "spec.deletionProtection", "spec.vpcSecurityGroupIDs", "on the DBCluster")
	s.Edit(db, "deletionProtection: true, vpcSecurityGroupIDs: [sg-2]")
	s.WaitReady(first)
	// RDS reports this of a protected cluster's member, so ACK writes it.
	s.Edit(first, "deletionProtection: false")

	s.Edit(db, "deletionProtection: false, vpcSecurityGroupIDs: [sg-3]")
	s.WaitTerminal(first, "InvalidSpec", "spec.vpcSecurityGroupIDs")
	s.Patch(first, "spec: {vpcSecurityGroupIDs: null}")
	s.WaitReady(first)

	s.Patch(first, "spec: {deletionProtection: true}")
	s.WaitTerminal(first, "InvalidSpec", "spec.deletionProtection")
	s.Delete(first)
	s.WaitGone(first)
	s.WantSent("ModifyDBInstance", "", 0)
}

func TestAMemberIsNotReadyWithANewPassword(t *testing.T) {
	s := simulate(t)
	secret := applyPassword(s)
	s.WaitReady(cluster(s, "shop", password+"masterUsername: app"))
	first := member(s, "shop-1", password)
	s.WaitReady(first)
	s.Patch(secret, "data: {password: YW5vdGhlci1wYXNzd29yZA==}")
	s.WaitTerminal(first, "InvalidSpec", "spec.masterUserPassword", "set it on the DBCluster")
	s.Patch(first, "spec: {masterUserPassword: null}")
	s.WaitReady(first)
	s.WantSent("ModifyDBInstance", "", 0)
}

func TestAMemberIsNotReadyWithAPasswordWhileRDSManagesItsClusters(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	s.WaitReady(cluster(s, "shop", ownLogin))
	first := member(s, "shop-1", password)
	s.WaitTerminal(first, "InvalidSpec", "spec.masterUserPassword", "set it on the DBCluster")
	s.Edit(first, "masterUserPassword: null")
	s.WantSent("ModifyDBInstance", "", 0)
}

func TestAMemberKeepsWhatIsItsOwn(t *testing.T) {
	s := simulate(t)
	s.WaitReady(cluster(s, "shop", ownLogin))
	first := member(s, "shop-1", "monitoringInterval: 0")
	s.WaitReady(first)
	s.Edit(first, "monitoringInterval: 10, monitoringRoleARN: watcher, performanceInsightsEnabled: true")
	suite.Equal(s, *describe(s, "shop-1").MonitoringInterval, 10)
	suite.Equal(s, *describe(s, "shop-1").PerformanceInsightsEnabled, true)

	s.WaitTerminal(member(s, "shop-2", "storageEncrypted: true"), "InvalidSpec", "spec.storageEncrypted")
}

func TestAClusterLeavesAMembersAutomaticUpgradesOff(t *testing.T) {
	s := simulate(t)
	db := cluster(s, "shop", ownLogin+"autoMinorVersionUpgrade: true")
	s.WaitReady(db)
	first := member(s, "shop-1", "autoMinorVersionUpgrade: false")
	s.WaitReady(first)
	s.WantIdle()
	s.WaitReady(db)

	// An edit is sent, and false is enforced.
	s.Edit(first, "autoMinorVersionUpgrade: null")
	s.Edit(db, "autoMinorVersionUpgrade: false")
	s.Edit(db, "autoMinorVersionUpgrade: true")
	suite.Equal(s, *describe(s, "shop-1").AutoMinorVersionUpgrade, true)
	s.Edit(db, "autoMinorVersionUpgrade: false")
	outside(s, send((*rds.Client).ModifyDBCluster,
		rds.ModifyDBClusterInput{DBClusterIdentifier: new("shop"), AutoMinorVersionUpgrade: new(true)}))
	s.Run(recheck)
	s.WaitReady(db)
	suite.Equal(s, *describe(s, "shop-1").AutoMinorVersionUpgrade, false)
}

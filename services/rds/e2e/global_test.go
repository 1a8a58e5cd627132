package rds_test

import (
	"testing"
)

func TestAGlobalDatabaseIsAppliedUpgradedAndDeletedAtOnce(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	// ACK writes the user and the database into a secondary's spec too.
	const joined = "globalClusterIdentifier: worldwide, masterUsername: app, databaseName: shop, "
	secondary := cluster(s, "west", joined+"manageMasterUserPassword: false")
	s.WaitNotReady(secondary, "Waiting", "worldwide")
	global := s.Make("GlobalCluster", "worldwide", "globalClusterIdentifier: worldwide, engine: aurora-postgresql")
	s.WaitNotReady(secondary, "Waiting", "primary")
	primary := cluster(s, "east", joined+password)
	s.WaitReady(global, primary, secondary)

	s.Patch(global, `spec: {engineVersion: "16.8"}`)
	s.WaitNotReady(global, "Waiting", "each DBCluster")
	s.Patch(primary, `spec: {engineVersion: "16.8"}`)
	s.WaitNotReady(primary, "Waiting", "secondary")
	s.Edit(secondary, `engineVersion: "16.8"`)
	s.WaitReady(primary, global)

	s.Patch(primary, `spec: {engineVersion: "17.4"}`)
	s.WaitNotReady(primary, "Waiting", "worldwide to be upgraded")
	s.Edit(global, `engineVersion: "17.4"`)
	s.Edit(secondary, `engineVersion: "17.4"`)
	s.WaitReady(primary)
	s.WantSent("ModifyDBCluster", "17.4", 0)

	s.Delete(global, primary, secondary)
	s.WaitGone(global, primary, secondary)
}

func TestAGlobalClusterMayRepeatItsSourcesSettings(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	s.WaitReady(cluster(s, "shop", password+"masterUsername: app, databaseName: shop, storageEncrypted: true"))
	s.WaitReady(s.Make("GlobalCluster", "worldwide", `globalClusterIdentifier: worldwide, sourceDBClusterIdentifier: shop,
  engine: aurora-postgresql, engineVersion: "16.4", databaseName: shop, storageEncrypted: true`))
	s.WantIdle()
}

func TestClustersJoinWithTheGlobalClustersVersion(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	const joined = "globalClusterIdentifier: worldwide, "
	s.WaitReady(s.Make("GlobalCluster", "worldwide", joined+`engine: aurora-postgresql, engineVersion: "16.8"`))
	s.WaitReady(cluster(s, "east", joined+password+"masterUsername: app"))
	s.WaitReady(cluster(s, "west", joined+`engineVersion: "16"`), cluster(s, "south", joined+`engineVersion: "16.4"`))
	s.WantSent("CreateDBCluster", "EngineVersion=16.8", 3)

	s.WaitReady(s.Make("DBClusterEndpoint", "writes",
		"dbClusterEndpointIdentifier: writes, dbClusterIdentifier: west, endpointType: WRITER"))
	s.WantIdle()
}

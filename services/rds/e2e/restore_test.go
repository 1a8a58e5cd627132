package rds_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestInstanceFromSnapshotAndReplica(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	s.WaitReady(instance(s, "orders", postgres+password+"masterUsername: app, dbName: orders"))
	s.WaitReady(s.Make("DBSnapshot", "monday", "dbSnapshotIdentifier: monday, dbInstanceIdentifier: orders"))

	s.WaitTerminal(instance(s, "both", postgres+"dbSnapshotIdentifier: monday, sourceDBInstanceIdentifier: orders"), "InvalidSpec", "keep one")
	s.WaitReady(instance(s, "restored", postgres+password+"dbSnapshotIdentifier: monday, dbName: orders"))
	s.WantSent("RestoreDBInstanceFromDBSnapshot", "services.k8s.aws:owner", 1)
	s.WantSent("RestoreDBInstanceFromDBSnapshot", "DBName", 0)
	// A restore takes no password, so it follows, once.
	s.WantSent("ModifyDBInstance", "DBInstanceIdentifier=restored&MasterUserPassword=correct-horse", 1)

	replica := instance(s, "replica", postgres+"sourceDBInstanceIdentifier: orders")
	s.WaitReady(replica)
	s.WantSent("CreateDBInstanceReadReplica", "services.k8s.aws:owner", 1)
	s.WantSent("CreateDBInstance", "", 1)
	s.Delete(replica)
	s.WaitGone(replica)
	wantLast(s, "DeleteDBInstance", "DBInstanceIdentifier=replica&SkipFinalSnapshot=true")
}

func TestClusterFromSnapshotAndPointInTime(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	s.WaitReady(cluster(s, "shop", password+"masterUsername: app"))
	s.WaitReady(s.Make("DBClusterSnapshot", "monday", "dbClusterSnapshotIdentifier: monday, dbClusterIdentifier: shop"))

	s.WaitTerminal(cluster(s, "sourceless", ownLogin+"useLatestRestorableTime: true"), "InvalidSpec", "need spec.sourceDBClusterIdentifier")
	s.WaitReady(cluster(s, "restored", password+"snapshotIdentifier: monday"), cluster(s, "rewound", "sourceDBClusterIdentifier: shop, useLatestRestorableTime: true"))
	s.WantSent("RestoreDBClusterFromSnapshot", "services.k8s.aws:owner", 1)
	s.WantSent("RestoreDBClusterToPointInTime", "services.k8s.aws:owner", 1)
	s.WantSent("ModifyDBCluster", "DBClusterIdentifier=restored&MasterUserPassword=correct-horse", 1)
	s.WantSent("CreateDBCluster", "", 1)
}

func TestARenamedDatabaseIsLostUntilItHasItsNameBack(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin)
	s.WaitReady(db)
	rename := func(from, to string) {
		_, err := rds.NewFromConfig(s.AWS.Config).ModifyDBInstance(t.Context(), &rds.ModifyDBInstanceInput{
			DBInstanceIdentifier: &from, NewDBInstanceIdentifier: &to, ApplyImmediately: new(true),
		})
		s.Must(err)
	}

	rename("orders", "orders-old")
	s.WaitTerminal(db, "Lost", "Restore it under its name")
	rename("orders-old", "orders")
	s.WaitReady(db)
	s.WantSent("CreateDBInstance", "", 1)
}

func TestARestoreAllowsForWhatTheSnapshotHas(t *testing.T) {
	s := simulate(t)
	s.WaitReady(instance(s, "orders", postgres+ownLogin+"allocatedStorage: 80"))
	s.WaitReady(s.Make("DBSnapshot", "monday", "dbSnapshotIdentifier: monday, dbInstanceIdentifier: orders"))
	s.WaitReady(group(s, "DBParameterGroup", "next", "postgres17", ""))

	s.WaitReady(instance(s, "restored", postgres+ownLogin+`dbSnapshotIdentifier: monday, allocatedStorage: 20,
  engineVersion: "17.2", dbParameterGroupName: next, multiAZ: true, availabilityZone: us-west-2a`))
	s.WantSent("RestoreDBInstanceFromDBSnapshot", "", 1)
	restored := describe(s, "restored")
	suite.Equal(s, *restored.AllocatedStorage, 80)
	suite.Equal(s, *restored.EngineVersion, "17.2")
	suite.Equal(s, restored.MasterUserSecret != nil, true)
}

func TestAReplicaMayRepeatItsSourcesSpec(t *testing.T) {
	s := simulate(t)
	applyPassword(s)
	for _, name := range []string{"private", "other"} {
		s.WaitReady(s.Make("DBSubnetGroup", name, "name: "+name+", description: d, subnetIDs: [subnet-a, subnet-b]"))
	}
	s.WaitReady(group(s, "DBParameterGroup", "tuned", "postgres16", ""),
		group(s, "DBParameterGroup", "lean", "postgres16", ""))
	const same = postgres + password + "masterUsername: app, storageEncrypted: true, databaseInsightsMode: standard, "
	s.WaitReady(instance(s, "orders", same+"allocatedStorage: 80, dbSubnetGroupName: private, dbParameterGroupName: tuned"))

	const replica = same + "sourceDBInstanceIdentifier: orders, allocatedStorage: 20, "
	s.WaitReady(
		instance(s, "alike", replica+"dbSubnetGroupName: private, dbParameterGroupName: tuned"),
		instance(s, "apart", replica+"dbSubnetGroupName: other, dbParameterGroupName: lean"))
	s.WantSent("CreateDBInstanceReadReplica", "", 2)
	s.WantSent("ModifyDBInstance", "", 1)
	suite.Equal(s, *describe(s, "apart").DBSubnetGroup.DBSubnetGroupName, "other")
	s.WantIdle()
}

func TestAClusterIsRestoredFromALaterMinorVersion(t *testing.T) {
	s := simulate(t)
	s.WaitReady(cluster(s, "shop", ownLogin+`engineVersion: "16.8"`))
	s.WaitReady(s.Make("DBClusterSnapshot", "monday", "dbClusterSnapshotIdentifier: monday, dbClusterIdentifier: shop"))
	s.WaitReady(cluster(s, "restored", `snapshotIdentifier: monday, engineVersion: "16.4"`))
	s.WantSent("RestoreDBClusterFromSnapshot", "EngineVersion=16.8", 1)
	s.WaitTerminal(cluster(s, "older", `snapshotIdentifier: monday, engineVersion: "15.8"`), "AWSError", "is earlier than")
}

func TestARestoredClusterGetsTheInstanceThatItsUpgradeNeeds(t *testing.T) {
	s := simulate(t)
	s.WaitReady(cluster(s, "shop", ownLogin))
	db := cluster(s, "rewound", `sourceDBClusterIdentifier: shop, useLatestRestorableTime: true, engineVersion: "16.8"`)
	first := instance(s, "rewound-1",
		"engine: aurora-postgresql, dbInstanceClass: db.serverless, dbClusterIdentifierRef: {from: {name: rewound}}")
	s.WaitNotReady(db, "AWSError", "primary instance")
	s.WaitReady(first, db)
}

func TestAReplicaMayHaveItsSourceInAnotherRegion(t *testing.T) {
	s := simulate(t)
	east := rds.NewFromConfig(s.AWS.Config, func(o *rds.Options) { o.Region = "us-east-1" })
	for _, engine := range []string{"postgres", "sqlserver-se"} {
		source, err := east.CreateDBInstance(t.Context(), &rds.CreateDBInstanceInput{
			DBInstanceIdentifier: &engine, Engine: &engine, DBInstanceClass: new("db.m7i.large"),
			MasterUsername: new("app"), MasterUserPassword: new("correct-horse"),
		})
		s.Must(err)
		s.WaitReady(instance(s, engine, "engine: "+engine+`, dbInstanceClass: db.m7i.large, kmsKeyID: alias/west,
  sourceRegion: us-east-1, destinationRegion: us-west-2,
  sourceDBInstanceIdentifier: "`+*source.DBInstance.DBInstanceArn+`"`))
	}
	calls := s.AWS.Calls(awsproxy.Match{Operation: "CreateDBInstanceReadReplica"})
	suite.Equal(s, calls[0].Params.Has("PreSignedUrl"), true)
	s.WantIdle()
}

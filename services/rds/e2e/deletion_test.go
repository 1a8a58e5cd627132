package rds_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/services/rds/fakerds"
)

func TestInstanceOutlastsItsDeletionAndItsSubnetGroupFollows(t *testing.T) {
	s := simulate(t)
	subnets := s.Make("DBSubnetGroup", "Private", "name: Private, description: Private, subnetIDs: [subnet-a, subnet-b]")
	db := instance(s, "orders", postgres+ownLogin+"dbSubnetGroupRef: {from: {name: private}}")
	s.WaitReady(subnets, db)

	s.Delete(subnets, db)
	s.WaitNotReady(db, "Deleting", `"deleting"`)
	s.WaitNotReady(subnets, "DeletionBlocked", "in use by", "orders")
	s.Run(time.Minute)
	s.Must(s.Refresh(db))
	s.WaitGone(db, subnets)
	s.WantSent("DeleteDBInstance", "FinalDBSnapshotIdentifier=orders-final-", 1)
}

func TestDeletionAnnotationsAndProtection(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"deletionProtection: true")
	s.Annotate(db, annotation+"skip-final-snapshot", "yes")
	s.Annotate(db, annotation+"final-db-snapshot-identifier", "farewell")
	s.Annotate(db, annotation+"delete-automated-backups", "false")
	s.WaitReady(db)
	s.WaitAdvisory(db, "skip-final-snapshot", `must be "true" or "false"`)
	s.Delete(db)
	s.WaitTerminal(db, "DeletionBlocked", "skip-final-snapshot")
	s.WantSent("DeleteDBInstance", "", 0)
	for _, event := range s.Events(db) {
		if strings.Contains(event, "UnknownAnnotation") {
			t.Error(event)
		}
	}

	s.Annotate(db, annotation+"skip-final-snapshot", "false")
	s.WaitNotReady(db, "DeletionBlocked", "deletion protection")
	s.Patch(db, "spec: {deletionProtection: false}")
	s.WaitGone(db)
	wantLast(s, "DeleteDBInstance", "DBInstanceIdentifier=orders&DeleteAutomatedBackups=false&FinalDBSnapshotIdentifier=farewell&SkipFinalSnapshot=false")
}

func TestFailedInstanceGoesOnlyWhenToldToSkipTheSnapshot(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin)
	s.WaitNotReady(db, "Busy", "creating")
	inRDS(s, func(f *fakerds.Fake) { f.SetInstanceState("orders", "incompatible-network") })
	s.WaitTerminal(db, "Failed", "incompatible-network")
	s.Delete(db)
	s.WaitNotReady(db, "DeletionBlocked", "skip-final-snapshot")
	s.WantSent("DeleteDBInstance", "", 0)
	s.Annotate(db, annotation+"skip-final-snapshot", "true")
	s.WaitGone(db)
	wantLast(s, "DeleteDBInstance", "DBInstanceIdentifier=orders&SkipFinalSnapshot=true")
}

func TestClusterWaitsForMembersLeavesItsGlobalClusterAndKeepsASnapshot(t *testing.T) {
	s := simulate(t)
	s.Make("GlobalCluster", "worldwide", "globalClusterIdentifier: worldwide, engine: aurora-postgresql")
	db := cluster(s, "shop", ownLogin+"globalClusterIdentifier: worldwide")
	first := instance(s, "shop-1", "engine: aurora-postgresql, dbInstanceClass: db.serverless, dbClusterIdentifierRef: {from: {name: shop}}")
	s.WaitReady(db, first)
	s.Delete(db)
	s.WaitNotReady(db, "DeletionBlocked", "shop-1")
	s.WantSent("RemoveFromGlobalCluster", "", 0)
	s.Delete(first)
	s.WaitGone(first, db)
	wantLast(s, "DeleteDBInstance", "DBInstanceIdentifier=shop-1&SkipFinalSnapshot=true")
	s.WantSent("RemoveFromGlobalCluster", "worldwide", 1)

	kept, err := rds.NewFromConfig(s.AWS.Config).DescribeDBClusterSnapshots(t.Context(), &rds.DescribeDBClusterSnapshotsInput{SnapshotType: new("manual")})
	s.Must(err)
	if len(kept.DBClusterSnapshots) != 1 || !strings.HasPrefix(*kept.DBClusterSnapshots[0].DBClusterSnapshotIdentifier, "shop-final-") {
		t.Errorf("want one final snapshot, got %+v", kept.DBClusterSnapshots)
	}
}

func TestAnInstanceThatFindsNoCapacityIsReported(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin)
	s.WaitNotReady(db, "Busy", "creating")
	inRDS(s, func(f *fakerds.Fake) { f.SetInstanceState("orders", "insufficient-capacity") })
	s.WaitTerminal(db, "Failed", "insufficient-capacity")
}

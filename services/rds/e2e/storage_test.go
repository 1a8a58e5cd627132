package rds_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestStorageChangesAreOnesThatRDSTakes(t *testing.T) {
	t.Parallel()
	const io1, filled = "storageType: io1, iops: 5000, ", "storageType: gp3, iops: 3000, storageThroughput: 125, "
	for name, c := range map[string]struct{ spec, edit, size, rest string }{
		"io1 to small gp3": {io1 + "allocatedStorage: 100", "storageType: gp3, iops: null", "100", "&StorageType=gp3"},
		"io1 to small gp3, with its rate left in spec": {
			"storageType: io1, iops: 1000, allocatedStorage: 100", "storageType: gp3", "100", "&StorageType=gp3",
		},
		"io1 to large gp3": {
			io1 + "allocatedStorage: 500", "storageType: gp3, iops: null", "500", "&Iops=12000&StorageType=gp3",
		},
		"io1 to gp2":      {io1 + "allocatedStorage: 100", "storageType: gp2", "100", "&Iops=0&StorageType=gp2"},
		"small gp3 grows": {filled + "allocatedStorage: 20", "allocatedStorage: 50", "50", ""},
		"gp3 grows large": {filled + "allocatedStorage: 20", "allocatedStorage: 400", "400", "&Iops=12000"},
		"gp3 to io2":      {filled + "allocatedStorage: 100", "storageType: io2", "100", "&Iops=3000&StorageType=io2"},
		"gp2 to gp3": {
			"storageType: gp2, storageThroughput: 0, allocatedStorage: 20", "storageType: gp3", "20", "&StorageType=gp3",
		},
		"more throughput": {
			filled + "allocatedStorage: 500", "storageThroughput: 600", "500", "&Iops=12000&StorageThroughput=600",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			db := instance(s, "orders", postgres+ownLogin+c.spec)
			s.WaitReady(db)
			s.Edit(db, c.edit)
			wantLast(s, "ModifyDBInstance",
				"AllocatedStorage="+c.size+"&ApplyImmediately=true&DBInstanceIdentifier=orders"+c.rest)
			s.WantIdle()
			s.WantSent("ModifyDBInstance", "", 1)
		})
	}
}

func TestARateThatASmallVolumeCannotHaveIsRefusedBeforeItIsConverted(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"storageType: io1, iops: 5000, allocatedStorage: 100")
	s.WaitReady(db)
	s.Patch(db, "spec: {storageType: gp3}")
	s.WaitTerminal(db, "AWSError", "less than 400")
	suite.Equal(s, *describe(s, "orders").StorageType, "io1")
}

func TestASecondChangeWaitsUntilTheStorageIsOptimized(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"allocatedStorage: 20")
	s.WaitReady(db)
	s.Edit(db, "allocatedStorage: 30")
	s.Patch(db, "spec: {allocatedStorage: 40}")
	s.WaitNotReady(db, "Waiting", "optimizing")
	s.WaitReady(db)
	s.WantSent("ModifyDBInstance", "", 2)
}

func TestAutoscalingCanBeSwitchedOff(t *testing.T) {
	s := simulate(t)
	db := instance(s, "orders", postgres+ownLogin+"allocatedStorage: 20, maxAllocatedStorage: 0")
	s.WaitReady(db)
	s.Edit(db, "maxAllocatedStorage: 100")
	s.Edit(db, "maxAllocatedStorage: null")
	suite.Equal(s, *describe(s, "orders").MaxAllocatedStorage, 100)
	s.Edit(db, "maxAllocatedStorage: 0")
	wantLast(s, "ModifyDBInstance", "ApplyImmediately=true&DBInstanceIdentifier=orders&MaxAllocatedStorage=20")
	suite.Equal(s, describe(s, "orders").MaxAllocatedStorage, nil)
}

func TestAMultiAZClusterMovesToSmallGP3(t *testing.T) {
	s := simulate(t)
	db := s.Make("DBCluster", "shop", ownLogin+`dbClusterIdentifier: shop, engine: postgres, engineMode: provisioned,
  dbClusterInstanceClass: db.m6gd.large, storageType: io1, iops: 5000, allocatedStorage: 100`)
	s.WaitReady(db)
	s.Edit(db, "storageType: gp3, iops: null")
	wantLast(s, "ModifyDBCluster", "AllocatedStorage=100&ApplyImmediately=true&DBClusterIdentifier=shop&StorageType=gp3")
}

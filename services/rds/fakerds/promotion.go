package fakerds

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

// PromoteReadReplica answers the operation.
func (f *Fake) PromoteReadReplica(
	_ context.Context, in *rds.PromoteReadReplicaInput,
) (*rds.PromoteReadReplicaOutput, error) {
	db, err := f.instance(in.DBInstanceIdentifier)
	switch {
	case err != nil:
		return nil, err
	// API reference, PromoteReadReplica: it must be a replica, and not be backing up.
	case db.source == nil:
		return nil, &types.InvalidDBInstanceStateFault{Message: new("DB Instance is not a read replica.")}
	case *db.status != "available":
		return nil, wrongInstanceState(db)
	}
	// Assumed: the source is shown until the promotion has ended.
	f.passThrough(&db.status, "modifying", changeTime)
	f.after(changeTime, func() {
		// API reference, PromoteReadReplica: backups are kept for a day unless the call says otherwise.
		db.source, db.retention = nil, cmp.Or(in.BackupRetentionPeriod, aws.Int32(1))
		set(&db.backupWindow, in.PreferredBackupWindow)
	})
	return &rds.PromoteReadReplicaOutput{DBInstance: f.describeInstance(*db)}, nil
}

// PromoteReadReplicaDBCluster answers the operation.
func (f *Fake) PromoteReadReplicaDBCluster(
	_ context.Context, in *rds.PromoteReadReplicaDBClusterInput,
) (*rds.PromoteReadReplicaDBClusterOutput, error) {
	c, err := f.availableCluster(in.DBClusterIdentifier)
	if err != nil {
		return nil, err
	}
	// API reference, PromoteReadReplicaDBCluster: it must be a replica. Assumed: a global cluster's secondary is none.
	if c.source == nil || c.global != nil {
		return nil, &types.InvalidDBClusterStateFault{Message: new("DB cluster " + c.name + " is not a read replica.")}
	}
	f.passThrough(&c.status, "promoting", changeTime)
	f.after(changeTime, func() { c.source = nil })
	return &rds.PromoteReadReplicaDBClusterOutput{DBCluster: f.describeCluster(*c)}, nil
}

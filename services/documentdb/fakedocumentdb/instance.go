package fakedocumentdb

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"
)

var errNoInstance = &types.DBInstanceNotFoundFault{Message: new("DBInstance not found.")}

// User guide, "Deleting an Amazon DocumentDB instance": it must be available. Assumed: so for any change.
func (f *Fake) availableInstance(name *string) (*types.DBInstance, error) {
	db, err := find(f, f.instances, name, errNoInstance)
	if err == nil && *db.DBInstanceStatus != "available" {
		return nil, &types.InvalidDBInstanceStateFault{Message: new("The instance is " + *db.DBInstanceStatus + ".")}
	}
	return db, err
}

// Assumed: the key of Performance Insights is taken, and shown, only with the feature on, as in RDS.
func (f *Fake) setInsights(db *types.DBInstance, on *bool, keyID *string) error {
	if keyID != nil && !aws.ToBool(on) {
		return badCombination("To set a key, EnablePerformanceInsights must be true.")
	}
	if on != nil {
		db.PerformanceInsightsEnabled, db.PerformanceInsightsKMSKeyId = on, nil
	}
	if aws.ToBool(on) {
		db.PerformanceInsightsKMSKeyId = f.keyARN(cmp.Or(keyID, new("rds")))
	}
	return nil
}

// CreateDBInstance answers the operation.
func (f *Fake) CreateDBInstance(
	_ context.Context, in *rds.CreateDBInstanceInput,
) (*rds.CreateDBInstanceOutput, error) {
	c, err := find(f, f.clusters, in.DBClusterIdentifier, errNoCluster)
	name := key(in.DBInstanceIdentifier)
	if f.instances[name] != nil {
		return nil, &types.DBInstanceAlreadyExistsFault{Message: new("DB instance already exists")}
	}
	db := &types.DBInstance{
		DBInstanceIdentifier: &name, DbiResourceId: f.newID("db"), DBClusterIdentifier: lower(in.DBClusterIdentifier),
		Engine: lower(in.Engine), DBInstanceClass: in.DBInstanceClass, PromotionTier: cmp.Or(in.PromotionTier, aws.Int32(1)),
		AvailabilityZone:           cmp.Or(in.AvailabilityZone, new(f.Region+"b")),
		CACertificateIdentifier:    cmp.Or(in.CACertificateIdentifier, new("rds-ca-rsa2048-g1")),
		PreferredMaintenanceWindow: cmp.Or(lower(in.PreferredMaintenanceWindow), new("mon:09:00-mon:09:30")),
		CopyTagsToSnapshot:         new(aws.ToBool(in.CopyTagsToSnapshot)), PerformanceInsightsEnabled: new(false),
		// API reference, CreateDBInstance: this does not apply. Assumed: it is reported as on.
		AutoMinorVersionUpgrade: new(true),
	}
	if err := cmp.Or(err, f.setInsights(db, in.EnablePerformanceInsights, in.PerformanceInsightsKMSKeyId)); err != nil {
		return nil, err
	}
	f.instances[name], db.DBInstanceArn = db, f.register("db", name, in.Tags)
	c.DBClusterMembers = append(c.DBClusterMembers, types.DBClusterMember{DBInstanceIdentifier: &name})
	f.work(&db.DBInstanceStatus, "creating", createTime, func() {
		db.Endpoint = &types.Endpoint{Address: f.host(name, ""), Port: c.Port}
	})
	return &rds.CreateDBInstanceOutput{DBInstance: db}, nil
}

// DescribeDBInstances answers the operation.
func (f *Fake) DescribeDBInstances(
	_ context.Context, in *rds.DescribeDBInstancesInput,
) (*rds.DescribeDBInstancesOutput, error) {
	instances, err := describe(f, f.instances, in.DBInstanceIdentifier, in.Filters, errNoInstance)
	return &rds.DescribeDBInstancesOutput{DBInstances: instances}, err
}

// ModifyDBInstance answers the operation.
func (f *Fake) ModifyDBInstance(
	_ context.Context, in *rds.ModifyDBInstanceInput,
) (*rds.ModifyDBInstanceOutput, error) {
	db, err := f.availableInstance(in.DBInstanceIdentifier)
	// Reported in aws-controllers-k8s/community#2723: an instance refuses this setting.
	if err == nil && in.AutoMinorVersionUpgrade != nil {
		err = badCombination("AutoMinorVersionUpgrade is a cluster setting for DocumentDB clusters.")
	}
	if err == nil {
		err = f.setInsights(db, in.EnablePerformanceInsights, in.PerformanceInsightsKMSKeyId)
	}
	if err != nil {
		return nil, err
	}
	set(&db.CACertificateIdentifier, in.CACertificateIdentifier)
	set(&db.CopyTagsToSnapshot, in.CopyTagsToSnapshot)
	set(&db.PreferredMaintenanceWindow, lower(in.PreferredMaintenanceWindow))
	set(&db.PromotionTier, in.PromotionTier)
	// API reference, ModifyDBInstance: a class waits for the maintenance window, unless it is to apply at once.
	if in.DBInstanceClass != nil {
		db.PendingModifiedValues = &types.PendingModifiedValues{DBInstanceClass: in.DBInstanceClass}
	}
	if pending := db.PendingModifiedValues; pending != nil && aws.ToBool(in.ApplyImmediately) {
		f.After(startTime, func() {
			f.work(&db.DBInstanceStatus, "modifying", changeTime, func() {
				db.DBInstanceClass, db.PendingModifiedValues = pending.DBInstanceClass, nil
			})
		})
	}
	return &rds.ModifyDBInstanceOutput{DBInstance: db}, nil
}

// DeleteDBInstance answers the operation.
// User guide, "Deleting an Amazon DocumentDB cluster": through the API, the cluster outlives its last instance.
func (f *Fake) DeleteDBInstance(
	_ context.Context, in *rds.DeleteDBInstanceInput,
) (*rds.DeleteDBInstanceOutput, error) {
	db, err := f.availableInstance(in.DBInstanceIdentifier)
	if err != nil {
		return nil, err
	}
	f.work(&db.DBInstanceStatus, "deleting", changeTime, func() {
		delete(f.instances, *db.DBInstanceIdentifier)
		c := f.clusters[*db.DBClusterIdentifier]
		c.DBClusterMembers = slices.DeleteFunc(c.DBClusterMembers, func(member types.DBClusterMember) bool {
			return *member.DBInstanceIdentifier == *db.DBInstanceIdentifier
		})
	})
	return &rds.DeleteDBInstanceOutput{DBInstance: db}, nil
}

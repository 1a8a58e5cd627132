package dbinstance

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// create leaves out what RDS reports of an instance and refuses for a new one. Updates send what is then missing.
func create(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	err := cmp.Or(
		rdsapi.CheckDestination(spec.DestinationRegion, c.Region), rdsapi.CheckPassword(spec.MasterUserPassword))
	if err != nil {
		return err
	}
	setStorage(spec, storage(spec).ToCreate(spec.Engine))
	setInsights(spec, insights(spec).ToCreate())
	if spec.AllocatedStorage != nil && aws.ToInt32(spec.MaxAllocatedStorage) <= *spec.AllocatedStorage {
		spec.MaxAllocatedStorage = nil
	}
	if aws.ToBool(spec.MultiAZ) {
		spec.AvailabilityZone = nil
	}
	spec.DBParameterGroupName = rdsapi.CustomGroup(spec.DBParameterGroupName)
	spec.OptionGroupName = rdsapi.CustomGroup(spec.OptionGroupName)
	spec.Domain = rdsapi.Unless(spec.Domain, database.NoDomain)
	spec.ManageMasterUserPassword = rdsapi.Unless(spec.ManageMasterUserPassword, false)
	spec.EnableCustomerOwnedIP = rdsapi.Unless(spec.EnableCustomerOwnedIP, false)
	if aws.ToString(spec.DBClusterIdentifier) == "" {
		return next(ctx, c)
	}
	spec.DBName, spec.MasterUsername, spec.CharacterSetName, spec.BackupTarget = nil, nil, nil, nil
	spec.StorageEncrypted, spec.KMSKeyID = nil, nil
	spec.MasterUserPassword, spec.VPCSecurityGroupIDs, spec.DeletionProtection = nil, nil, nil
	if spec.MonitoringInterval != nil || spec.PerformanceInsightsEnabled != nil {
		if err := replaceClusterMonitoring(ctx, c, spec, &api.DBInstanceSpec{}); err != nil {
			return err
		}
	}
	return next(ctx, c)
}

func restore(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	if !database.IsEngine(spec.Engine, "oracle", "sqlserver") {
		spec.DBName = nil
	}
	if !database.IsEngine(spec.Engine, "oracle") {
		spec.ManageMasterUserPassword, spec.MasterUserSecretKMSKeyID = nil, nil
	}
	if spec.DBSnapshotIdentifier != nil {
		input := &sdk.DescribeDBSnapshotsInput{DBSnapshotIdentifier: spec.DBSnapshotIdentifier, IncludeShared: new(true)}
		if output, err := c.Client.DescribeDBSnapshots(ctx, input); err == nil {
			snapshot := convert.Value(convert.Head(output.DBSnapshots))
			fitSource(spec, snapshot.AllocatedStorage, snapshot.EngineVersion)
		} else if rdsapi.UnlessRefused(err) != nil {
			return err
		}
	}
	return createCopy(ctx, c, next)
}

func replicate(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	spec.DatabaseInsightsMode = nil
	source := aws.ToString(spec.SourceDBInstanceIdentifier)
	if strings.HasPrefix(source, "arn:") && !strings.Contains(source, ":rds:"+c.Region+":") {
		return createCopy(ctx, c, next)
	}
	if !database.IsEngine(spec.Engine, "oracle", "db2") {
		spec.DBParameterGroupName = nil
	}
	output, err := c.Client.DescribeDBInstances(ctx, &sdk.DescribeDBInstancesInput{DBInstanceIdentifier: &source})
	if rdsapi.UnlessRefused(err) != nil {
		return err
	} else if err != nil || len(output.DBInstances) == 0 {
		return createCopy(ctx, c, next)
	}
	instance := output.DBInstances[0]
	fitSource(spec, instance.AllocatedStorage, instance.EngineVersion)
	spec.KMSKeyID = rdsapi.Unless(spec.KMSKeyID, aws.ToString(instance.KmsKeyId))
	// Within a region, RDS takes a subnet group only with a source that is named by its ARN.
	inherited := aws.ToString(convert.Value(instance.DBSubnetGroup).DBSubnetGroupName)
	if strings.EqualFold(aws.ToString(spec.DBSubnetGroupName), inherited) {
		spec.DBSubnetGroupName = nil
	} else if spec.DBSubnetGroupName != nil {
		spec.SourceDBInstanceIdentifier = instance.DBInstanceArn
	}
	return createCopy(ctx, c, next)
}

// fitSource allows for a source that has grown past spec's size, or that is yet to be upgraded to spec's version.
func fitSource(spec *api.DBInstanceSpec, size *int32, version *string) {
	if aws.ToInt32(spec.AllocatedStorage) < aws.ToInt32(size) {
		spec.AllocatedStorage = size
	}
	if database.IsMajorUpgrade(spec.EngineVersion, version) {
		spec.DBParameterGroupName, spec.OptionGroupName = nil, nil
	}
}

// createCopy is create for a restore or a replica, which for SQL Server takes no size and no presigned URL.
func createCopy(ctx context.Context, c *call, next op) error {
	return create(ctx, c, func(ctx context.Context, c *call) error {
		if database.IsEngine(c.Spec.Engine, "sqlserver") {
			c.Spec.AllocatedStorage, c.Spec.SourceRegion = nil, nil
		}
		return next(ctx, c)
	})
}

package dbcluster

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// createEmpty makes no empty cluster for someone who meant to restore one.
func createEmpty(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	if spec.RestoreToTime != nil || spec.RestoreType != nil || aws.ToBool(spec.UseLatestRestorableTime) {
		return parts.Invalidf(
			"spec.restoreToTime, spec.restoreType and spec.useLatestRestorableTime need spec.sourceDBClusterIdentifier")
	}
	isReplica := spec.ReplicationSourceIdentifier != nil
	if spec.GlobalClusterIdentifier != nil {
		var err error
		if isReplica, err = fitGlobalCluster(ctx, c); err != nil {
			return err
		}
	}
	if isReplica {
		// It gets its users and its database from its source.
		spec.MasterUsername, spec.MasterUserPassword, spec.DatabaseName = nil, nil, nil
		spec.ManageMasterUserPassword, spec.MasterUserSecretKMSKeyID = nil, nil
	}
	return create(ctx, c, next)
}

func fitGlobalCluster(ctx context.Context, c *call) (isSecondary bool, err error) {
	spec, name := c.Spec, *c.Spec.GlobalClusterIdentifier
	output, err := c.Client.DescribeGlobalClusters(ctx, &sdk.DescribeGlobalClustersInput{GlobalClusterIdentifier: &name})
	if err != nil {
		return false, rdsapi.AwaitGlobal(name, err)
	}
	found := convert.Value(convert.Head(output.GlobalClusters))
	isSecondary = len(found.GlobalClusterMembers) > 0
	global := rdsapi.Global{Name: name, EngineVersion: found.EngineVersion, HasPrimary: isSecondary}
	if isSecondary {
		// RDS reports the primary as a secondary's source, and finds it by itself.
		spec.ReplicationSourceIdentifier = nil
	}
	hasPassword := spec.MasterUserPassword != nil || aws.ToBool(spec.ManageMasterUserPassword)
	spec.EngineVersion, err = global.Join(spec.EngineVersion, hasPassword)
	return isSecondary, err
}

// restore allows for a snapshot that was taken after an automatic upgrade.
func restore(ctx context.Context, c *call, next op) error {
	if spec := c.Spec; spec.EngineVersion != nil {
		if output, err := c.Client.DescribeDBClusterSnapshots(ctx, &sdk.DescribeDBClusterSnapshotsInput{
			DBClusterSnapshotIdentifier: spec.SnapshotIdentifier, IncludeShared: new(true),
		}); err == nil {
			snapshot := convert.Value(convert.Head(output.DBClusterSnapshots))
			spec.EngineVersion = rdsapi.RaisedTo(spec.EngineVersion, snapshot.EngineVersion)
		} else if rdsapi.UnlessRefused(err) != nil {
			return err
		}
	}
	return create(ctx, c, next)
}

// create leaves out what RDS reports of a cluster and refuses for a new one.
func create(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	err := cmp.Or(
		rdsapi.CheckDestination(spec.DestinationRegion, c.Region), rdsapi.CheckPassword(spec.MasterUserPassword))
	if err != nil {
		return err
	}
	setStorage(spec, storage(spec).ToCreate(spec.Engine))
	setInsights(spec, insights(spec).ToCreate())
	if isAurora(spec) {
		spec.PubliclyAccessible = rdsapi.Unless(spec.PubliclyAccessible, false)
	} else {
		spec.EngineMode = rdsapi.Unless(spec.EngineMode, "provisioned")
	}
	spec.DBClusterParameterGroupName = rdsapi.CustomGroup(spec.DBClusterParameterGroupName)
	spec.Domain = rdsapi.Unless(spec.Domain, database.NoDomain)
	spec.BacktrackWindow = rdsapi.Unless(spec.BacktrackWindow, 0)
	spec.ManageMasterUserPassword = rdsapi.Unless(spec.ManageMasterUserPassword, false)
	spec.EnableGlobalWriteForwarding = rdsapi.Unless(spec.EnableGlobalWriteForwarding, false)
	spec.ScalingConfiguration = rdsapi.Unless(spec.ScalingConfiguration, api.ScalingConfiguration{})
	spec.ServerlessV2ScalingConfiguration =
		rdsapi.Unless(spec.ServerlessV2ScalingConfiguration, api.ServerlessV2ScalingConfiguration{})
	return next(ctx, c)
}

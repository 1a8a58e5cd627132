package dbcluster

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// prepareCreate makes no empty cluster for someone who meant to restore one.
func prepareCreate(c *call, _ *sdk.CreateDBClusterInput) error {
	if c.Spec.RestoreToTime != nil || c.Spec.RestoreType != nil || aws.ToBool(c.Spec.UseLatestRestorableTime) {
		return parts.Invalidf("spec.restoreToTime, spec.restoreType and spec.useLatestRestorableTime need spec.sourceDBClusterIdentifier")
	}
	return database.CheckDestination(c.Spec.DestinationRegion, c.Region)
}

func isAurora(c *call) bool { return strings.HasPrefix(aws.ToString(c.Observed.Engine), "aurora") }

func observe(c *call, cluster *types.DBCluster) error {
	have, want := c.Observed, c.Desired
	have.ManageMasterUserPassword = new(cluster.MasterUserSecret != nil)
	// RDS adds zones until there are three.
	if want.AvailabilityZones != nil && convert.Without(want.AvailabilityZones, have.AvailabilityZones) == nil {
		have.AvailabilityZones = want.AvailabilityZones
	}
	// Aurora's standard storage is not reported.
	if have.StorageType == nil && isAurora(c) {
		have.StorageType = new("aurora")
	}
	if pending := cluster.PendingModifiedValues; pending != nil {
		c.Busy = database.LogsPending(pending.PendingCloudwatchLogsExports)
		if pending.MasterUserPassword != nil {
			c.Status.PendingModifiedValues.MasterUserPassword = new(database.MaskedPassword)
		}
	}
	return nil
}

// prepareModify adds to a change the settings that RDS wants with it.
func prepareModify(c *call, input *sdk.ModifyDBClusterInput) error {
	have, pending := c.Observed, convert.Value(c.Status.PendingModifiedValues)
	if !isAurora(c) && (cmp.Or(input.AllocatedStorage, input.Iops) != nil || input.StorageType != nil) {
		input.AllocatedStorage = cmp.Or(input.AllocatedStorage, pending.AllocatedStorage, have.AllocatedStorage)
		storageType := cmp.Or(input.StorageType, pending.StorageType, have.StorageType)
		input.Iops = cmp.Or(input.Iops, database.ProvisionedIOPS(storageType, cmp.Or(pending.IOPS, have.IOPS)))
	}
	return nil
}

// switchHTTPEndpoint uses the Data API's own operations: ModifyDBCluster switches it only for Serverless v1.
func switchHTTPEndpoint(ctx context.Context, c *call) (err error) {
	switch {
	case aws.ToString(c.Observed.EngineMode) == "serverless":
		_, err = c.Client.ModifyDBCluster(ctx, &sdk.ModifyDBClusterInput{DBClusterIdentifier: c.Spec.DBClusterIdentifier, EnableHttpEndpoint: c.Spec.EnableHTTPEndpoint})
	case aws.ToBool(c.Spec.EnableHTTPEndpoint):
		_, err = c.Client.EnableHttpEndpoint(ctx, &sdk.EnableHttpEndpointInput{ResourceArn: &c.ARN})
	default:
		_, err = c.Client.DisableHttpEndpoint(ctx, &sdk.DisableHttpEndpointInput{ResourceArn: &c.ARN})
	}
	return err
}

// deleteAfterMembers waits for an Aurora cluster's instances, and then takes it out of its global
// cluster. That cannot be undone, so a protected cluster stays in.
func deleteAfterMembers(ctx context.Context, c *call, next op) error {
	if aws.ToBool(c.Observed.DeletionProtection) {
		return next(ctx, c)
	}
	if members := c.Status.DBClusterMembers; isAurora(c) && len(members) > 0 {
		return parts.Waitf("the cluster still has the instance %s", aws.ToString(members[0].DBInstanceIdentifier))
	}
	if global := c.Observed.GlobalClusterIdentifier; aws.ToString(global) != "" {
		input := &sdk.RemoveFromGlobalClusterInput{GlobalClusterIdentifier: global, DbClusterIdentifier: &c.ARN}
		if _, err := c.Client.RemoveFromGlobalCluster(ctx, input); err != nil {
			return err
		}
	}
	return next(ctx, c)
}

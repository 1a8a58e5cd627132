package dbcluster

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/kmskey"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/documentdb/apis/v1alpha1"
)

// create leaves out what DocumentDB reports of a cluster and may refuse for a new one.
func create(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	err := cmp.Or(
		rdsapi.CheckDestination(spec.DestinationRegion, c.Region), rdsapi.CheckPassword(spec.MasterUserPassword))
	if err != nil {
		return err
	}
	spec.DBClusterParameterGroupName = rdsapi.CustomGroup(spec.DBClusterParameterGroupName)
	spec.DBSubnetGroupName = rdsapi.Unless(spec.DBSubnetGroupName, "default")
	spec.ManageMasterUserPassword = rdsapi.Unless(spec.ManageMasterUserPassword, false)
	spec.ServerlessV2ScalingConfiguration =
		rdsapi.Unless(spec.ServerlessV2ScalingConfiguration, api.ServerlessV2ScalingConfiguration{})
	return next(ctx, c)
}

// restore allows for a snapshot that was taken after a minor upgrade.
func restore(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	if spec.GlobalClusterIdentifier != nil {
		return parts.Invalidf("a restored cluster cannot join spec.globalClusterIdentifier; remove that, and make " +
			"the global cluster from this one")
	}
	if spec.EngineVersion != nil {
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

// changePassword sends the password with the end of a managed one, as DocumentDB gives up its own only for another.
func changePassword(ctx context.Context, c *call, next op) error {
	if rdsapi.Is(c.Spec.ManageMasterUserPassword, false) {
		c.Spec.MasterUserPassword = c.Desired.MasterUserPassword
	}
	if err := rdsapi.CheckPassword(c.Spec.MasterUserPassword); err != nil {
		return err
	}
	key, reported := c.Spec.MasterUserSecretKMSKeyID, aws.ToString(c.Observed.MasterUserSecretKMSKeyID)
	if rdsapi.NamesKeyTooLate(key, c.Spec.ManageMasterUserPassword, c.Observed.ManageMasterUserPassword) {
		if same, err := kmskey.Same(ctx, c.Config, kms.DescribeKeyInput{KeyId: key}, reported); same || err != nil {
			return err
		}
	}
	return next(ctx, c)
}

// deleteAfterMembers waits for the cluster's instances, and then takes it out of the global cluster that spec names.
// That cannot be undone, so a protected cluster stays in.
func deleteAfterMembers(ctx context.Context, c *call, next op) error {
	if aws.ToBool(c.Observed.DeletionProtection) {
		return next(ctx, c)
	}
	if members := c.Status.DBClusterMembers; len(members) > 0 {
		return parts.Waitf("the cluster still has the instance %s", aws.ToString(members[0].DBInstanceIdentifier))
	}
	if global := c.Desired.GlobalClusterIdentifier; aws.ToString(global) != "" {
		if err := leave(ctx, c, *global); err != nil && !parts.HasCode(err, "GlobalClusterNotFoundFault") {
			return err
		}
	}
	return next(ctx, c)
}

package dbinstance

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/kmskey"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// isPostgresReplica reports whether the instance is a copy of its source's files, with its users and its version.
func isPostgresReplica(c *call) bool {
	source := aws.ToString(c.Status.ReadReplicaSourceDBInstanceIdentifier)
	return source != "" && database.IsEngine(c.Observed.Engine, "postgres")
}

func changePassword(ctx context.Context, c *call, next op) error {
	if isPostgresReplica(c) && c.Spec.ManageMasterUserPassword == nil {
		return nil
	}
	if isMember(c.Observed) {
		return onlyOnCluster(c, specMasterUserPassword)
	}
	// RDS gives up its own password only for another.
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

func changeStorage(ctx context.Context, c *call, next op) error {
	engine, pending := c.Observed.Engine, convert.Value(c.Status.PendingModifiedValues)
	change, want := storage(c.Spec), storage(c.Desired)
	have := database.Storage{
		Type: pending.StorageType, Size: pending.AllocatedStorage, IOPS: pending.IOPS, Throughput: pending.StorageThroughput,
	}.Or(storage(c.Observed))
	coming := have.AsAsked(engine, want)
	if change.Type == nil && change.Size == nil && change != (database.Storage{}) &&
		convert.Fits(change.IOPS, coming.IOPS) && convert.Fits(change.Throughput, coming.Throughput) {
		return parts.Waitf("RDS has yet to apply the change to the storage")
	}
	if change != (database.Storage{}) && rdsapi.Is(c.Status.DBInstanceStatus, "storage-optimization") {
		return parts.Waitf("RDS is still optimizing the storage after its last change")
	}
	setStorage(c.Spec, change.ToModify(engine, want, have))
	// Only a limit that equals the size switches autoscaling off.
	if size, limit := change.Or(have).Size, c.Spec.MaxAllocatedStorage; limit != nil && *limit < aws.ToInt32(size) {
		c.Spec.MaxAllocatedStorage = size
	}
	return next(ctx, c)
}

func changeEngine(ctx context.Context, c *call, next op) error {
	spec, present := c.Spec, c.Observed.EngineVersion
	// A replica in another region names its source by ARN, and is upgraded by itself.
	source := aws.ToString(c.Status.ReadReplicaSourceDBInstanceIdentifier)
	switch isMajor := database.IsMajorUpgrade(spec.EngineVersion, present); {
	case isMajor && isPostgresReplica(c) && !strings.HasPrefix(source, "arn:"):
		return parts.Waitf("waiting for %s to be upgraded, which upgrades its replicas", source)
	case isMember(c.Observed) && spec.DBParameterGroupName != nil:
		if err := awaitClusterUpgrade(ctx, c); err != nil {
			return err
		}
	}
	return next(ctx, c)
}

// awaitClusterUpgrade holds back a member's group while it is for a later version than the cluster's.
func awaitClusterUpgrade(ctx context.Context, c *call) error {
	input := &sdk.DescribeDBParameterGroupsInput{DBParameterGroupName: c.Spec.DBParameterGroupName}
	output, err := c.Client.DescribeDBParameterGroups(ctx, input)
	if parts.HasCode(err, "DBParameterGroupNotFound") {
		return nil // RDS makes a default group when it is first used.
	} else if err != nil {
		return err
	}
	family := aws.ToString(convert.Value(convert.Head(output.DBParameterGroups)).DBParameterGroupFamily)
	major, sameEngine := strings.CutPrefix(family, aws.ToString(c.Observed.Engine))
	if !sameEngine {
		return nil
	}
	clusters, err := c.Client.DescribeDBClusters(ctx, &sdk.DescribeDBClustersInput{
		DBClusterIdentifier: c.Observed.DBClusterIdentifier,
	})
	if err == nil && database.IsMajorUpgrade(&major, convert.Value(convert.Head(clusters.DBClusters)).EngineVersion) {
		return parts.Waitf("spec.dbParameterGroupName is for %s, and waits for the cluster to be upgraded to that", family)
	}
	return err
}

// changeNetwork takes the refusal of a move within a VPC for lasting, though its code is that of a state.
func changeNetwork(ctx context.Context, c *call, next op) error {
	if isMember(c.Observed) && c.Spec.VPCSecurityGroupIDs != nil {
		return onlyOnCluster(c, specVPCSecurityGroupIDs)
	}
	err := next(ctx, c)
	if parts.HasCode(err, "InvalidVPCNetworkStateFault") && strings.Contains(err.Error(), "same VPC") {
		return parts.Invalidf("spec.dbSubnetGroupName is %s, in the same VPC, and RDS moves an instance only to another",
			aws.ToString(c.Spec.DBSubnetGroupName))
	}
	return err
}

func changeInsights(ctx context.Context, c *call, next op) error {
	setInsights(c.Spec, insights(c.Spec).ToModify(insights(c.Desired), insights(c.Observed)))
	return next(ctx, c)
}

// changeDomain sends no role with the request to leave a directory.
func changeDomain(_ *call, input *sdk.ModifyDBInstanceInput) error {
	if rdsapi.Is(input.Domain, database.NoDomain) {
		input.DomainIAMRoleName = nil
	}
	return nil
}

package dbinstance

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
	"github.com/ackord/ackord/services/rds/internal/database"
)

// isMember goes by the engine too, since a reference to the cluster may not have resolved.
func isMember(spec *api.DBInstanceSpec) bool {
	return aws.ToString(spec.DBClusterIdentifier) != "" || database.IsEngine(spec.Engine, "aurora")
}

// dropClusterSettings leaves out what a member reports and only its cluster can change. A copy in the member's
// spec goes stale with each edit of the cluster. What never changes, such as encryption, is still compared,
// and so is what guards the database: its password, security groups and deletion protection.
func dropClusterSettings(spec *api.DBInstanceSpec) {
	setStorage(spec, database.Storage{})
	spec.MaxAllocatedStorage, spec.DedicatedLogVolume = nil, nil
	spec.BackupRetentionPeriod, spec.PreferredBackupWindow = nil, nil
	spec.EngineVersion, spec.EngineLifecycleSupport, spec.LicenseModel, spec.OptionGroupName = nil, nil, nil, nil
	spec.ManageMasterUserPassword, spec.MasterUserSecretKMSKeyID = nil, nil
	spec.EnableIAMDatabaseAuthentication, spec.Domain, spec.DomainIAMRoleName = nil, nil, nil
	spec.DBSubnetGroupName, spec.NetworkType, spec.Port, spec.MultiAZ = nil, nil, nil, nil
	spec.EnableCloudwatchLogsExports, spec.DatabaseInsightsMode = nil, nil
}

// showClusterGuards keeps an adoption from filling a member's spec with copies that would go stale.
// Its protection is left to checkClusterGuards, since a write that is refused would hold up its deletion.
func showClusterGuards(have, want *api.DBInstanceSpec) {
	have.DeletionProtection = want.DeletionProtection
	if want.VPCSecurityGroupIDs == nil {
		have.VPCSecurityGroupIDs = nil
	}
}

// onlyOnCluster refuses a member's edit of what guards its cluster.
func onlyOnCluster(c *call, field parts.Path) error {
	return parts.Invalidf("RDS changes %s only for the whole cluster %s; set it on the DBCluster, and remove it here",
		field, aws.ToString(c.Observed.DBClusterIdentifier))
}

// checkClusterGuards reports a member that asks for a password or a protection which its data does not have.
func checkClusterGuards(ctx context.Context, c *call) error {
	switch {
	case aws.ToString(c.Observed.DBClusterIdentifier) == "":
		return nil
	// No password can be read, but one that RDS manages is not spec's.
	case c.Desired.MasterUserPassword != nil && c.Status.MasterUserSecret != nil:
		return onlyOnCluster(c, specMasterUserPassword)
	case !aws.ToBool(c.Desired.DeletionProtection):
		return nil
	}
	cluster, err := clusterOf(ctx, c, c.Observed)
	if err != nil || aws.ToBool(cluster.DeletionProtection) {
		return err
	}
	return onlyOnCluster(c, specDeletionProtection)
}

func clusterOf(ctx context.Context, c *call, member *api.DBInstanceSpec) (types.DBCluster, error) {
	output, err := c.Client.DescribeDBClusters(ctx, &sdk.DescribeDBClustersInput{
		DBClusterIdentifier: member.DBClusterIdentifier,
	})
	if err != nil {
		return types.DBCluster{}, err
	}
	return convert.Value(convert.Head(output.DBClusters)), nil
}

// followClusterMonitoring shows a member's Enhanced Monitoring as spec has it, if its cluster sets that for all.
func followClusterMonitoring(ctx context.Context, c *call) error {
	have, want := c.Observed, c.Desired
	if aws.ToInt32(have.MonitoringInterval) == aws.ToInt32(want.MonitoringInterval) &&
		convert.Fits(want.MonitoringRoleARN, have.MonitoringRoleARN) {
		return nil
	}
	return replaceClusterMonitoring(ctx, c, have, want)
}

// followClusterInsights is followClusterMonitoring for Performance Insights.
func followClusterInsights(ctx context.Context, c *call) error {
	have, want := insights(c.Observed), insights(c.Desired)
	if convert.Fits(want.Enabled, have.Enabled) && convert.Fits(want.Retention, have.Retention) {
		return nil
	}
	return replaceClusterMonitoring(ctx, c, c.Observed, c.Desired)
}

// replaceClusterMonitoring gives a member the values of another spec, for the monitoring that its cluster sets.
func replaceClusterMonitoring(ctx context.Context, c *call, member, other *api.DBInstanceSpec) error {
	if aws.ToString(member.DBClusterIdentifier) == "" {
		return nil
	}
	cluster, err := clusterOf(ctx, c, member)
	if err != nil {
		return err
	}
	if aws.ToInt32(cluster.MonitoringInterval) > 0 {
		member.MonitoringInterval, member.MonitoringRoleARN = other.MonitoringInterval, other.MonitoringRoleARN
	}
	if aws.ToBool(cluster.PerformanceInsightsEnabled) {
		setInsights(member, insights(other))
	}
	return nil
}

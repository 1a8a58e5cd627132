package dbcluster

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
	"github.com/ackord/ackord/services/rds/internal/database"
)

func isAurora(spec *api.DBClusterSpec) bool { return database.IsEngine(spec.Engine, "aurora") }

func sameGroup(desired, observed string) bool { return rdsapi.SameGroup(desired, observed) }

// dropInert leaves out the settings that others rob of any effect. RDS refuses them, and ACK writes them into spec.
func dropInert(spec *api.DBClusterSpec) {
	if isAurora(spec) {
		spec.AllocatedStorage, spec.IOPS = nil, nil
	}
	spec.StorageType = database.Lower(rdsapi.Unless(spec.StorageType, ""))
	if rdsapi.Is(spec.MonitoringInterval, 0) {
		spec.MonitoringRoleARN = nil
	}
	if rdsapi.Is(spec.ManageMasterUserPassword, false) {
		spec.MasterUserSecretKMSKeyID = nil
	}
	if rdsapi.Is(spec.Domain, database.NoDomain) {
		spec.DomainIAMRoleName = nil
	}
	spec.ServerlessV2ScalingConfiguration = withoutIdlePause(spec.ServerlessV2ScalingConfiguration)
}

// withoutIdlePause drops the time before a pause from a cluster that never scales to nothing.
func withoutIdlePause(scaling *api.ServerlessV2ScalingConfiguration) *api.ServerlessV2ScalingConfiguration {
	if scaling != nil && aws.ToFloat64(scaling.MinCapacity) > 0 {
		scaling.SecondsUntilAutoPause = nil
	}
	return scaling
}

func observe(c *call, cluster *types.DBCluster) error {
	have, want := c.Observed, c.Desired
	if err := rdsapi.RDS.CheckDatabase(have.Engine, want.Engine, c.ObservedTags); err != nil {
		return err
	}
	have.ManageMasterUserPassword = new(cluster.MasterUserSecret != nil)
	observePromotion(c, cluster)
	have.AvailabilityZones = rdsapi.ZonesAsAsked(want.AvailabilityZones, have.AvailabilityZones)
	// Aurora's standard storage is not reported.
	if aws.ToString(have.StorageType) == "" && isAurora(have) {
		have.StorageType = new("aurora")
	}
	// Aurora reports automatic upgrades as off if one instance has them off, which that one's object may ask for.
	leftToMembers := isAurora(have) && len(cluster.DBClusterMembers) > 0 && aws.ToBool(want.AutoMinorVersionUpgrade)
	if reported := cluster.AutoMinorVersionUpgrade; reported != nil && !leftToMembers &&
		!convert.Fits(want.AutoMinorVersionUpgrade, reported) {
		c.Resend = append(c.Resend, specAutoMinorVersionUpgrade)
	}
	setStorage(have, storage(have).AsAsked(have.Engine, storage(want)))
	setInsights(have, insights(have).AsAsked(insights(want)))
	if pending := cluster.PendingModifiedValues; pending != nil {
		c.Busy = database.LogsPending(pending.PendingCloudwatchLogsExports)
		if pending.MasterUserPassword != nil {
			c.Status.PendingModifiedValues.MasterUserPassword = new(rdsapi.MaskedPassword)
		}
	}
	return nil
}

func storage(spec *api.DBClusterSpec) database.Storage {
	return database.Storage{Type: spec.StorageType, Size: spec.AllocatedStorage, IOPS: spec.IOPS}
}

func setStorage(spec *api.DBClusterSpec, s database.Storage) {
	spec.StorageType, spec.AllocatedStorage, spec.IOPS = s.Type, s.Size, s.IOPS
}

func insights(spec *api.DBClusterSpec) database.Insights {
	return database.Insights{
		Enabled:   spec.EnablePerformanceInsights,
		Key:       spec.PerformanceInsightsKMSKeyID,
		Retention: spec.PerformanceInsightsRetentionPeriod,
	}
}

func setInsights(spec *api.DBClusterSpec, i database.Insights) {
	spec.EnablePerformanceInsights = i.Enabled
	spec.PerformanceInsightsKMSKeyID, spec.PerformanceInsightsRetentionPeriod = i.Key, i.Retention
}

package dbinstance

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/rds/apis/v1alpha1"
	"github.com/ackord/ackord/services/rds/internal/database"
)

func sameGroup(desired, observed string) bool { return rdsapi.SameGroup(desired, observed) }

// dropInert leaves out the settings that others rob of any effect. RDS refuses them, and ACK writes them into spec.
func dropInert(spec *api.DBInstanceSpec) {
	if isMember(spec) {
		dropClusterSettings(spec)
	}
	spec.StorageType = database.Lower(spec.StorageType)
	if database.HasNoIOPS(spec.StorageType) {
		spec.IOPS = nil
	}
	if spec.StorageType != nil && *spec.StorageType != "gp3" {
		spec.StorageThroughput = nil
	}
	if rdsapi.Is(spec.MonitoringInterval, 0) {
		spec.MonitoringRoleARN = nil
	}
	if rdsapi.Is(spec.ManageMasterUserPassword, false) {
		spec.MasterUserSecretKMSKeyID = nil
	}
	if rdsapi.Is(spec.Domain, database.NoDomain) {
		spec.DomainIAMRoleName = nil
	}
	spec.CACertificateIdentifier = rdsapi.Unless(spec.CACertificateIdentifier, rdsapi.ExpiredAuthority)
}

func observe(c *call, instance *types.DBInstance) error {
	have, want := c.Observed, c.Desired
	if err := rdsapi.RDS.CheckDatabase(have.Engine, want.Engine, c.ObservedTags); err != nil {
		return err
	}
	have.ManageMasterUserPassword = new(instance.MasterUserSecret != nil)
	observePromotion(c, instance)
	// The old group is listed beside the new one until the change is done.
	for _, membership := range instance.OptionGroupMemberships {
		if !strings.Contains(aws.ToString(membership.Status), "remov") {
			have.OptionGroupName = membership.OptionGroupName
		}
	}
	if isMember(have) {
		showClusterGuards(have, want)
	}
	// A failover moves the instance.
	if want.AvailabilityZone != nil && (aws.ToBool(instance.MultiAZ) || isMember(have)) {
		have.AvailabilityZone = want.AvailabilityZone
	}
	// A limit that leaves no room switches autoscaling off, and is not reported.
	if have.MaxAllocatedStorage == nil && aws.ToInt32(want.MaxAllocatedStorage) <= aws.ToInt32(have.AllocatedStorage) {
		have.MaxAllocatedStorage = want.MaxAllocatedStorage
	}
	setStorage(have, storage(have).AsAsked(have.Engine, storage(want)))
	setInsights(have, insights(have).AsAsked(insights(want)))
	if pending := instance.PendingModifiedValues; pending != nil {
		c.Busy = database.LogsPending(pending.PendingCloudwatchLogsExports)
		if pending.MasterUserPassword != nil {
			c.Status.PendingModifiedValues.MasterUserPassword = new(rdsapi.MaskedPassword)
		}
	}
	return nil
}

func storage(spec *api.DBInstanceSpec) database.Storage {
	return database.Storage{
		Type: spec.StorageType, Size: spec.AllocatedStorage, IOPS: spec.IOPS, Throughput: spec.StorageThroughput,
	}
}

func setStorage(spec *api.DBInstanceSpec, s database.Storage) {
	spec.StorageType, spec.AllocatedStorage, spec.IOPS, spec.StorageThroughput = s.Type, s.Size, s.IOPS, s.Throughput
}

func insights(spec *api.DBInstanceSpec) database.Insights {
	return database.Insights{
		Enabled:   spec.PerformanceInsightsEnabled,
		Key:       spec.PerformanceInsightsKMSKeyID,
		Retention: spec.PerformanceInsightsRetentionPeriod,
	}
}

func setInsights(spec *api.DBInstanceSpec, i database.Insights) {
	spec.PerformanceInsightsEnabled = i.Enabled
	spec.PerformanceInsightsKMSKeyID, spec.PerformanceInsightsRetentionPeriod = i.Key, i.Retention
}

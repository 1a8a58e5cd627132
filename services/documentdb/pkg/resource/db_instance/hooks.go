package dbinstance

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/documentdb/apis/v1alpha1"
)

// dropInert leaves out the settings that have no effect. DocumentDB refuses them, and ACK writes them into spec.
func dropInert(spec *api.DBInstanceSpec) {
	spec.CACertificateIdentifier = rdsapi.Unless(spec.CACertificateIdentifier, rdsapi.ExpiredAuthority)
	if rdsapi.Is(spec.PerformanceInsightsEnabled, false) {
		spec.PerformanceInsightsKMSKeyID = nil
	}
}

func observe(c *call, instance *types.DBInstance) error {
	// DocumentDB may replace a failed instance in another zone.
	if c.Desired.AvailabilityZone != nil {
		c.Observed.AvailabilityZone = c.Desired.AvailabilityZone
	}
	if convert.Value(instance.PendingModifiedValues).MasterUserPassword != nil {
		c.Status.PendingModifiedValues.MasterUserPassword = new(rdsapi.MaskedPassword)
	}
	return rdsapi.DocumentDB.CheckEngine(instance.Engine, c.Desired.Engine)
}

func checkService(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	return rdsapi.DocumentDB.CheckMadeHere(c.Observed.Engine, c.Request, c.ObservedTags)
}

// offerAutomaticUpgrades passes over DocumentDB's refusal of a setting that it documents as having no effect.
func offerAutomaticUpgrades(ctx context.Context, c *call, next op) error {
	if convert.Fits(c.Spec.AutoMinorVersionUpgrade, c.Observed.AutoMinorVersionUpgrade) {
		return nil
	}
	err := next(ctx, c)
	if parts.HasMessage(err, "InvalidParameterCombination", "is a cluster setting") {
		return nil
	}
	return err
}

package dbcluster

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	api "github.com/ackord/ackord/services/documentdb/apis/v1alpha1"
)

func sameGroup(desired, observed string) bool { return rdsapi.SameGroup(desired, observed) }

// dropInert leaves out what has no effect, and what ACK copies from a cluster with standard storage.
func dropInert(spec *api.DBClusterSpec) {
	spec.StorageType = rdsapi.Unless(spec.StorageType, "")
	if rdsapi.Is(spec.ManageMasterUserPassword, false) {
		spec.MasterUserSecretKMSKeyID = nil
	}
}

func observe(c *call, cluster *types.DBCluster) error {
	c.Observed.ManageMasterUserPassword = new(cluster.MasterUserSecret != nil)
	c.Observed.AvailabilityZones = rdsapi.ZonesAsAsked(c.Desired.AvailabilityZones, cluster.AvailabilityZones)
	return rdsapi.DocumentDB.CheckEngine(cluster.Engine, c.Desired.Engine)
}

func checkService(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	return rdsapi.DocumentDB.CheckMadeHere(c.Observed.Engine, c.Request, c.ObservedTags)
}

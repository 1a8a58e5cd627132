package dbcluster

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/rds/internal/database"
)

func observePromotion(c *call, cluster *types.DBCluster) {
	isReplica := aws.ToString(cluster.ReplicationSourceIdentifier) != ""
	c.Observed.Promote = database.Promoted(c.Desired.Promote, isReplica, c.Desired.ReplicationSourceIdentifier != nil)
	// RDS may name no source for a secondary, which must not seem to have been promoted.
	if aws.ToString(cluster.GlobalClusterIdentifier) != "" && c.Desired.Promote != nil {
		c.Observed.Promote = new(false)
	}
}

func checkPromotion(c *call, _ *sdk.PromoteReadReplicaDBClusterInput) error {
	if global := aws.ToString(c.Observed.GlobalClusterIdentifier); global != "" {
		return parts.Invalidf("spec.promote does not apply to a member of the global cluster %s; "+
			"remove it, and switch or fail that over in RDS", global)
	}
	return database.CheckPromotion(c.Spec.Promote)
}

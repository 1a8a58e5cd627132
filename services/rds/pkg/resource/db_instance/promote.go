package dbinstance

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
	"github.com/ackord/ackord/services/rds/internal/database"
)

func observePromotion(c *call, instance *types.DBInstance) {
	source := cmp.Or(instance.ReadReplicaSourceDBInstanceIdentifier, instance.ReadReplicaSourceDBClusterIdentifier)
	c.Observed.Promote =
		database.Promoted(c.Desired.Promote, aws.ToString(source) != "", c.Desired.SourceDBInstanceIdentifier != nil)
	// An instance of a cluster is never promoted by itself, and must not seem to have been.
	if isMember(c.Observed) && aws.ToBool(c.Desired.Promote) {
		c.Observed.Promote = new(false)
	}
}

// preparePromotion keeps the backups that spec or the replica has. With neither, RDS starts to keep a day of them.
func preparePromotion(c *call, input *sdk.PromoteReadReplicaInput) error {
	if isMember(c.Observed) {
		return parts.Invalidf("spec.promote does not apply to an instance of a cluster; set it on the DBCluster")
	}
	had := convert.NonZero(aws.ToInt32(c.Observed.BackupRetentionPeriod))
	input.BackupRetentionPeriod = cmp.Or(c.Desired.BackupRetentionPeriod, had)
	if !rdsapi.Is(input.BackupRetentionPeriod, 0) {
		input.PreferredBackupWindow = cmp.Or(c.Desired.PreferredBackupWindow, c.Observed.PreferredBackupWindow)
	}
	return database.CheckPromotion(c.Spec.Promote)
}

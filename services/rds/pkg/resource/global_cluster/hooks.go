package globalcluster

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/rds"

	"github.com/ackord/ackord/services/rds/internal/database"
)

var versionSatisfies = database.VersionSatisfies

func prepareUpgrade(c *call, input *sdk.ModifyGlobalClusterInput) (err error) {
	input.AllowMajorVersionUpgrade, err = database.AllowMajorUpgrade(input.EngineVersion, c.Observed.EngineVersion)
	return err
}

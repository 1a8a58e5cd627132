// Package database holds the rules that several kinds of RDS share.
package database

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// MaskedPassword is what status shows while a new password is pending.
const MaskedPassword = "****"

// gp3BaselineIOPS is what a small gp3 volume has. RDS refuses to be told so.
const gp3BaselineIOPS = 3000

// CheckDestination refuses a region other than the one that the call goes to.
func CheckDestination(destination *string, region string) error {
	if cmp.Or(aws.ToString(destination), region) != region {
		return parts.Invalidf("spec.destinationRegion is %s, and this object's region is %s", *destination, region)
	}
	return nil
}

// LogsPending says why a database is busy with its log exports; empty if it is not.
func LogsPending(pending *types.PendingCloudwatchLogsExports) string {
	if pending == nil || len(pending.LogTypesToEnable)+len(pending.LogTypesToDisable) == 0 {
		return ""
	}
	return "RDS is changing the log exports"
}

// ProvisionedIOPS returns iops if a change to storage of this type must state it.
func ProvisionedIOPS(storageType *string, iops *int32) *int32 {
	if kind := aws.ToString(storageType); kind == "io1" || kind == "io2" || kind == "gp3" && aws.ToInt32(iops) > gp3BaselineIOPS {
		return iops
	}
	return nil
}

package filesystem

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/efs"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/storedpolicy"
	api "github.com/ackord/ackord/services/efs/apis/v1alpha1"
)

// normalize makes backup and backupPolicy say the same, and drops a throughput that the mode does not take.
func normalize(spec *api.FileSystemSpec) {
	switch status := convert.Value(spec.BackupPolicy).Status; {
	case convert.OneOf(status, "ENABLED", "ENABLING"), status == nil && convert.Value(spec.Backup):
		spec.Backup, spec.BackupPolicy = new(true), &api.BackupPolicy{Status: new("ENABLED")}
	case convert.OneOf(status, "DISABLED", "DISABLING"), status == nil && spec.Backup != nil:
		spec.Backup, spec.BackupPolicy = new(false), &api.BackupPolicy{Status: new("DISABLED")}
	}
	if convert.OneOf(spec.ThroughputMode, "bursting", "elastic") {
		spec.ProvisionedThroughputInMiBps = nil
	}
}

func awaitBackupPolicy(c *call, _ *sdk.DescribeBackupPolicyOutput) error {
	if status := convert.Value(c.Observed.BackupPolicy).Status; convert.OneOf(status, "ENABLING", "DISABLING") {
		c.Busy = "the backup policy is " + *status
	}
	return nil
}

func checkBackupPolicy(c *call, _ *sdk.PutBackupPolicyInput) error {
	if !convert.OneOf(convert.Value(c.Spec.BackupPolicy).Status, "ENABLED", "DISABLED") {
		return parts.Invalidf("spec.backupPolicy.status must be ENABLED or DISABLED")
	}
	return nil
}

func observePolicy(c *call, _ *sdk.DescribeFileSystemPolicyOutput) error {
	c.Observed.Policy = storedpolicy.AsWritten(c.Observed.Policy, c.Desired.Policy, c.ARN)
	return nil
}

// sameProtection allows for REPLICATING, which EFS sets on a destination and which no request can.
func sameProtection(desired, observed string) bool {
	return desired == "REPLICATING" || desired == "DISABLED" && observed == "REPLICATING"
}

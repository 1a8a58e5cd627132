package filesystem

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/efs"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/storedpolicy"
	api "github.com/ackord/ackord/services/efs/apis/v1alpha1"
)

// normalize makes backup and backupPolicy say the same, drops a throughput that the mode does not take, and gives each
// transition the policy of its own that EFS requires.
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
	if len(spec.LifecyclePolicies) > 0 {
		spec.LifecyclePolicies = convert.Flatten(spec.LifecyclePolicies, transitions)
	}
}

func transitions(policy api.LifecyclePolicy) []api.LifecyclePolicy {
	return convert.Where([]api.LifecyclePolicy{
		{TransitionToIA: policy.TransitionToIA},
		{TransitionToArchive: policy.TransitionToArchive},
		{TransitionToPrimaryStorageClass: policy.TransitionToPrimaryStorageClass},
	}, func(one api.LifecyclePolicy) bool { return one != api.LifecyclePolicy{} })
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

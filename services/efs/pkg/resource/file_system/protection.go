package filesystem

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// sameProtection allows for REPLICATING, which EFS sets on a destination and which no request can.
func sameProtection(desired, observed string) bool {
	return desired == "REPLICATING" || desired == "DISABLED" && observed == "REPLICATING"
}

func noteDestination(c *call, fs *types.FileSystemDescription) error {
	if !convert.OneOf(convert.Value(c.Desired.FileSystemProtection).ReplicationOverwriteProtection, "DISABLED") {
		c.Status.WasDestination = nil
	} else if convert.Value(fs.FileSystemProtection).ReplicationOverwriteProtection == "REPLICATING" {
		c.Status.WasDestination = new(true)
	}
	return nil
}

// keepFailoverWritable leaves on the protection that EFS restores when a replication ends. After a failover, this file
// system has the only current files.
func keepFailoverWritable(ctx context.Context, c *call, next op) error {
	if convert.Value(c.Status.WasDestination) {
		return parts.Invalidf("the replication to this file system has ended, and DISABLED would make it read-only and " +
			"let another overwrite it; set spec.fileSystemProtection.replicationOverwriteProtection to ENABLED, " +
			"and write DISABLED again only if that is what you want")
	}
	return next(ctx, c)
}

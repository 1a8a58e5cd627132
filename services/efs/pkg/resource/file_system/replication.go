package filesystem

import (
	"cmp"
	"context"
	"path"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/efs/apis/v1alpha1"
)

// sameFileSystem allows for an ARN, by which a destination in another account is named.
func sameFileSystem(desired, observed string) bool { return path.Base(desired) == path.Base(observed) }

// destinationOf returns where the file system is replicated to; nil if nowhere.
func destinationOf(ctx context.Context, c *call) (*types.Destination, error) {
	input := &sdk.DescribeReplicationConfigurationsInput{FileSystemId: c.Status.FileSystemID}
	output, err := c.Client.DescribeReplicationConfigurations(ctx, input)
	if parts.HasCode(err, "ReplicationNotFound") {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, replication := range output.Replications {
		// A destination is shown the replication too, which is its source's to manage.
		if convert.Value(replication.SourceFileSystemId) == convert.Value(c.Status.FileSystemID) {
			return convert.Head(replication.Destinations), nil
		}
	}
	return nil, nil
}

// allowReplication notes that the file system is new, so that no failover lies in its past.
func allowReplication(c *call, _ *sdk.CreateFileSystemOutput) error {
	c.Status.MayReplicateToExisting = new(true)
	return nil
}

func readReplication(ctx context.Context, c *call) error {
	to, err := destinationOf(ctx, c)
	if err != nil {
		return err
	}
	if to == nil {
		// The last destination is remembered for keepReplica, until spec agrees that there is none.
		if want := c.Desired.ReplicationConfiguration; want != nil && len(want) == 0 {
			c.Status.ReplicationConfigurationStatus, c.Status.MayReplicateToExisting = nil, new(true)
		} else if len(c.Status.ReplicationConfigurationStatus) > 0 {
			c.Status.ReplicationConfigurationStatus[0].Status = new("ENDED")
		}
		return nil
	}
	if to.Status == types.ReplicationStatusDeleting {
		c.Busy = "the replication is DELETING"
	}
	c.Status.ReplicationConfigurationStatus = []api.Destination{{
		FileSystemID: to.FileSystemId, OwnerID: to.OwnerId, Region: to.Region, RoleARN: to.RoleArn,
		Status: new(string(to.Status)), StatusMessage: to.StatusMessage,
		LastReplicatedTimestamp: convert.Ptr(to.LastReplicatedTimestamp, convert.TimeFromSDK),
	}}
	have := api.DestinationToCreate{FileSystemID: to.FileSystemId, Region: to.Region, RoleARN: to.RoleArn}
	if want := convert.Head(c.Desired.ReplicationConfiguration); want != nil {
		have, err = asAsked(ctx, c, *want, to)
	}
	c.Observed.ReplicationConfiguration = []api.DestinationToCreate{have}
	return err
}

// asAsked describes a destination by the fields that spec sets, so that only a true difference leads to a write.
func asAsked(
	ctx context.Context, c *call, want api.DestinationToCreate, to *types.Destination,
) (api.DestinationToCreate, error) {
	var made types.FileSystemDescription
	// Only a destination that EFS made has the zone and the key of the request, and only it can report them.
	if want.FileSystemID == nil && cmp.Or(want.AvailabilityZoneName, want.KMSKeyID) != nil {
		there := func(options *sdk.Options) { options.Region = cmp.Or(convert.Value(to.Region), options.Region) }
		output, err := c.Client.DescribeFileSystems(ctx, &sdk.DescribeFileSystemsInput{FileSystemId: to.FileSystemId}, there)
		if err == nil {
			made = convert.Value(convert.Head(output.FileSystems))
		} else if !parts.HasCode(err, "FileSystemNotFound") {
			return want, err
		}
	}
	if strings.Contains(convert.Value(want.KMSKeyID), "alias/") {
		made.KmsKeyId = nil // Only KMS could tell which key it stands for.
	}
	shown := func(asked, reported *string) *string {
		return convert.Ptr(asked, func(string) string { return *cmp.Or(reported, asked) })
	}
	return api.DestinationToCreate{
		FileSystemID: shown(want.FileSystemID, to.FileSystemId), Region: shown(want.Region, to.Region),
		RoleARN: shown(want.RoleARN, to.RoleArn), KMSKeyID: shown(want.KMSKeyID, made.KmsKeyId),
		AvailabilityZoneName: shown(want.AvailabilityZoneName, made.AvailabilityZoneName),
	}, nil
}

// keepReplica does not end a replication for the sake of an edit: no copy would be current until the next had synced.
// Nor does it resume one that was ended outside. After a failover, the destination has newer files.
func keepReplica(ctx context.Context, c *call, next op) error {
	if len(c.Observed.ReplicationConfiguration) > 0 {
		return parts.Invalidf("EFS cannot change a replication; to end this one, set spec.replicationConfiguration " +
			"to [], and once that is done write the new destination")
	}
	last := convert.Value(convert.Head(c.Status.ReplicationConfigurationStatus))
	id := convert.Value(convert.Head(c.Spec.ReplicationConfiguration)).FileSystemID
	const remedy = "set spec.replicationConfiguration to [], and write the destination again only if that is what you want"
	switch {
	case id == nil && last.FileSystemID != nil:
		return parts.Invalidf("the replication to %s was ended outside Kubernetes, and another would make a second "+
			"destination; %s", *last.FileSystemID, remedy)
	case id != nil && sameFileSystem(*id, convert.Value(last.FileSystemID)):
		return parts.Invalidf("the replication to %s was ended outside Kubernetes, and another would overwrite its "+
			"files; %s", *id, remedy)
	case id != nil && !convert.Value(c.Status.MayReplicateToExisting):
		return parts.Invalidf("this object has no record of the file system's past, so there may have been a failover "+
			"to %s, and a replication would overwrite its files; %s", *id, remedy)
	}
	return next(ctx, c)
}

// endReplication makes way for the delete, unless mount targets would stop that anyway. The destination stays.
func endReplication(ctx context.Context, c *call, next op) error {
	if c.Desired.ReplicationConfiguration == nil || convert.Value(c.Status.NumberOfMountTargets) > 0 {
		return next(ctx, c)
	}
	to, err := destinationOf(ctx, c)
	switch {
	case err == nil && to == nil:
		return next(ctx, c)
	case err == nil && to.Status != types.ReplicationStatusDeleting:
		err = deleteReplicationConfiguration(ctx, c)
	}
	return cmp.Or(err, parts.Waitf("waiting for EFS to end the replication"))
}

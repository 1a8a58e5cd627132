package filesystem

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/efs/apis/v1alpha1"
)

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

// describeDestination asks the destination's region, which is this one if none is named.
func describeDestination(ctx context.Context, c *call, id, region *string) (types.FileSystemDescription, error) {
	there := func(options *sdk.Options) { options.Region = cmp.Or(convert.Value(region), options.Region) }
	output, err := c.Client.DescribeFileSystems(ctx, &sdk.DescribeFileSystemsInput{FileSystemId: id}, there)
	return convert.Value(convert.Head(convert.Value(output).FileSystems)), err
}

// forgetOverwrite keeps a new, empty file system from using a consent that was given for its predecessor.
func forgetOverwrite(c *call, _ *sdk.CreateFileSystemOutput) error {
	c.Status.MayOverwriteDestination = nil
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
			c.Status.ReplicationConfigurationStatus, c.Status.MayOverwriteDestination = nil, new(true)
		} else if len(c.Status.ReplicationConfigurationStatus) > 0 {
			c.Status.ReplicationConfigurationStatus[0].Status = new("ENDED")
		}
		return nil
	}
	if to.Status == types.ReplicationStatusDeleting {
		c.Busy = "the replication is DELETING"
	}
	c.Status.MayOverwriteDestination = nil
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
) (_ api.DestinationToCreate, err error) {
	var made types.FileSystemDescription
	// Only a destination that EFS made has the zone and the key of the request, and only it can report them.
	if want.FileSystemID == nil && cmp.Or(want.AvailabilityZoneName, want.KMSKeyID) != nil {
		made, err = describeDestination(ctx, c, to.FileSystemId, to.Region)
		if err != nil && !parts.HasCode(err, "FileSystemNotFound") {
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

// emptySize is the most that EFS meters for a file system with no files.
const emptySize = 6144

// keepReplica does not end a replication for the sake of an edit: no copy would be current until the next had synced.
// Nor does it resume one that was ended outside, or overwrite files unasked: they may be the only current ones.
func keepReplica(ctx context.Context, c *call, next op) error {
	last := convert.Value(convert.Head(c.Status.ReplicationConfigurationStatus)).FileSystemID
	to := convert.Value(convert.Head(c.Spec.ReplicationConfiguration))
	const remedy = "set spec.replicationConfiguration to [], and write the destination again only if that is what you want"
	switch id := to.FileSystemID; {
	case len(c.Observed.ReplicationConfiguration) > 0:
		return parts.Invalidf("EFS cannot change a replication; to end this one, set spec.replicationConfiguration " +
			"to [], and once that is done write the new destination")
	case id == nil && last != nil:
		return parts.Invalidf("the replication to %s was ended outside Kubernetes, and another would make a second "+
			"destination; %s", *last, remedy)
	case id == nil || convert.Value(c.Status.MayOverwriteDestination):
		return next(ctx, c)
	case convert.OneOf(last, path.Base(*id)): // A destination in another account is named by its ARN.
		return parts.Invalidf("the replication to %s was ended outside Kubernetes, and another would overwrite its "+
			"files; %s", *id, remedy)
	}
	destination, err := describeDestination(ctx, c, to.FileSystemID, to.Region)
	switch size := destination.SizeInBytes; {
	case err != nil || size == nil:
		return fmt.Errorf("cannot tell whether %s holds files, which a replication would overwrite (%s): %w",
			*to.FileSystemID, remedy, cmp.Or(err, parts.ErrEmptyReply))
	case size.Value > emptySize:
		return parts.Invalidf("%s holds %d bytes, and a replication would overwrite its files; %s",
			*to.FileSystemID, size.Value, remedy)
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

package fakeefs

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"
)

// Reported in hashicorp/terraform-provider-aws#37790: the protection of a destination cannot be changed.
// Assumed: REPLICATING cannot be asked for.
func (f *Fake) UpdateFileSystemProtection(
	_ context.Context, in *efs.UpdateFileSystemProtectionInput,
) (*efs.UpdateFileSystemProtectionOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	protection := &fs.FileSystemProtection.ReplicationOverwriteProtection
	if *protection == "REPLICATING" || in.ReplicationOverwriteProtection == "REPLICATING" {
		return nil, badRequest("Only a replication sets or ends REPLICATING.")
	}
	*protection = in.ReplicationOverwriteProtection
	return &efs.UpdateFileSystemProtectionOutput{ReplicationOverwriteProtection: *protection}, nil
}

// CreateReplicationConfiguration keeps every destination in the fake's own region.
func (f *Fake) CreateReplicationConfiguration(
	_ context.Context, in *efs.CreateReplicationConfigurationInput,
) (*efs.CreateReplicationConfigurationOutput, error) {
	source, err := f.available(*in.SourceFileSystemId)
	if err != nil {
		return nil, err
	}
	// API reference, CreateReplicationConfiguration: a file system is in one replication, which has one destination.
	if source.replication != nil || len(in.Destinations) != 1 {
		return nil, badRequest("A file system can have one replication, with one destination.")
	}
	var copied *fileSystem
	if to := in.Destinations[0]; to.FileSystemId == nil {
		copied = f.newFileSystem(&efs.CreateFileSystemInput{
			Encrypted: new(true), KmsKeyId: to.KmsKeyId, AvailabilityZoneName: to.AvailabilityZoneName,
		})
	} else if copied, err = f.available(*to.FileSystemId); err != nil {
		return nil, err
	} else if copied.FileSystemProtection.ReplicationOverwriteProtection != "DISABLED" {
		// API reference, CreateReplicationConfiguration: an existing destination must have its protection disabled.
		return nil, badRequest("The destination's replication overwrite protection must be disabled.")
	}
	// Reported in hashicorp/terraform-provider-aws#45343: the destination's protection becomes REPLICATING.
	copied.FileSystemProtection.ReplicationOverwriteProtection = "REPLICATING"
	source.replication = &types.ReplicationConfigurationDescription{
		SourceFileSystemId: source.FileSystemId,
		Destinations: []types.Destination{{
			FileSystemId: copied.FileSystemId, Region: &f.Region, RoleArn: in.Destinations[0].RoleArn, Status: "ENABLED",
		}},
	}
	copied.replication = source.replication
	return &efs.CreateReplicationConfigurationOutput{Destinations: source.replication.Destinations}, nil
}

// Assumed: the destination is shown the replication too.
func (f *Fake) DescribeReplicationConfigurations(
	_ context.Context, in *efs.DescribeReplicationConfigurationsInput,
) (*efs.DescribeReplicationConfigurationsOutput, error) {
	fs, err := f.fileSystem(*in.FileSystemId)
	if err != nil {
		return nil, err
	} else if fs.replication == nil {
		return nil, missing("ReplicationNotFound", "replication")
	}
	if to := &fs.replication.Destinations[0]; to.Status == "ENABLED" {
		to.LastReplicatedTimestamp = new(f.Now())
	}
	return &efs.DescribeReplicationConfigurationsOutput{
		Replications: []types.ReplicationConfigurationDescription{*fs.replication},
	}, nil
}

// API reference, DeleteReplicationConfiguration: the destination stays, and is protected again.
func (f *Fake) DeleteReplicationConfiguration(
	_ context.Context, in *efs.DeleteReplicationConfigurationInput,
) (*efs.DeleteReplicationConfigurationOutput, error) {
	source, err := f.fileSystem(*in.SourceFileSystemId)
	if err != nil {
		return nil, err
	} else if source.replication == nil {
		return nil, missing("ReplicationNotFound", "replication")
	}
	to := &source.replication.Destinations[0]
	copied, err := f.fileSystem(*to.FileSystemId)
	to.Status = types.ReplicationStatusDeleting
	f.agenda.After(15*time.Minute, func() {
		source.replication, copied.replication = nil, nil
		copied.FileSystemProtection.ReplicationOverwriteProtection = "ENABLED"
	})
	return &efs.DeleteReplicationConfigurationOutput{}, err
}

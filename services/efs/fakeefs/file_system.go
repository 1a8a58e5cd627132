package fakeefs

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type fileSystem struct {
	types.FileSystemDescription
	policy      *string
	backup      types.Status
	lifecycle   []types.LifecyclePolicy
	replication *types.ReplicationConfigurationDescription
	// coolsDown is when the throughput may next be lowered, or its mode changed.
	coolsDown time.Time
}

// API reference, DescribeMountTargets: a file system is named by its id or its ARN.
func (f *Fake) fileSystem(id string) (*fileSystem, error) {
	f.agenda.CatchUp()
	for _, fs := range f.fileSystems {
		if *fs.FileSystemId == path.Base(id) {
			return fs, nil
		}
	}
	return nil, missing("FileSystemNotFound", id)
}

// Write adds files to a file system, as a client would.
func (f *Fake) Write(id string, size int64) {
	if fs, err := f.fileSystem(id); err == nil {
		fs.SizeInBytes.Value += size
	}
}

// API reference, CreateMountTarget: the file system must be available. Assumed: so it must for every other write.
func (f *Fake) available(id string) (*fileSystem, error) {
	fs, err := f.fileSystem(id)
	if err == nil && fs.LifeCycleState != types.LifeCycleStateAvailable {
		err = conflict("IncorrectFileSystemLifeCycleState", "The file system is not available.")
	}
	return fs, err
}

// API reference, CreateFileSystem: an amount is required in the provisioned mode. Assumed: no other mode takes one.
func checkThroughput(mode types.ThroughputMode, amount *float64) error {
	if (mode == types.ThroughputModeProvisioned) != (amount != nil) {
		return badRequest("Provisioned throughput goes with the provisioned mode, and only with that.")
	}
	return nil
}

func (f *Fake) CreateFileSystem(_ context.Context, in *efs.CreateFileSystemInput) (*efs.CreateFileSystemOutput, error) {
	f.agenda.CatchUp()
	// API reference, CreateFileSystem: a token that a file system has is refused.
	if slices.ContainsFunc(f.fileSystems, func(fs *fileSystem) bool { return *fs.CreationToken == *in.CreationToken }) {
		return nil, conflict("FileSystemAlreadyExists", "A file system already exists with that creation token.")
	}
	if err := checkThroughput(in.ThroughputMode, in.ProvisionedThroughputInMibps); err != nil {
		return nil, err
	}
	fs := f.newFileSystem(in)
	return &efs.CreateFileSystemOutput{
		FileSystemId: fs.FileSystemId, FileSystemArn: fs.FileSystemArn, LifeCycleState: fs.LifeCycleState, Tags: fs.Tags,
	}, nil
}

func (f *Fake) newFileSystem(in *efs.CreateFileSystemInput) *fileSystem {
	id := f.newID("fs")
	// Assumed: an empty file system is metered at 6 KiB.
	fs := &fileSystem{FileSystemDescription: types.FileSystemDescription{
		FileSystemId: id, FileSystemArn: new(f.ARN("elasticfilesystem", "file-system/"+*id)), OwnerId: &f.Account,
		CreationToken: cmp.Or(in.CreationToken, id), CreationTime: new(f.Now()), Tags: in.Tags,
		LifeCycleState: types.LifeCycleStateCreating, SizeInBytes: &types.FileSystemSize{Value: 6144},
		AvailabilityZoneName: in.AvailabilityZoneName, Encrypted: new(aws.ToBool(in.Encrypted)),
		PerformanceMode: cmp.Or(in.PerformanceMode, types.PerformanceModeGeneralPurpose),
		ThroughputMode:  cmp.Or(in.ThroughputMode, types.ThroughputModeBursting),

		ProvisionedThroughputInMibps: in.ProvisionedThroughputInMibps,
		FileSystemProtection:         &types.FileSystemProtectionDescription{ReplicationOverwriteProtection: "ENABLED"},
	}}
	// Assumed: the key is reported by its ARN, however it was named.
	if key := aws.ToString(in.KmsKeyId); strings.HasPrefix(key, "arn:") {
		fs.KmsKeyId = &key
	} else if *fs.Encrypted {
		if key == "" || strings.HasPrefix(key, "alias/") {
			key = "1234abcd-12ab-34cd-56ef-1234567890ab"
		}
		fs.KmsKeyId = new(f.ARN("kms", "key/"+key))
	}
	// API reference, CreateFileSystem: a One Zone file system is backed up by default.
	if *cmp.Or(in.Backup, new(in.AvailabilityZoneName != nil)) {
		fs.backup = types.StatusEnabled
	}
	f.agenda.After(10*time.Second, func() { fs.LifeCycleState = types.LifeCycleStateAvailable })
	f.fileSystems = append(f.fileSystems, fs)
	return fs
}

func (f *Fake) DescribeFileSystems(
	_ context.Context, in *efs.DescribeFileSystemsInput,
) (*efs.DescribeFileSystemsOutput, error) {
	if _, err := f.fileSystem(aws.ToString(in.FileSystemId)); err != nil && in.FileSystemId != nil {
		return nil, err
	}
	all := []types.FileSystemDescription{}
	for _, fs := range f.fileSystems {
		if in.FileSystemId == nil || *in.FileSystemId == *fs.FileSystemId {
			all = append(all, fs.FileSystemDescription)
		}
	}
	page, next := fake.Page(all, in.Marker, 2)
	return &efs.DescribeFileSystemsOutput{FileSystems: page, NextMarker: next}, nil
}

func (f *Fake) UpdateFileSystem(_ context.Context, in *efs.UpdateFileSystemInput) (*efs.UpdateFileSystemOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	mode, amount := cmp.Or(in.ThroughputMode, fs.ThroughputMode), in.ProvisionedThroughputInMibps
	if err := checkThroughput(mode, amount); err != nil {
		return nil, err
	}
	// Reported in ansible-collections/community.aws#2026: a change of mode or a decrease must wait for the last one.
	if mode != fs.ThroughputMode || aws.ToFloat64(amount) < aws.ToFloat64(fs.ProvisionedThroughputInMibps) {
		if !f.Passed(fs.coolsDown) {
			return nil, fake.WithStatus(429, fake.Errorf("TooManyRequests", "You have reached the maximum number of "+
				"throughput mode changes or provisioned throughput value decreases. Wait until %s and try again.", fs.coolsDown))
		}
		fs.coolsDown = f.In(24 * time.Hour)
	}
	fs.ThroughputMode, fs.ProvisionedThroughputInMibps, fs.LifeCycleState = mode, amount, types.LifeCycleStateUpdating
	f.agenda.After(time.Minute, func() { fs.LifeCycleState = types.LifeCycleStateAvailable })
	return &efs.UpdateFileSystemOutput{FileSystemId: fs.FileSystemId}, nil
}

func (f *Fake) DeleteFileSystem(_ context.Context, in *efs.DeleteFileSystemInput) (*efs.DeleteFileSystemOutput, error) {
	fs, err := f.fileSystem(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteFileSystem: mount targets and a replication must go first.
	if fs.NumberOfMountTargets > 0 || fs.replication != nil {
		return nil, conflict("FileSystemInUse", "The file system has mount targets or a replication.")
	}
	fs.LifeCycleState = types.LifeCycleStateDeleting
	f.agenda.After(10*time.Second, func() { f.fileSystems = without(f.fileSystems, fs) })
	return &efs.DeleteFileSystemOutput{}, nil
}

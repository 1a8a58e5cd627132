package fakememorydb

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"
)

var errNoSnapshot = &types.SnapshotNotFoundFault{Message: new("Snapshot not found")}

func (f *Fake) snapshot(name, cluster, keyID *string, tags []types.Tag) (*types.Snapshot, error) {
	// API reference, CopySnapshot: a snapshot is never overwritten.
	if f.snapshots[key(name)] != nil {
		return nil, &types.SnapshotAlreadyExistsFault{Message: new("Snapshot already exists")}
	}
	// Assumed: its name is no longer than a cluster's may be.
	if len(*name) > 40 {
		return nil, badValue("The snapshot name is too long")
	}
	s := &types.Snapshot{
		Name: lower(name), Status: new("available"), Source: new("manual"), KmsKeyId: f.keyARN(keyID),
		ClusterConfiguration: &types.ClusterConfiguration{Name: cluster},
	}
	f.snapshots[*s.Name], s.ARN = s, f.register(f.ARN("memorydb", "snapshot/"+*s.Name), tags, &s.Status)
	f.work(&s.Status, "creating", clusterTime, func() {})
	return s, nil
}

// Assumed: a snapshot that is at work is neither copied nor deleted.
func (f *Fake) availableSnapshot(name *string) (*types.Snapshot, error) {
	s, err := find(f, f.snapshots, name, errNoSnapshot)
	if err == nil && *s.Status != "available" {
		return nil, &types.InvalidSnapshotStateFault{Message: new("The snapshot is " + *s.Status)}
	}
	return s, err
}

// CreateSnapshot answers the operation.
func (f *Fake) CreateSnapshot(
	_ context.Context, in *memorydb.CreateSnapshotInput,
) (*memorydb.CreateSnapshotOutput, error) {
	c, err := f.availableCluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	s, err := f.snapshot(in.SnapshotName, c.Name, cmp.Or(in.KmsKeyId, c.KmsKeyId), in.Tags)
	if err == nil {
		f.work(&c.Status, "snapshotting", clusterTime, func() {})
	}
	return &memorydb.CreateSnapshotOutput{Snapshot: s}, err
}

// CopySnapshot answers the operation.
func (f *Fake) CopySnapshot(_ context.Context, in *memorydb.CopySnapshotInput) (*memorydb.CopySnapshotOutput, error) {
	source, err := f.availableSnapshot(in.SourceSnapshotName)
	if err != nil {
		return nil, err
	}
	keyID := cmp.Or(in.KmsKeyId, source.KmsKeyId)
	s, err := f.snapshot(in.TargetSnapshotName, source.ClusterConfiguration.Name, keyID, in.Tags)
	return &memorydb.CopySnapshotOutput{Snapshot: s}, err
}

// DescribeSnapshots answers the operation.
func (f *Fake) DescribeSnapshots(
	_ context.Context, in *memorydb.DescribeSnapshotsInput,
) (*memorydb.DescribeSnapshotsOutput, error) {
	snapshots, err := describe(f, f.snapshots, in.SnapshotName, errNoSnapshot)
	return &memorydb.DescribeSnapshotsOutput{Snapshots: snapshots}, err
}

// DeleteSnapshot answers the operation.
func (f *Fake) DeleteSnapshot(
	_ context.Context, in *memorydb.DeleteSnapshotInput,
) (*memorydb.DeleteSnapshotOutput, error) {
	s, err := f.availableSnapshot(in.SnapshotName)
	if err != nil {
		return nil, err
	}
	f.work(&s.Status, "deleting", accessTime, func() { delete(f.snapshots, *s.Name) })
	return &memorydb.DeleteSnapshotOutput{Snapshot: s}, nil
}

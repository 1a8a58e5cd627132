package fakeefs

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func (f *Fake) accessPoint(id string) (*types.AccessPointDescription, error) {
	for _, point := range f.accessPoints {
		if *point.AccessPointId == id {
			return point, nil
		}
	}
	return nil, missing("AccessPointNotFound", id)
}

func (f *Fake) CreateAccessPoint(
	_ context.Context, in *efs.CreateAccessPointInput,
) (*efs.CreateAccessPointOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	// Assumed: a token that an access point has is refused, as a file system's is.
	if slices.ContainsFunc(f.accessPoints, func(point *types.AccessPointDescription) bool {
		return *point.ClientToken == *in.ClientToken
	}) {
		return nil, conflict("AccessPointAlreadyExists", "An access point already exists with that token.")
	}
	id := f.newID("fsap")
	point := &types.AccessPointDescription{
		AccessPointId: id, AccessPointArn: new(f.ARN("elasticfilesystem", "access-point/"+*id)), Tags: in.Tags,
		ClientToken: in.ClientToken, FileSystemId: fs.FileSystemId, OwnerId: &f.Account, PosixUser: in.PosixUser,
		RootDirectory:  cmp.Or(in.RootDirectory, &types.RootDirectory{Path: new("/")}),
		LifeCycleState: types.LifeCycleStateAvailable,
	}
	f.accessPoints = append(f.accessPoints, point)
	return &efs.CreateAccessPointOutput{AccessPointId: id, AccessPointArn: point.AccessPointArn}, nil
}

func (f *Fake) DescribeAccessPoints(
	_ context.Context, in *efs.DescribeAccessPointsInput,
) (*efs.DescribeAccessPointsOutput, error) {
	var err error
	switch {
	case in.AccessPointId != nil && in.FileSystemId != nil:
		// API reference, DescribeAccessPoints: the two exclude each other.
		err = badRequest("Name an access point or a file system, and not both.")
	case in.AccessPointId != nil:
		_, err = f.accessPoint(*in.AccessPointId)
	case in.FileSystemId != nil:
		_, err = f.fileSystem(*in.FileSystemId)
	}
	all, asked := []types.AccessPointDescription{}, aws.ToString(cmp.Or(in.AccessPointId, in.FileSystemId))
	for _, point := range f.accessPoints {
		if slices.Contains([]string{"", *point.AccessPointId, *point.FileSystemId}, asked) {
			all = append(all, *point)
		}
	}
	page, next := fake.Page(all, in.NextToken, 2)
	return &efs.DescribeAccessPointsOutput{AccessPoints: page, NextToken: next}, err
}

func (f *Fake) DeleteAccessPoint(
	_ context.Context, in *efs.DeleteAccessPointInput,
) (*efs.DeleteAccessPointOutput, error) {
	point, err := f.accessPoint(*in.AccessPointId)
	f.accessPoints = without(f.accessPoints, point)
	return &efs.DeleteAccessPointOutput{}, err
}

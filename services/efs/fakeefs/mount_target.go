package fakeefs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"
)

type mountTarget struct {
	types.MountTargetDescription
	of     *fileSystem
	groups []string
}

func (f *Fake) mountTarget(id string) (*mountTarget, error) {
	f.agenda.CatchUp()
	for _, target := range f.mountTargets {
		if *target.MountTargetId == id {
			return target, nil
		}
	}
	return nil, missing("MountTargetNotFound", id)
}

// CreateMountTarget takes each subnet to be in a zone of its own.
func (f *Fake) CreateMountTarget(
	_ context.Context, in *efs.CreateMountTargetInput,
) (*efs.CreateMountTargetOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	// API reference, CreateMountTarget: a file system has one mount target in a zone.
	inZone := func(t *mountTarget) bool { return t.of == fs && *t.SubnetId == *in.SubnetId }
	if slices.ContainsFunc(f.mountTargets, inZone) {
		return nil, conflict("MountTargetConflict", "mount target already exists in this AZ")
	}
	target := &mountTarget{of: fs, groups: in.SecurityGroups, MountTargetDescription: types.MountTargetDescription{
		MountTargetId: f.newID("fsmt"), FileSystemId: fs.FileSystemId, SubnetId: in.SubnetId, OwnerId: &f.Account,
		IpAddress: cmp.Or(in.IpAddress, new(fmt.Sprint("10.0.0.", f.serial))), LifeCycleState: types.LifeCycleStateCreating,
	}}
	// API reference, CreateMountTarget: with no groups it gets the VPC's default one.
	if len(target.groups) == 0 {
		target.groups = []string{"sg-0000000000000dfa1"}
	}
	fs.NumberOfMountTargets++
	f.mountTargets = append(f.mountTargets, target)
	f.agenda.After(90*time.Second, func() { target.LifeCycleState = types.LifeCycleStateAvailable })
	return &efs.CreateMountTargetOutput{MountTargetId: target.MountTargetId, LifeCycleState: target.LifeCycleState}, nil
}

func (f *Fake) DescribeMountTargets(
	_ context.Context, in *efs.DescribeMountTargetsInput,
) (*efs.DescribeMountTargetsOutput, error) {
	out := &efs.DescribeMountTargetsOutput{MountTargets: []types.MountTargetDescription{}}
	// API reference, DescribeMountTargets: one of the ids must be given. Assumed: only one may be, as in moto.
	if (in.FileSystemId == nil) == (in.MountTargetId == nil) {
		return nil, badRequest("Must specify exactly one mutually exclusive parameter.")
	}
	fs, err := f.fileSystem(aws.ToString(in.FileSystemId))
	if in.MountTargetId != nil {
		_, err = f.mountTarget(*in.MountTargetId)
	}
	for _, target := range f.mountTargets {
		if target.of == fs || *target.MountTargetId == aws.ToString(in.MountTargetId) {
			out.MountTargets = append(out.MountTargets, target.MountTargetDescription)
		}
	}
	return out, err
}

func (f *Fake) DescribeMountTargetSecurityGroups(
	_ context.Context, in *efs.DescribeMountTargetSecurityGroupsInput,
) (*efs.DescribeMountTargetSecurityGroupsOutput, error) {
	target, err := f.mountTarget(*in.MountTargetId)
	if err != nil {
		return nil, err
	}
	return &efs.DescribeMountTargetSecurityGroupsOutput{SecurityGroups: slices.Sorted(slices.Values(target.groups))}, nil
}

func (f *Fake) ModifyMountTargetSecurityGroups(
	_ context.Context, in *efs.ModifyMountTargetSecurityGroupsInput,
) (*efs.ModifyMountTargetSecurityGroupsOutput, error) {
	target, err := f.mountTarget(*in.MountTargetId)
	if err == nil {
		target.groups = in.SecurityGroups
	}
	return &efs.ModifyMountTargetSecurityGroupsOutput{}, err
}

func (f *Fake) DeleteMountTarget(
	_ context.Context, in *efs.DeleteMountTargetInput,
) (*efs.DeleteMountTargetOutput, error) {
	target, err := f.mountTarget(*in.MountTargetId)
	if err == nil && target.LifeCycleState != types.LifeCycleStateDeleting {
		target.LifeCycleState = types.LifeCycleStateDeleting
		f.agenda.After(20*time.Second, func() {
			f.mountTargets = without(f.mountTargets, target)
			target.of.NumberOfMountTargets--
		})
	}
	return &efs.DeleteMountTargetOutput{}, err
}

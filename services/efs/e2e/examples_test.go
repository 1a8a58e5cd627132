package efs_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func fileSystemID(o suite.Object) *string { return new(o.Field("status.fileSystemID")) }

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "efs", suite.Probes{
		"file-system.yaml": fileSystemProbe(), "mount-target.yaml": mountTargetProbe(),
		"access-point.yaml": accessPointProbe(),
	})
}

func fileSystemProbe() suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			input := &efs.DescribeLifecycleConfigurationInput{FileSystemId: fileSystemID(o)}
			out, err := efs.NewFromConfig(cfg).DescribeLifecycleConfiguration(ctx, input)
			if err != nil || len(out.LifecyclePolicies) == 0 {
				return "", suite.AbsentIf(err, "FileSystemNotFound")
			}
			return string(out.LifecyclePolicies[0].TransitionToIA), nil
		},
		Created: "AFTER_30_DAYS",
		Edit:    "spec: {lifecyclePolicies: [{transitionToIA: AFTER_7_DAYS}]}", Edited: "AFTER_7_DAYS",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := efs.NewFromConfig(cfg).PutLifecycleConfiguration(ctx, &efs.PutLifecycleConfigurationInput{
				FileSystemId: fileSystemID(o), LifecyclePolicies: []types.LifecyclePolicy{},
			})
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := efs.NewFromConfig(cfg).DeleteFileSystem(ctx, &efs.DeleteFileSystemInput{FileSystemId: fileSystemID(o)})
			return err
		},
	}
}

func mountTargetProbe() suite.Probe {
	id := func(o suite.Object) *string { return new(o.Field("status.mountTargetID")) }
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			input := &efs.DescribeMountTargetSecurityGroupsInput{MountTargetId: id(o)}
			out, err := efs.NewFromConfig(cfg).DescribeMountTargetSecurityGroups(ctx, input)
			if err != nil {
				return "", suite.AbsentIf(err, "MountTargetNotFound")
			}
			return fmt.Sprint(out.SecurityGroups), nil
		},
		Created: "[sg-0a1b2c3d4e5f60001]",
		Edit:    "spec: {securityGroups: [sg-00000003, sg-00000002]}", Edited: "[sg-00000002 sg-00000003]",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			input := &efs.ModifyMountTargetSecurityGroupsInput{MountTargetId: id(o), SecurityGroups: []string{"sg-00000009"}}
			_, err := efs.NewFromConfig(cfg).ModifyMountTargetSecurityGroups(ctx, input)
			return err
		},
		CaughtUp: func(objects []suite.Object) bool { return objects[0].Field("status.numberOfMountTargets") == "1" },
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := efs.NewFromConfig(cfg).DeleteMountTarget(ctx, &efs.DeleteMountTargetInput{MountTargetId: id(o)})
			return err
		},
	}
}

func accessPointProbe() suite.Probe {
	id := func(o suite.Object) *string { return new(o.Field("status.accessPointID")) }
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := efs.NewFromConfig(cfg).DescribeAccessPoints(ctx, &efs.DescribeAccessPointsInput{AccessPointId: id(o)})
			if err != nil {
				return "", suite.AbsentIf(err, "AccessPointNotFound")
			}
			for _, tag := range out.AccessPoints[0].Tags {
				if *tag.Key == "team" {
					return *tag.Value, nil
				}
			}
			return "", nil
		},
		Created: "finance",
		Edit:    "spec: {tags: {team: audit}}", Edited: "audit",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			input := &efs.UntagResourceInput{ResourceId: id(o), TagKeys: []string{"team"}}
			_, err := efs.NewFromConfig(cfg).UntagResource(ctx, input)
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := efs.NewFromConfig(cfg).DeleteAccessPoint(ctx, &efs.DeleteAccessPointInput{AccessPointId: id(o)})
			return err
		},
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]func(context.Context, aws.Config) (int, error){
		"file-system.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			all, err := fileSystems(ctx, cfg)
			return len(all), err
		},
		"mount-target.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			all, err := fileSystems(ctx, cfg)
			if err != nil {
				return 0, err
			}
			return int(all[0].NumberOfMountTargets), nil
		},
		"access-point.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := efs.NewFromConfig(cfg).DescribeAccessPoints(ctx, &efs.DescribeAccessPointsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.AccessPoints), nil
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "efs", suite.Creation{Example: example, Count: count})
		})
	}
}

// fileSystems returns the first two, which is enough to see one too many.
func fileSystems(ctx context.Context, cfg aws.Config) ([]types.FileSystemDescription, error) {
	out, err := efs.NewFromConfig(cfg).DescribeFileSystems(ctx, &efs.DescribeFileSystemsInput{})
	if err != nil {
		return nil, err
	}
	return out.FileSystems, nil
}

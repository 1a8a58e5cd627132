package fakeecs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
)

// RegisterTaskDefinition adds a revision each time.
func (f *Fake) RegisterTaskDefinition(
	_ context.Context, in *ecs.RegisterTaskDefinitionInput,
) (*ecs.RegisterTaskDefinitionOutput, error) {
	revision := len(f.families[*in.Family]) + 1
	definition := &types.TaskDefinition{
		TaskDefinitionArn: new(f.ARN("ecs", fmt.Sprintf("task-definition/%s:%d", *in.Family, revision))),
		Family:            in.Family, Revision: int32(revision), Status: types.TaskDefinitionStatusActive,
		RegisteredAt: new(f.Now()), ContainerDefinitions: in.ContainerDefinitions, Volumes: in.Volumes,
		Cpu: inUnits(in.Cpu), Memory: inUnits(in.Memory), NetworkMode: in.NetworkMode,
		ExecutionRoleArn: f.roleARN(in.ExecutionRoleArn), TaskRoleArn: f.roleARN(in.TaskRoleArn),
		RequiresCompatibilities: in.RequiresCompatibilities, RuntimePlatform: in.RuntimePlatform,
		EphemeralStorage: in.EphemeralStorage, PlacementConstraints: in.PlacementConstraints,
		IpcMode: in.IpcMode, PidMode: in.PidMode, ProxyConfiguration: in.ProxyConfiguration,
	}
	if proxy := in.ProxyConfiguration; proxy != nil {
		// API reference, ProxyConfiguration: APPMESH is the only type. Assumed: it is filled in.
		proxy.Type = types.ProxyConfigurationTypeAppmesh
	}
	for i := range definition.ContainerDefinitions {
		fillContainer(&definition.ContainerDefinitions[i], in.NetworkMode)
	}
	f.families[*in.Family] = append(f.families[*in.Family], definition)
	f.tags[*definition.TaskDefinitionArn] = in.Tags
	return &ecs.RegisterTaskDefinitionOutput{TaskDefinition: definition, Tags: in.Tags}, nil
}

func inUnits(size *string) *string {
	// API reference, RegisterTaskDefinition: vCPUs and GB are converted to integers.
	var number float64
	var unit string
	if _, err := fmt.Sscanf(aws.ToString(size), "%f %s", &number, &unit); err != nil {
		return size
	}
	return new(fmt.Sprint(number * 1024))
}

func (f *Fake) roleARN(role *string) *string {
	// Assumed: a role's name is reported as its ARN.
	if role == nil || strings.HasPrefix(*role, "arn:") {
		return role
	}
	return new("arn:aws:iam::" + f.Account + ":role/" + *role)
}

func fillContainer(container *types.ContainerDefinition, mode types.NetworkMode) {
	// API reference, ContainerDefinition: a container is essential unless it says otherwise.
	container.Essential = cmp.Or(container.Essential, new(true))
	// Reported in pulumi/pulumi-aws#4576: a variable with no value is dropped.
	container.Environment = slices.DeleteFunc(container.Environment,
		func(v types.KeyValuePair) bool { return v.Value == nil })
	// Assumed: the others come back in another order, and lists that were left out as empty ones.
	slices.Reverse(container.Environment)
	container.MountPoints = append([]types.MountPoint{}, container.MountPoints...)
	container.VolumesFrom = append([]types.VolumeFrom{}, container.VolumesFrom...)
	// API reference, PortMapping: the protocol is tcp, and under awsvpc the host's port is the container's.
	for i := range container.PortMappings {
		port := &container.PortMappings[i]
		port.Protocol, port.HostPort = cmp.Or(port.Protocol, types.TransportProtocolTcp), new(aws.ToInt32(port.HostPort))
		if mode == types.NetworkModeAwsvpc {
			port.HostPort = port.ContainerPort
		}
	}
	// Reported in terraform-aws-modules/terraform-aws-ecs#148: a health check's defaults are filled in.
	if check := container.HealthCheck; check != nil {
		check.Interval, check.Retries = cmp.Or(check.Interval, aws.Int32(30)), cmp.Or(check.Retries, aws.Int32(3))
		check.Timeout = cmp.Or(check.Timeout, aws.Int32(5))
	}
}

func isActive(definition *types.TaskDefinition) bool {
	return definition.Status == types.TaskDefinitionStatusActive
}

func (f *Fake) definition(name *string) (*types.TaskDefinition, error) {
	family, revision, pinned := strings.Cut(path.Base(aws.ToString(name)), ":")
	// API reference, DescribeTaskDefinition: a family alone means its latest ACTIVE revision.
	for _, definition := range slices.Backward(f.families[family]) {
		if pinned && fmt.Sprint(definition.Revision) == revision || !pinned && isActive(definition) {
			return definition, nil
		}
	}
	// Assumed: the code and the message, which are moto's too.
	return nil, &types.ClientException{Message: new("Unable to describe task definition.")}
}

// DescribeTaskDefinition also shows a revision that is deregistered.
func (f *Fake) DescribeTaskDefinition(
	_ context.Context, in *ecs.DescribeTaskDefinitionInput,
) (*ecs.DescribeTaskDefinitionOutput, error) {
	definition, err := f.definition(in.TaskDefinition)
	out := &ecs.DescribeTaskDefinitionOutput{TaskDefinition: definition}
	if err == nil && slices.Contains(in.Include, types.TaskDefinitionFieldTags) {
		out.Tags = f.tags[*definition.TaskDefinitionArn]
	}
	return out, err
}

// ListTaskDefinitions lists the active revisions, unless it is asked for others.
func (f *Fake) ListTaskDefinitions(
	_ context.Context, in *ecs.ListTaskDefinitionsInput,
) (*ecs.ListTaskDefinitionsOutput, error) {
	out := &ecs.ListTaskDefinitionsOutput{}
	for _, family := range slices.Sorted(maps.Keys(f.families)) {
		for _, definition := range f.families[family] {
			// API reference, ListTaskDefinitions: the prefix is a family's full name.
			if definition.Status == cmp.Or(in.Status, types.TaskDefinitionStatusActive) &&
				(in.FamilyPrefix == nil || *in.FamilyPrefix == family) {
				out.TaskDefinitionArns = append(out.TaskDefinitionArns, *definition.TaskDefinitionArn)
			}
		}
	}
	return out, nil
}

// ListTaskDefinitionFamilies lists those with no active revision too, unless it is asked not to.
func (f *Fake) ListTaskDefinitionFamilies(
	_ context.Context, in *ecs.ListTaskDefinitionFamiliesInput,
) (*ecs.ListTaskDefinitionFamiliesOutput, error) {
	out := &ecs.ListTaskDefinitionFamiliesOutput{}
	for _, family := range slices.Sorted(maps.Keys(f.families)) {
		if in.Status != types.TaskDefinitionFamilyStatusActive || slices.ContainsFunc(f.families[family], isActive) {
			out.Families = append(out.Families, family)
		}
	}
	return out, nil
}

// DeregisterTaskDefinition takes one revision.
func (f *Fake) DeregisterTaskDefinition(
	_ context.Context, in *ecs.DeregisterTaskDefinitionInput,
) (*ecs.DeregisterTaskDefinitionOutput, error) {
	// API reference, DeregisterTaskDefinition: a revision must be given.
	if !strings.Contains(path.Base(*in.TaskDefinition), ":") {
		return nil, &types.ClientException{Message: new("Revision is missing.")}
	}
	definition, err := f.definition(in.TaskDefinition)
	if err == nil {
		definition.Status, definition.DeregisteredAt = types.TaskDefinitionStatusInactive, new(f.Now())
	}
	return &ecs.DeregisterTaskDefinitionOutput{TaskDefinition: definition}, err
}

package fakeeks

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func nodegroups(c *cluster) map[string]*types.Nodegroup { return c.nodegroups }

// CreateNodegroup implements the operation.
func (f *Fake) CreateNodegroup(_ context.Context, in *eks.CreateNodegroupInput) (*eks.CreateNodegroupOutput, error) {
	c, err := f.host(in.ClusterName)
	if err != nil {
		return nil, err
	}
	if made, err := existing(c, c.nodegroups, *in.NodegroupName, in.ClientRequestToken); made != nil || err != nil {
		return &eks.CreateNodegroupOutput{Nodegroup: made}, err
	}
	scaling := cmp.Or(in.ScalingConfig, &types.NodegroupScalingConfig{
		MinSize: aws.Int32(1), DesiredSize: aws.Int32(2), MaxSize: aws.Int32(2),
	})
	if err := cmp.Or(checkImage(in.LaunchTemplate, in.Version, in.ReleaseVersion), checkNewNodes(in, c),
		checkSize(scaling), checkUpdateConfig(in.UpdateConfig)); err != nil {
		return nil, err
	}
	id := f.identify(f.unique("nodegroup", c, *in.NodegroupName), in.Tags)
	group := &types.Nodegroup{
		NodegroupName: in.NodegroupName, ClusterName: c.Name, NodegroupArn: id.arn, CreatedAt: id.created, Tags: id.tags,
		Status: types.NodegroupStatusCreating, Health: &types.NodegroupHealth{}, NodeRole: in.NodeRole,
		AmiType: cmp.Or(in.AmiType, types.AMITypesAl2023X8664Standard), Subnets: reordered(in.Subnets),
		CapacityType: cmp.Or(in.CapacityType, types.CapacityTypesOnDemand), InstanceTypes: in.InstanceTypes,
		ScalingConfig: scaling, Labels: map[string]string{}, Taints: in.Taints, RemoteAccess: in.RemoteAccess,
		UpdateConfig:     cmp.Or(in.UpdateConfig, &types.NodegroupUpdateConfig{MaxUnavailable: aws.Int32(1)}),
		NodeRepairConfig: in.NodeRepairConfig, WarmPoolConfig: in.WarmPoolConfig,
	}
	maps.Copy(group.Labels, in.Labels)
	// API reference, CreateNodegroup: without a template, nodes are t3.medium with 20 GiB by default.
	if in.LaunchTemplate == nil {
		if group.DiskSize = cmp.Or(in.DiskSize, aws.Int32(20)); len(in.InstanceTypes) == 0 {
			group.InstanceTypes = []string{"t3.medium"}
		}
	}
	setImage(group, in.LaunchTemplate, c.Version, in.ReleaseVersion)
	c.nodegroups[*in.NodegroupName] = group
	f.after(3*time.Minute, activate(&group.Status))
	return &eks.CreateNodegroupOutput{Nodegroup: group}, nil
}

func checkNewNodes(in *eks.CreateNodegroupInput, c *cluster) error {
	switch {
	// API reference, CreateNodegroup: the only version that is taken is the cluster's.
	case !convert.Fits(in.Version, c.Version):
		return invalid("Kubernetes version %s is not the cluster's", *in.Version)
	// Reported in crossplane-contrib/provider-upjet-aws#866: a template excludes a disk size.
	case in.LaunchTemplate != nil && in.DiskSize != nil:
		return invalid("Disk size must be specified within the launch template.")
	// API reference, CreateNodegroup: a template excludes remote access.
	case in.LaunchTemplate != nil && in.RemoteAccess != nil:
		return invalid("Remote access must be specified within the launch template.")
	}
	return nil
}

// templateName makes up a template's name from its id. One whose name starts with "custom" holds an image.
func templateName(template *types.LaunchTemplateSpecification) string {
	return cmp.Or(aws.ToString(template.Name), strings.TrimPrefix(aws.ToString(template.Id), "lt-"))
}

func checkImage(template *types.LaunchTemplateSpecification, version, release *string) error {
	switch {
	case template == nil:
	// Reported in aws-controllers-k8s/community#2645: both are reported, and only one is taken.
	case (template.Id == nil) == (template.Name == nil):
		return invalid("Either provide launch template ID or launch template name in the request.")
	// Reported in pulumi/pulumi-eks#1283: a custom image excludes a version.
	case strings.HasPrefix(templateName(template), "custom") && (version != nil || release != nil):
		return invalid("You cannot specify a kubernetes version to use when specifying an image id to use within the " +
			"launch template.")
	}
	return nil
}

func setImage(group *types.Nodegroup, template *types.LaunchTemplateSpecification, version, release *string) {
	group.Version, group.ReleaseVersion = version, cmp.Or(release, new(*version+".0-20260101"))
	if template == nil {
		return
	}
	name := templateName(template)
	group.LaunchTemplate = &types.LaunchTemplateSpecification{
		Id: new("lt-" + name), Name: &name, Version: cmp.Or(template.Version, new("1")),
	}
	// Reported in terraform-aws-modules/terraform-aws-eks#1446: $Latest is taken, and comes back as a number.
	if strings.HasPrefix(*group.LaunchTemplate.Version, "$") {
		group.LaunchTemplate.Version = new("7")
	}
	// API reference, Nodegroup: with a custom image the type is CUSTOM, and the release is the image's id.
	if strings.HasPrefix(name, "custom") {
		group.AmiType, group.ReleaseVersion = types.AMITypesCustom, new("ami-"+*group.LaunchTemplate.Version)
	}
}

func checkSize(s *types.NodegroupScalingConfig) error {
	switch {
	// API reference, NodegroupScalingConfig: a create gives all three sizes or none.
	case s.MinSize == nil || s.DesiredSize == nil || s.MaxSize == nil:
		return invalid("scalingConfig needs minSize, maxSize and desiredSize")
	// Reported in terraform-aws-modules/terraform-aws-eks#3306: new limits do not move the desired size.
	case *s.DesiredSize < *s.MinSize || *s.DesiredSize > *s.MaxSize:
		return invalid("The desired size %d is outside the limits", *s.DesiredSize)
	}
	return nil
}

func checkUpdateConfig(config *types.NodegroupUpdateConfig) error {
	// API reference, NodegroupUpdateConfig: it needs the count or the percentage.
	if config != nil && (config.MaxUnavailable == nil) == (config.MaxUnavailablePercentage == nil) {
		return invalid("updateConfig needs one of maxUnavailable and maxUnavailablePercentage")
	}
	return nil
}

// DescribeNodegroup implements the operation.
func (f *Fake) DescribeNodegroup(
	_ context.Context, in *eks.DescribeNodegroupInput,
) (*eks.DescribeNodegroupOutput, error) {
	_, group, err := find(f, in.ClusterName, in.NodegroupName, nodegroups)
	return &eks.DescribeNodegroupOutput{Nodegroup: group}, err
}

// DeleteNodegroup implements the operation.
func (f *Fake) DeleteNodegroup(_ context.Context, in *eks.DeleteNodegroupInput) (*eks.DeleteNodegroupOutput, error) {
	c, group, err := find(f, in.ClusterName, in.NodegroupName, nodegroups)
	if err == nil && group.Status != types.NodegroupStatusDeleting {
		group.Status = types.NodegroupStatusDeleting
		f.after(4*time.Minute, func() { delete(c.nodegroups, *in.NodegroupName) })
	}
	return &eks.DeleteNodegroupOutput{Nodegroup: group}, err
}

func (f *Fake) changeNodes(group *types.Nodegroup, takes time.Duration, apply func()) (*types.Update, error) {
	return f.start(change{
		subject: subject{cluster: *group.ClusterName, nodegroup: *group.NodegroupName},
		takes:   takes, show: showIn(&group.Status), apply: apply,
	})
}

// UpdateNodegroupVersion implements the operation.
func (f *Fake) UpdateNodegroupVersion(
	_ context.Context, in *eks.UpdateNodegroupVersionInput,
) (*eks.UpdateNodegroupVersionOutput, error) {
	c, group, err := find(f, in.ClusterName, in.NodegroupName, nodegroups)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateNodegroupVersion: with no version, the nodes get the cluster's.
	version := cmp.Or(in.Version, c.Version)
	switch {
	// Reported in aws-controllers-k8s/community#2957: the version is the cluster's or the node group's own.
	case *version != *c.Version && *version != *group.Version:
		return nil, invalid("Nodegroup Kubernetes version should be equal to Cluster kubernetes version %s or NodeGroup "+
			"kubernetes version %s", *c.Version, *group.Version)
	// API reference, UpdateNodegroupVersion: only a node group that was created with a template takes one.
	case in.LaunchTemplate != nil && group.LaunchTemplate == nil:
		return nil, invalid("The node group was not created with a launch template")
	// Assumed: a release belongs to one version.
	case in.ReleaseVersion != nil && !strings.HasPrefix(*in.ReleaseVersion, *version+"."):
		return nil, invalid("Requested release version %s is not valid for %s", *in.ReleaseVersion, *version)
	}
	if err := checkImage(in.LaunchTemplate, in.Version, in.ReleaseVersion); err != nil {
		return nil, err
	}
	u, err := f.changeNodes(group, 20*time.Minute, func() {
		setImage(group, in.LaunchTemplate, version, in.ReleaseVersion)
	})
	if err == nil {
		u.Type = types.UpdateTypeVersionUpdate
	}
	return &eks.UpdateNodegroupVersionOutput{Update: u}, err
}

// UpdateNodegroupConfig implements the operation.
func (f *Fake) UpdateNodegroupConfig(
	_ context.Context, in *eks.UpdateNodegroupConfigInput,
) (*eks.UpdateNodegroupConfigOutput, error) {
	_, group, err := find(f, in.ClusterName, in.NodegroupName, nodegroups)
	if err != nil {
		return nil, err
	}
	// API reference, NodegroupScalingConfig: an update gives any of the sizes.
	asked, have := convert.Value(in.ScalingConfig), group.ScalingConfig
	scaling := &types.NodegroupScalingConfig{
		MinSize: cmp.Or(asked.MinSize, have.MinSize), MaxSize: cmp.Or(asked.MaxSize, have.MaxSize),
		DesiredSize: cmp.Or(asked.DesiredSize, have.DesiredSize),
	}
	if err := cmp.Or(checkSize(scaling), checkUpdateConfig(in.UpdateConfig)); err != nil {
		return nil, err
	}
	u, err := f.changeNodes(group, time.Minute, func() {
		group.ScalingConfig, group.UpdateConfig = scaling, cmp.Or(in.UpdateConfig, group.UpdateConfig)
		group.NodeRepairConfig = cmp.Or(in.NodeRepairConfig, group.NodeRepairConfig)
		group.WarmPoolConfig = cmp.Or(in.WarmPoolConfig, group.WarmPoolConfig)
		setLabelsAndTaints(group, convert.Value(in.Labels), convert.Value(in.Taints))
	})
	return &eks.UpdateNodegroupConfigOutput{Update: u}, err
}

func setLabelsAndTaints(group *types.Nodegroup, labels types.UpdateLabelsPayload, taints types.UpdateTaintsPayload) {
	maps.Copy(group.Labels, labels.AddOrUpdateLabels)
	maps.DeleteFunc(group.Labels, func(key, _ string) bool { return slices.Contains(labels.RemoveLabels, key) })
	// Assumed: a key and an effect identify a taint, as in Kubernetes.
	group.Taints = append(slices.DeleteFunc(group.Taints, func(old types.Taint) bool {
		return slices.ContainsFunc(slices.Concat(taints.AddOrUpdateTaints, taints.RemoveTaints), func(t types.Taint) bool {
			return aws.ToString(t.Key) == aws.ToString(old.Key) && t.Effect == old.Effect
		})
	}), taints.AddOrUpdateTaints...)
}

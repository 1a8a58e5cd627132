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

func addons(c *cluster) map[string]*types.Addon { return c.addons }

func (c *cluster) checkAddon(name string, version, role *string) error {
	switch {
	// Assumed: a release of kube-proxy needs a cluster of its own version, or a later one.
	case name == "kube-proxy" && version != nil && *version > "v"+*c.Version+".~":
		return invalid("Addon version specified is not supported")
	// Reported in hashicorp/terraform-provider-aws#30645: an empty ARN is refused.
	case role != nil && !strings.HasPrefix(*role, "arn:"):
		return invalid("The service account role is not an ARN")
	}
	return nil
}

// CreateAddon implements the operation.
func (f *Fake) CreateAddon(_ context.Context, in *eks.CreateAddonInput) (*eks.CreateAddonOutput, error) {
	c, err := f.host(in.ClusterName)
	if err != nil {
		return nil, err
	}
	if made, err := existing(c, c.addons, *in.AddonName, in.ClientRequestToken); made != nil || err != nil {
		return &eks.CreateAddonOutput{Addon: made}, err
	}
	if err := c.checkAddon(*in.AddonName, in.AddonVersion, in.ServiceAccountRoleArn); err != nil {
		return nil, err
	}
	// Reported in eksctl-io/eksctl#5880. The API reference has since allowed the option, as one like NONE.
	if in.ResolveConflicts == types.ResolveConflictsPreserve {
		return nil, invalid("Resolve conflicts option preserve is not supported for operation CreateAddon")
	}
	id := f.identify(f.unique("addon", c, *in.AddonName), in.Tags)
	addon := &types.Addon{
		AddonName: in.AddonName, ClusterName: c.Name, AddonArn: id.arn, CreatedAt: id.created, Tags: id.tags,
		Status: types.AddonStatusCreating, Health: &types.AddonHealth{}, ConfigurationValues: in.ConfigurationValues,
		AddonVersion: cmp.Or(in.AddonVersion, new("v1.0.0-eksbuild.1")),
		NamespaceConfig: &types.AddonNamespaceConfigResponse{
			Namespace: cmp.Or(convert.Value(in.NamespaceConfig).Namespace, new("kube-system")),
		},
	}
	f.setRoles(c, addon, in.ServiceAccountRoleArn, in.PodIdentityAssociations)
	c.addons[*in.AddonName] = addon
	f.after(time.Minute, func() {
		activate(&addon.Status)()
		f.resolveConflicts(addon, in.ResolveConflicts, types.AddonStatusCreateFailed)
	})
	return &eks.CreateAddonOutput{Addon: addon}, nil
}

func (f *Fake) resolveConflicts(addon *types.Addon, mode types.ResolveConflicts, failed types.AddonStatus) {
	// Reported in nebari-dev/nebari#2537: the call is accepted, and then fails over what was installed by hand.
	if addon.Health.Issues = nil; slices.Contains(f.SelfManaged, *addon.AddonName) &&
		mode != types.ResolveConflictsOverwrite {
		addon.Status, addon.Health.Issues = failed, []types.AddonIssue{{
			Code: types.AddonIssueCodeConfigurationConflict, Message: new("Conflicts found when trying to apply."),
		}}
	}
}

func (f *Fake) setRoles(c *cluster, addon *types.Addon, role *string, asked []types.AddonPodIdentityAssociations) {
	// API reference, UpdateAddon: with no list the associations stay, and an empty one deletes them.
	if asked != nil {
		maps.DeleteFunc(c.associations, func(_ string, a *types.PodIdentityAssociation) bool {
			return aws.ToString(a.OwnerArn) == *addon.AddonArn
		})
		addon.PodIdentityAssociations = nil
	}
	for _, item := range asked {
		association := f.associate(c, &eks.CreatePodIdentityAssociationInput{
			Namespace: addon.NamespaceConfig.Namespace, ServiceAccount: item.ServiceAccount, RoleArn: item.RoleArn,
		})
		association.OwnerArn = addon.AddonArn
		addon.PodIdentityAssociations = append(addon.PodIdentityAssociations, *association.AssociationArn)
	}
	// Reported in hashicorp/terraform-provider-aws#19402: an update without the service account's role takes it off.
	// Reported in hashicorp/terraform-provider-aws#30645: an association takes the place of that role.
	if addon.ServiceAccountRoleArn = role; len(addon.PodIdentityAssociations) > 0 {
		addon.ServiceAccountRoleArn = nil
	}
}

// DescribeAddon implements the operation.
func (f *Fake) DescribeAddon(_ context.Context, in *eks.DescribeAddonInput) (*eks.DescribeAddonOutput, error) {
	_, addon, err := find(f, in.ClusterName, in.AddonName, addons)
	return &eks.DescribeAddonOutput{Addon: addon}, err
}

// UpdateAddon implements the operation.
func (f *Fake) UpdateAddon(_ context.Context, in *eks.UpdateAddonInput) (*eks.UpdateAddonOutput, error) {
	c, addon, err := find(f, in.ClusterName, in.AddonName, addons)
	if err != nil {
		return nil, err
	}
	if err := c.checkAddon(*in.AddonName, in.AddonVersion, in.ServiceAccountRoleArn); err != nil {
		return nil, err
	}
	// Assumed: an add-on whose creation failed takes an update too.
	u, err := f.start(change{
		subject: subject{cluster: *c.Name, addon: *in.AddonName}, takes: time.Minute, show: showIn(&addon.Status),
		fail: func() { addon.Status = types.AddonStatusUpdateFailed },
		apply: func() {
			addon.AddonVersion = cmp.Or(in.AddonVersion, addon.AddonVersion)
			addon.ConfigurationValues = cmp.Or(in.ConfigurationValues, addon.ConfigurationValues)
			f.setRoles(c, addon, in.ServiceAccountRoleArn, in.PodIdentityAssociations)
			f.resolveConflicts(addon, in.ResolveConflicts, types.AddonStatusUpdateFailed)
		},
	})
	return &eks.UpdateAddonOutput{Update: u}, err
}

// DeleteAddon implements the operation.
func (f *Fake) DeleteAddon(_ context.Context, in *eks.DeleteAddonInput) (*eks.DeleteAddonOutput, error) {
	c, addon, err := find(f, in.ClusterName, in.AddonName, addons)
	if err == nil && addon.Status != types.AddonStatusDeleting {
		addon.Status = types.AddonStatusDeleting
		f.after(time.Minute, func() {
			f.setRoles(c, addon, nil, []types.AddonPodIdentityAssociations{})
			delete(c.addons, *in.AddonName)
		})
	}
	return &eks.DeleteAddonOutput{Addon: addon}, err
}

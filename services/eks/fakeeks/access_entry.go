package fakeeks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"
)

const standard = "STANDARD"

type accessEntry struct {
	types.AccessEntry
	policies map[string]types.AssociatedAccessPolicy
}

func (c *cluster) checkTakesEntries() error {
	// Assumed: every call about entries gets the refusal that users quote of a create and of a list.
	if c.AccessConfig.AuthenticationMode == types.AuthenticationModeConfigMap {
		return badRequest("The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP] to perform " +
			"this operation.")
	}
	return nil
}

func (e *accessEntry) checkTakesPolicies() error {
	// Reported in aws-controllers-k8s/community#2144: the entry of a node's role is made, and a later call is refused.
	// Assumed: so is every call about its policies, the list too.
	// Reported in aws/aws-cdk#38782: an entry for Auto Mode's nodes does take them.
	if *e.Type != standard && *e.Type != "EC2" {
		return invalid(`This operation can only be performed on Access Entries with a type of "STANDARD".`)
	}
	return nil
}

func (f *Fake) entry(clusterName, principal *string) (*accessEntry, error) {
	if c, err := f.cluster(clusterName); err == nil && c.checkTakesEntries() != nil {
		return nil, c.checkTakesEntries()
	}
	_, entry, err := find(f, clusterName, principal, func(c *cluster) map[string]*accessEntry { return c.entries })
	return entry, err
}

func checkSubject(entryType string, username *string, groups []string) error {
	switch {
	// Reported in aws-ia/terraform-aws-eks-blueprints#2004: the name that EKS gave a node's entry is not taken back.
	case strings.HasPrefix(aws.ToString(username), "system:"):
		return invalid("The username must not begin with system:")
	// Reported in terraform-aws-modules/terraform-aws-eks#2915: nor is a group of the system.
	case slices.ContainsFunc(groups, func(group string) bool { return strings.HasPrefix(group, "system:") }):
		return invalid("The kubernetes group name is invalid, it cannot start with system:")
	// User guide, "Create access entries": only a standard entry takes a name or groups.
	case entryType != standard && (username != nil || groups != nil):
		return invalid("An access entry of type %s takes no username or kubernetesGroups", entryType)
	}
	return nil
}

// CreateAccessEntry implements the operation.
func (f *Fake) CreateAccessEntry(
	_ context.Context, in *eks.CreateAccessEntryInput,
) (*eks.CreateAccessEntryOutput, error) {
	c, err := f.host(in.ClusterName)
	if err != nil {
		return nil, err
	}
	if made, err := existing(c, c.entries, *in.PrincipalArn, in.ClientRequestToken); err != nil {
		return nil, err
	} else if made != nil {
		return &eks.CreateAccessEntryOutput{AccessEntry: &made.AccessEntry}, nil
	}
	entryType, role := cmp.Or(aws.ToString(in.Type), standard), path.Base(*in.PrincipalArn)
	if err := cmp.Or(c.checkTakesEntries(), checkSubject(entryType, in.Username, in.KubernetesGroups)); err != nil {
		return nil, err
	}
	id := f.identify(f.unique("access-entry", c, "role/"+f.Account+"/"+role), in.Tags)
	entry := &accessEntry{policies: map[string]types.AssociatedAccessPolicy{}, AccessEntry: types.AccessEntry{
		PrincipalArn: in.PrincipalArn, ClusterName: c.Name, AccessEntryArn: id.arn, CreatedAt: id.created, Tags: id.tags,
		Type: &entryType, KubernetesGroups: reordered(in.KubernetesGroups),
		// User guide, "Create access entries": a role's default name is the ARN of its sessions.
		Username: cmp.Or(in.Username, new(fmt.Sprintf("arn:aws:sts::%s:assumed-role/%s/{{SessionName}}", f.Account, role))),
	}}
	// Reported in terraform-aws-modules/terraform-aws-eks#2896: EKS puts a node's entry in a group of its own.
	if entryType != standard {
		entry.Username, entry.KubernetesGroups = new("system:node:{{EC2PrivateDNSName}}"), []string{"system:nodes"}
	}
	c.entries[*in.PrincipalArn] = entry
	return &eks.CreateAccessEntryOutput{AccessEntry: &entry.AccessEntry}, nil
}

// DescribeAccessEntry implements the operation.
func (f *Fake) DescribeAccessEntry(
	_ context.Context, in *eks.DescribeAccessEntryInput,
) (*eks.DescribeAccessEntryOutput, error) {
	entry, err := f.entry(in.ClusterName, in.PrincipalArn)
	if err != nil {
		return nil, err
	}
	// Reported in aws/containers-roadmap#2441: an entry whose role was replaced admits nobody, and reads the same.
	return &eks.DescribeAccessEntryOutput{AccessEntry: &entry.AccessEntry}, nil
}

// UpdateAccessEntry implements the operation.
func (f *Fake) UpdateAccessEntry(
	_ context.Context, in *eks.UpdateAccessEntryInput,
) (*eks.UpdateAccessEntryOutput, error) {
	entry, err := f.entry(in.ClusterName, in.PrincipalArn)
	if err != nil {
		return nil, err
	}
	if err := checkSubject(*entry.Type, in.Username, in.KubernetesGroups); err != nil {
		return nil, err
	}
	// Reported in aws/containers-roadmap#185: an update must name the groups to keep them.
	entry.Username, entry.KubernetesGroups = cmp.Or(in.Username, entry.Username), reordered(in.KubernetesGroups)
	return &eks.UpdateAccessEntryOutput{AccessEntry: &entry.AccessEntry}, nil
}

// DeleteAccessEntry implements the operation.
func (f *Fake) DeleteAccessEntry(
	_ context.Context, in *eks.DeleteAccessEntryInput,
) (*eks.DeleteAccessEntryOutput, error) {
	if _, err := f.entry(in.ClusterName, in.PrincipalArn); err != nil {
		return nil, err
	}
	delete(f.clusters[*in.ClusterName].entries, *in.PrincipalArn)
	return &eks.DeleteAccessEntryOutput{}, nil
}

// AssociateAccessPolicy implements the operation.
func (f *Fake) AssociateAccessPolicy(
	_ context.Context, in *eks.AssociateAccessPolicyInput,
) (*eks.AssociateAccessPolicyOutput, error) {
	entry, err := f.entry(in.ClusterName, in.PrincipalArn)
	switch scope := in.AccessScope; {
	case err != nil:
		return nil, err
	case entry.checkTakesPolicies() != nil:
		return nil, entry.checkTakesPolicies()
	// API reference, AccessScope: a scope of namespaces names some.
	case scope.Type == types.AccessScopeTypeNamespace && len(scope.Namespaces) == 0:
		return nil, invalid("The access scope needs namespaces")
	}
	in.AccessScope.Namespaces = reordered(in.AccessScope.Namespaces)
	policy := types.AssociatedAccessPolicy{PolicyArn: in.PolicyArn, AccessScope: in.AccessScope,
		AssociatedAt: new(f.Now())}
	entry.policies[*in.PolicyArn] = policy
	return &eks.AssociateAccessPolicyOutput{AssociatedAccessPolicy: &policy}, nil
}

// DisassociateAccessPolicy implements the operation.
func (f *Fake) DisassociateAccessPolicy(
	_ context.Context, in *eks.DisassociateAccessPolicyInput,
) (*eks.DisassociateAccessPolicyOutput, error) {
	entry, err := f.entry(in.ClusterName, in.PrincipalArn)
	if err == nil {
		delete(entry.policies, *in.PolicyArn)
	}
	return &eks.DisassociateAccessPolicyOutput{}, err
}

// ListAssociatedAccessPolicies implements the operation.
func (f *Fake) ListAssociatedAccessPolicies(
	_ context.Context, in *eks.ListAssociatedAccessPoliciesInput,
) (*eks.ListAssociatedAccessPoliciesOutput, error) {
	entry, err := f.entry(in.ClusterName, in.PrincipalArn)
	if err != nil {
		return nil, err
	}
	if err := entry.checkTakesPolicies(); err != nil {
		return nil, err
	}
	policies := slices.AppendSeq([]types.AssociatedAccessPolicy{}, maps.Values(entry.policies))
	return &eks.ListAssociatedAccessPoliciesOutput{
		ClusterName: in.ClusterName, PrincipalArn: in.PrincipalArn, AssociatedAccessPolicies: policies,
	}, nil
}

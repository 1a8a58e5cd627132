package fakeeks

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// API reference, ListClusters: with no maxResults, a page has up to 100 names.
const pageSize = 100

func namesIn[T any](among map[string]T, token *string) ([]string, *string) {
	return fake.Page(slices.Sorted(maps.Keys(among)), token, pageSize)
}

// ListClusters implements the operation.
func (f *Fake) ListClusters(_ context.Context, in *eks.ListClustersInput) (*eks.ListClustersOutput, error) {
	f.settle()
	names, next := namesIn(f.clusters, in.NextToken)
	return &eks.ListClustersOutput{Clusters: names, NextToken: next}, nil
}

// ListNodegroups implements the operation.
func (f *Fake) ListNodegroups(
	_ context.Context, in *eks.ListNodegroupsInput,
) (*eks.ListNodegroupsOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	names, next := namesIn(c.nodegroups, in.NextToken)
	return &eks.ListNodegroupsOutput{Nodegroups: names, NextToken: next}, nil
}

// ListFargateProfiles implements the operation.
func (f *Fake) ListFargateProfiles(
	_ context.Context, in *eks.ListFargateProfilesInput,
) (*eks.ListFargateProfilesOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	names, next := namesIn(c.profiles, in.NextToken)
	return &eks.ListFargateProfilesOutput{FargateProfileNames: names, NextToken: next}, nil
}

// ListAddons implements the operation.
func (f *Fake) ListAddons(
	_ context.Context, in *eks.ListAddonsInput,
) (*eks.ListAddonsOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	names, next := namesIn(c.addons, in.NextToken)
	return &eks.ListAddonsOutput{Addons: names, NextToken: next}, nil
}

// ListAccessEntries implements the operation.
func (f *Fake) ListAccessEntries(
	_ context.Context, in *eks.ListAccessEntriesInput,
) (*eks.ListAccessEntriesOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	if err := c.checkTakesEntries(); err != nil {
		return nil, err
	}
	names, next := namesIn(c.entries, in.NextToken)
	return &eks.ListAccessEntriesOutput{AccessEntries: names, NextToken: next}, nil
}

// ListCapabilities implements the operation.
func (f *Fake) ListCapabilities(
	_ context.Context, in *eks.ListCapabilitiesInput,
) (*eks.ListCapabilitiesOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	names, next := namesIn(c.capabilities, in.NextToken)
	out := &eks.ListCapabilitiesOutput{NextToken: next}
	for _, name := range names {
		out.Capabilities = append(
			out.Capabilities,
			types.CapabilitySummary{CapabilityName: &name, Arn: c.capabilities[name].Arn},
		)
	}
	return out, nil
}

// ListIdentityProviderConfigs implements the operation.
func (f *Fake) ListIdentityProviderConfigs(
	_ context.Context, in *eks.ListIdentityProviderConfigsInput,
) (*eks.ListIdentityProviderConfigsOutput, error) {
	c, err := f.cluster(in.ClusterName)
	if err != nil {
		return nil, err
	}
	names, next := namesIn(c.providers, in.NextToken)
	out := &eks.ListIdentityProviderConfigsOutput{NextToken: next}
	for _, name := range names {
		config := types.IdentityProviderConfig{Name: &name, Type: new("oidc")}
		out.IdentityProviderConfigs = append(out.IdentityProviderConfigs, config)
	}
	return out, nil
}

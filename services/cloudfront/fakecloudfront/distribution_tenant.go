package fakecloudfront

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

type tenant = entry[types.DistributionTenant]

func (f *Fake) tenant(e *tenant) *types.DistributionTenant {
	t := e.config
	t.Id, t.Arn, t.Name, t.CreatedTime, t.LastModifiedTime = &e.id, &e.arn, &e.name, &e.created, &e.modified
	t.Status = f.tenants.state(e, "InProgress")
	return &t
}

func (f *Fake) settleTenant(t *types.DistributionTenant, domains []types.DomainItem) error {
	template, err := f.distributions.get(cmp.Or(t.DistributionId, new("")))
	if err != nil || template.config.ConnectionMode != types.ConnectionModeTenantOnly {
		return &types.InvalidAssociation{Message: new("The distribution is not a multi-tenant one.")}
	}
	for _, item := range domains {
		t.Domains = append(t.Domains, types.DomainResult{Domain: new(strings.ToLower(*item.Domain)), Status: "active"})
	}
	fill(&t.Enabled, true)
	// Assumed: a tenant that names no group gets the default one, which is made when it is first needed.
	if t.ConnectionGroupId == nil {
		_, _ = f.groups.add(new(defaultGroup), groupConfig(nil, nil, nil), nil) // It may exist.
		for _, e := range f.groups.all() {
			if e.name == defaultGroup {
				t.ConnectionGroupId = &e.id
			}
		}
	}
	// Assumed: override takes a web ACL, and disable has none.
	if custom := t.Customizations; custom != nil && custom.WebAcl != nil &&
		(custom.WebAcl.Action == "disable") != (custom.WebAcl.Arn == nil) {
		return invalid("Only the action override takes a web ACL.")
	}
	return nil
}

// CreateDistributionTenant needs a multi-tenant distribution.
func (f *Fake) CreateDistributionTenant(
	_ context.Context, in *cloudfront.CreateDistributionTenantInput,
) (*cloudfront.CreateDistributionTenantOutput, error) {
	config := types.DistributionTenant{
		DistributionId: in.DistributionId, ConnectionGroupId: in.ConnectionGroupId, Enabled: in.Enabled,
		Customizations: in.Customizations, Parameters: in.Parameters,
	}
	if err := f.settleTenant(&config, in.Domains); err != nil {
		return nil, err
	}
	e, err := f.tenants.add(in.Name, config, in.Tags)
	return &cloudfront.CreateDistributionTenantOutput{DistributionTenant: f.tenant(e), ETag: &e.eTag}, err
}

// GetDistributionTenant gives the ETag that a write needs.
func (f *Fake) GetDistributionTenant(
	_ context.Context, in *cloudfront.GetDistributionTenantInput,
) (*cloudfront.GetDistributionTenantOutput, error) {
	e, err := f.tenants.get(in.Identifier)
	return &cloudfront.GetDistributionTenantOutput{DistributionTenant: f.tenant(e), ETag: &e.eTag}, err
}

// UpdateDistributionTenant replaces the settings.
func (f *Fake) UpdateDistributionTenant(
	_ context.Context, in *cloudfront.UpdateDistributionTenantInput,
) (*cloudfront.UpdateDistributionTenantOutput, error) {
	// Assumed: what an update is not sent is reset.
	config := types.DistributionTenant{
		DistributionId: in.DistributionId, ConnectionGroupId: in.ConnectionGroupId, Enabled: in.Enabled,
		Customizations: in.Customizations, Parameters: in.Parameters,
	}
	e, err := f.tenants.lock(in.Id, in.IfMatch)
	if err := cmp.Or(err, f.settleTenant(&config, in.Domains)); err != nil {
		return nil, err
	}
	f.tenants.store(e, &e.name, config)
	return &cloudfront.UpdateDistributionTenantOutput{DistributionTenant: f.tenant(e), ETag: &e.eTag}, nil
}

// DeleteDistributionTenant takes only one that is disabled.
func (f *Fake) DeleteDistributionTenant(
	_ context.Context, in *cloudfront.DeleteDistributionTenantInput,
) (*cloudfront.DeleteDistributionTenantOutput, error) {
	return &cloudfront.DeleteDistributionTenantOutput{}, f.tenants.remove(in.Id, in.IfMatch, func(e *tenant) error {
		// API reference, DeleteDistributionTenant: a tenant must be disabled first.
		if *e.config.Enabled || !f.Passed(e.deployed) {
			return notDisabled()
		}
		return nil
	})
}

// ListDistributionTenants shows no tags.
func (f *Fake) ListDistributionTenants(
	_ context.Context, in *cloudfront.ListDistributionTenantsInput,
) (*cloudfront.ListDistributionTenantsOutput, error) {
	out := &cloudfront.ListDistributionTenantsOutput{}
	out.DistributionTenantList, out.NextMarker =
		page(&f.tenants, in.Marker, func(e *tenant) types.DistributionTenantSummary {
			return types.DistributionTenantSummary{Id: &e.id, Arn: &e.arn, Name: &e.name}
		})
	return out, nil
}

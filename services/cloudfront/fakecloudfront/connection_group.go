package fakecloudfront

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

type group = entry[types.ConnectionGroup]

func (f *Fake) group(e *group) *types.ConnectionGroup {
	g := e.config
	g.Id, g.Arn, g.Name, g.CreatedTime, g.LastModifiedTime = &e.id, &e.arn, &e.name, &e.created, &e.modified
	g.Status, g.RoutingEndpoint = f.groups.state(e, "InProgress"), new(strings.ToLower(e.id)+".cloudfront.net")
	g.IsDefault = new(e.name == defaultGroup)
	return &g
}

const defaultGroup = "CreatedByCloudFront"

func groupConfig(list *string, enabled, ipv6 *bool) types.ConnectionGroup {
	// Assumed: both switches are on unless a create or an update says otherwise.
	return types.ConnectionGroup{AnycastIpListId: list, Enabled: cmp.Or(enabled, new(true)),
		Ipv6Enabled: cmp.Or(ipv6, new(true))}
}

func notDisabled() error {
	return &types.ResourceNotDisabled{Message: new("The resource has not been disabled.")}
}

// CreateConnectionGroup refuses a name that is taken.
func (f *Fake) CreateConnectionGroup(
	_ context.Context, in *cloudfront.CreateConnectionGroupInput,
) (*cloudfront.CreateConnectionGroupOutput, error) {
	e, err := f.groups.add(in.Name, groupConfig(in.AnycastIpListId, in.Enabled, in.Ipv6Enabled), in.Tags)
	return &cloudfront.CreateConnectionGroupOutput{ConnectionGroup: f.group(e), ETag: &e.eTag}, err
}

// GetConnectionGroup gives the ETag that a write needs.
func (f *Fake) GetConnectionGroup(
	_ context.Context, in *cloudfront.GetConnectionGroupInput,
) (*cloudfront.GetConnectionGroupOutput, error) {
	e, err := f.groups.get(in.Identifier)
	return &cloudfront.GetConnectionGroupOutput{ConnectionGroup: f.group(e), ETag: &e.eTag}, err
}

// UpdateConnectionGroup replaces the settings.
func (f *Fake) UpdateConnectionGroup(
	_ context.Context, in *cloudfront.UpdateConnectionGroupInput,
) (*cloudfront.UpdateConnectionGroupOutput, error) {
	e, err := f.groups.lock(in.Id, in.IfMatch)
	if err == nil {
		f.groups.store(e, &e.name, groupConfig(in.AnycastIpListId, in.Enabled, in.Ipv6Enabled))
	}
	return &cloudfront.UpdateConnectionGroupOutput{ConnectionGroup: f.group(e), ETag: &e.eTag}, err
}

// DeleteConnectionGroup takes only one that is disabled and has no tenants.
func (f *Fake) DeleteConnectionGroup(
	_ context.Context, in *cloudfront.DeleteConnectionGroupInput,
) (*cloudfront.DeleteConnectionGroupOutput, error) {
	return &cloudfront.DeleteConnectionGroupOutput{}, f.groups.remove(in.Id, in.IfMatch, func(e *group) error {
		// API reference, ResourceNotDisabled: the resource has not been disabled yet.
		if *e.config.Enabled || !f.Passed(e.deployed) {
			return notDisabled()
		}
		if slices.ContainsFunc(f.tenants.all(), func(t *tenant) bool { return *t.config.ConnectionGroupId == e.id }) {
			return &types.CannotDeleteEntityWhileInUse{Message: new("The group has tenants.")}
		}
		return nil
	})
}

// ListConnectionGroups shows no tags.
func (f *Fake) ListConnectionGroups(
	_ context.Context, in *cloudfront.ListConnectionGroupsInput,
) (*cloudfront.ListConnectionGroupsOutput, error) {
	out := &cloudfront.ListConnectionGroupsOutput{}
	out.ConnectionGroups, out.NextMarker = page(&f.groups, in.Marker, func(e *group) types.ConnectionGroupSummary {
		return types.ConnectionGroupSummary{Id: &e.id, Arn: &e.arn, Name: &e.name, IsDefault: f.group(e).IsDefault}
	})
	return out, nil
}

package fakeroute53

import (
	"cmp"
	"context"
	"net/netip"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func noSuchCheck(id string) error {
	return &types.NoSuchHealthCheck{Message: new("A health check with id " + id + " does not exist.")}
}

func checksAnEndpoint(config *types.HealthCheckConfig) bool {
	return strings.HasPrefix(string(config.Type), "HTTP") || config.Type == types.HealthCheckTypeTcp
}

// CreateHealthCheck fills in the defaults.
func (f *Fake) CreateHealthCheck(
	_ context.Context,
	in *sdk.CreateHealthCheckInput,
) (*sdk.CreateHealthCheckOutput, error) {
	// API reference, CreateHealthCheck: a caller reference gives the same check again, and is refused once that is
	// deleted.
	for _, check := range f.checks {
		if *check.CallerReference == *in.CallerReference {
			return &sdk.CreateHealthCheckOutput{HealthCheck: check}, nil
		}
	}
	if f.references[*in.CallerReference] {
		return nil, &types.HealthCheckAlreadyExists{
			Message: new("A health check has already been created with the specified caller reference."),
		}
	}
	config := in.HealthCheckConfig
	config.Inverted, config.Disabled = cmp.Or(config.Inverted, new(false)), cmp.Or(config.Disabled, new(false))
	// API reference, CreateHealthCheck: the defaults of a check of an endpoint.
	if checksAnEndpoint(config) {
		config.RequestInterval, config.FailureThreshold = cmp.Or(
			config.RequestInterval,
			aws.Int32(30),
		), cmp.Or(
			config.FailureThreshold,
			aws.Int32(3),
		)
		config.MeasureLatency = cmp.Or(config.MeasureLatency, new(false))
	}
	// Assumed: an IPv6 address is written out in full.
	if address, err := netip.ParseAddr(aws.ToString(config.IPAddress)); err == nil {
		config.IPAddress = new(address.StringExpanded())
	}
	check := &types.HealthCheck{
		Id: new(f.newID("abcdef11-2222-3333-4444-")), CallerReference: in.CallerReference, HealthCheckConfig: config,
		HealthCheckVersion: aws.Int64(1),
	}
	f.checks[*check.Id], f.references[*in.CallerReference] = check, true
	return &sdk.CreateHealthCheckOutput{HealthCheck: check}, nil
}

// GetHealthCheck returns what was stored.
func (f *Fake) GetHealthCheck(_ context.Context, in *sdk.GetHealthCheckInput) (*sdk.GetHealthCheckOutput, error) {
	if check := f.checks[*in.HealthCheckId]; check != nil {
		return &sdk.GetHealthCheckOutput{HealthCheck: check}, nil
	}
	return nil, noSuchCheck(*in.HealthCheckId)
}

// ListHealthChecks has pages of 100.
func (f *Fake) ListHealthChecks(_ context.Context, in *sdk.ListHealthChecksInput) (*sdk.ListHealthChecksOutput, error) {
	page, next := fake.Page(sorted(f.checks), in.Marker, 100)
	out := &sdk.ListHealthChecksOutput{NextMarker: next, IsTruncated: next != nil, MaxItems: aws.Int32(100)}
	for _, check := range page {
		out.HealthChecks = append(out.HealthChecks, *check)
	}
	return out, nil
}

// UpdateHealthCheck leaves alone what it is not sent.
func (f *Fake) UpdateHealthCheck(
	_ context.Context,
	in *sdk.UpdateHealthCheckInput,
) (*sdk.UpdateHealthCheckOutput, error) {
	check := f.checks[*in.HealthCheckId]
	if check == nil {
		return nil, noSuchCheck(*in.HealthCheckId)
	}
	c := check.HealthCheckConfig
	// Reported in hashicorp/terraform-provider-aws#45824: an empty list of regions is refused.
	// Assumed: so is a setting of another type of check.
	if in.Regions != nil && len(in.Regions) == 0 || in.FailureThreshold != nil && !checksAnEndpoint(c) ||
		in.InsufficientDataHealthStatus != "" && c.Type != types.HealthCheckTypeCloudwatchMetric {
		return nil, &types.InvalidInput{Message: new("Invalid parameter for this health check.")}
	}
	c.AlarmIdentifier, c.Disabled = cmp.Or(in.AlarmIdentifier, c.AlarmIdentifier), cmp.Or(in.Disabled, c.Disabled)
	c.EnableSNI, c.FailureThreshold = cmp.Or(in.EnableSNI, c.EnableSNI), cmp.Or(in.FailureThreshold, c.FailureThreshold)
	c.FullyQualifiedDomainName = cmp.Or(in.FullyQualifiedDomainName, c.FullyQualifiedDomainName)
	c.HealthThreshold, c.IPAddress = cmp.Or(in.HealthThreshold, c.HealthThreshold), cmp.Or(in.IPAddress, c.IPAddress)
	c.InsufficientDataHealthStatus = cmp.Or(in.InsufficientDataHealthStatus, c.InsufficientDataHealthStatus)
	c.Inverted, c.Port = cmp.Or(in.Inverted, c.Inverted), cmp.Or(in.Port, c.Port)
	c.ResourcePath, c.SearchString = cmp.Or(in.ResourcePath, c.ResourcePath), cmp.Or(in.SearchString, c.SearchString)
	if len(in.Regions) > 0 {
		c.Regions = in.Regions
	}
	if len(in.ChildHealthChecks) > 0 {
		c.ChildHealthChecks = in.ChildHealthChecks
	}
	// API reference, UpdateHealthCheck: ResetElements takes settings away, and gives the default set of regions.
	for _, name := range in.ResetElements {
		switch name {
		case types.ResettableElementNameChildHealthChecks:
			c.ChildHealthChecks = nil
		case types.ResettableElementNameFullyQualifiedDomainName:
			c.FullyQualifiedDomainName = nil
		case types.ResettableElementNameResourcePath:
			c.ResourcePath = nil
		case types.ResettableElementNameRegions:
			// Reported in hashicorp/terraform-provider-aws#45824: all eight are listed.
			c.Regions = []types.HealthCheckRegion{
				"ap-northeast-1",
				"ap-southeast-1",
				"ap-southeast-2",
				"eu-west-1",
				"sa-east-1",
				"us-east-1",
				"us-west-1",
				"us-west-2",
			}
		}
	}
	*check.HealthCheckVersion++
	return &sdk.UpdateHealthCheckOutput{HealthCheck: check}, nil
}

// DeleteHealthCheck does not mind the records that use the check.
func (f *Fake) DeleteHealthCheck(
	_ context.Context,
	in *sdk.DeleteHealthCheckInput,
) (*sdk.DeleteHealthCheckOutput, error) {
	if f.checks[*in.HealthCheckId] == nil {
		return nil, noSuchCheck(*in.HealthCheckId)
	}
	delete(f.checks, *in.HealthCheckId)
	return &sdk.DeleteHealthCheckOutput{}, nil
}

package cloudfront_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/services/cloudfront/internal/listing"
	"github.com/ackord/ackord/test/e2e/suite"
)

type counter = func(context.Context, aws.Config) (int, error)

func count(list listing.List) counter {
	return func(ctx context.Context, cfg aws.Config) (int, error) {
		items, err := list(ctx, cloudfront.NewFromConfig(cfg))
		return len(items), err
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]counter{
		"cache-policy.yaml":            count(listing.CachePolicies),
		"distribution.yaml":            count(listing.Distributions),
		"origin-access-control.yaml":   count(listing.OriginAccessControls),
		"origin-request-policy.yaml":   count(listing.OriginRequestPolicies),
		"response-headers-policy.yaml": count(listing.ResponseHeadersPolicies),
		"vpc-origin.yaml":              count(listing.VPCOrigins),
		"connection-group.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := cloudfront.NewFromConfig(cfg).ListConnectionGroups(ctx, nil)
			if err != nil {
				return 0, err
			}
			return len(out.ConnectionGroups), nil
		},
		"distribution-tenant.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := cloudfront.NewFromConfig(cfg).ListDistributionTenants(ctx, nil)
			if err != nil {
				return 0, err
			}
			return len(out.DistributionTenantList), nil
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "cloudfront", suite.Creation{Example: example, Count: count})
		})
	}
}

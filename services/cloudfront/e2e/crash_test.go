package cloudfront_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/test/e2e/suite"
)

type counter = func(context.Context, aws.Config) (int, error)

// count counts a list's first page, which has room for a duplicate.
func count[Input, Output any](
	list func(client, context.Context, *Input, ...func(*cloudfront.Options)) (*Output, error), size func(*Output) int,
) counter {
	return func(ctx context.Context, cfg aws.Config) (int, error) {
		out, err := list(cloudfront.NewFromConfig(cfg), ctx, nil)
		if err != nil {
			return 0, err
		}
		return size(out), nil
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]counter{
		"cache-policy.yaml": count(client.ListCachePolicies,
			func(out *cloudfront.ListCachePoliciesOutput) int { return len(out.CachePolicyList.Items) }),
		"connection-group.yaml": count(client.ListConnectionGroups,
			func(out *cloudfront.ListConnectionGroupsOutput) int { return len(out.ConnectionGroups) }),
		"distribution.yaml": count(client.ListDistributions,
			func(out *cloudfront.ListDistributionsOutput) int { return len(out.DistributionList.Items) }),
		"distribution-tenant.yaml": count(client.ListDistributionTenants,
			func(out *cloudfront.ListDistributionTenantsOutput) int { return len(out.DistributionTenantList) }),
		"origin-access-control.yaml": count(client.ListOriginAccessControls,
			func(out *cloudfront.ListOriginAccessControlsOutput) int {
				return len(out.OriginAccessControlList.Items)
			}),
		"origin-request-policy.yaml": count(client.ListOriginRequestPolicies,
			func(out *cloudfront.ListOriginRequestPoliciesOutput) int {
				return len(out.OriginRequestPolicyList.Items)
			}),
		"response-headers-policy.yaml": count(client.ListResponseHeadersPolicies,
			func(out *cloudfront.ListResponseHeadersPoliciesOutput) int {
				return len(out.ResponseHeadersPolicyList.Items)
			}),
		"vpc-origin.yaml": count(client.ListVpcOrigins,
			func(out *cloudfront.ListVpcOriginsOutput) int { return len(out.VpcOriginList.Items) }),
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "cloudfront", suite.Creation{Example: example, Count: count})
		})
	}
}

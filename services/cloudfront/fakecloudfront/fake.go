// Package fakecloudfront is the fake of CloudFront that the tests run against. It does without moto, which has two of
// the kinds, ignores ETags, and drops much of a distribution's config.
package fakecloudfront

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "cloudfront", Model: "cloudfront/2020-05-31", Global: true, InMemory: true,
	ItemNames: map[string]string{
		"Aliases.Items":                         "CNAME",
		"CookieNames.Items":                     "Name",
		"DistributionTenant.Domains":            "member",
		"DistributionTenant.Parameters":         "member",
		"GeoRestriction.Items":                  "Location",
		"GeoRestrictionCustomization.Locations": "Location",
		"Headers.Items":                         "Name",
		"QueryStringCacheKeys.Items":            "Name",
		"QueryStringNames.Items":                "Name",
		"StatusCodes.Items":                     "StatusCode",
		"TenantConfig.ParameterDefinitions":     "member",
		"TrustedKeyGroups.Items":                "KeyGroup",
		"TrustedSigners.Items":                  "AwsAccountNumber",

		"ResponseHeadersPolicyAccessControlAllowHeaders.Items":  "Header",
		"ResponseHeadersPolicyAccessControlAllowMethods.Items":  "Method",
		"ResponseHeadersPolicyAccessControlAllowOrigins.Items":  "Origin",
		"ResponseHeadersPolicyAccessControlExposeHeaders.Items": "Header",
	},
}, cloudfront.NewFromConfig, newFake)

// Fake is the service in one account.
type Fake struct {
	fake.Env
	// Deployment is how long a change takes to reach every edge. AWS takes minutes, but each poll costs a test a pass.
	Deployment time.Duration
	// Until these times, CloudFront refuses every certificate from ACM, and every Lambda function.
	CertificatesSeen, LambdasActive time.Time
	// SharedVPCOrigin, if set, is the ARN of one that another account shares with this one.
	SharedVPCOrigin string

	distributions   table[types.DistributionConfig]
	cachePolicies   table[types.CachePolicyConfig]
	requestPolicies table[types.OriginRequestPolicyConfig]
	headersPolicies table[types.ResponseHeadersPolicyConfig]
	accessControls  table[types.OriginAccessControlConfig]
	functions       table[function]
	vpcOrigins      table[types.VpcOriginEndpointConfig]
	groups          table[types.ConnectionGroup]
	tenants         table[types.DistributionTenant]
	// tags is by ARN.
	tags map[string]map[string]string
	// certified is when the last change of each distribution's certificate is deployed, by id.
	certified map[string]time.Time
	serial    int
}

func newFake(env fake.Env) *Fake {
	f := &Fake{
		Env: env, Deployment: 2 * time.Second, tags: map[string]map[string]string{}, certified: map[string]time.Time{},
	}
	f.distributions.init(f, "distribution", "NoSuchDistribution", "")
	f.cachePolicies.init(f, "cache-policy", "NoSuchCachePolicy", "CachePolicyAlreadyExists")
	f.requestPolicies.init(f, "origin-request-policy", "NoSuchOriginRequestPolicy", "OriginRequestPolicyAlreadyExists")
	f.headersPolicies.init(f, "response-headers-policy", "NoSuchResponseHeadersPolicy",
		"ResponseHeadersPolicyAlreadyExists")
	f.accessControls.init(f, "origin-access-control", "NoSuchOriginAccessControl", "OriginAccessControlAlreadyExists")
	f.functions.init(f, "function", "NoSuchFunctionExists", "FunctionAlreadyExists")
	f.vpcOrigins.init(f, "vpcorigin", "EntityNotFound", "EntityAlreadyExists")
	f.groups.init(f, "connection-group", "EntityNotFound", "EntityAlreadyExists")
	f.tenants.init(f, "distribution-tenant", "EntityNotFound", "EntityAlreadyExists")
	return f
}

func (f *Fake) tagsOf(arn *string) (map[string]string, error) {
	tags, exists := f.tags[aws.ToString(arn)]
	// Assumed: another account's tags cannot be read.
	if *arn == f.SharedVPCOrigin {
		return nil, fake.WithStatus(http.StatusForbidden, &types.AccessDenied{Message: arn})
	}
	if !exists {
		return nil, &types.NoSuchResource{Message: arn}
	}
	return tags, nil
}

// ListTagsForResource lists them by key.
func (f *Fake) ListTagsForResource(
	_ context.Context, in *cloudfront.ListTagsForResourceInput,
) (*cloudfront.ListTagsForResourceOutput, error) {
	tags, err := f.tagsOf(in.Resource)
	out := &cloudfront.ListTagsForResourceOutput{Tags: &types.Tags{}}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		out.Tags.Items = append(out.Tags.Items, types.Tag{Key: &key, Value: new(tags[key])})
	}
	return out, err
}

// TagResource leaves the ETag as it is.
func (f *Fake) TagResource(_ context.Context, in *cloudfront.TagResourceInput) (*cloudfront.TagResourceOutput, error) {
	tags, err := f.tagsOf(in.Resource)
	if err == nil {
		putTags(tags, in.Tags)
	}
	return &cloudfront.TagResourceOutput{}, err
}

// UntagResource ignores keys that are not there.
func (f *Fake) UntagResource(
	_ context.Context, in *cloudfront.UntagResourceInput,
) (*cloudfront.UntagResourceOutput, error) {
	tags, err := f.tagsOf(in.Resource)
	maps.DeleteFunc(tags, func(key, _ string) bool { return slices.Contains(in.TagKeys.Items, key) })
	return &cloudfront.UntagResourceOutput{}, err
}

func putTags(into map[string]string, tags *types.Tags) {
	if tags != nil {
		for _, tag := range tags.Items {
			into[*tag.Key] = aws.ToString(tag.Value)
		}
	}
}

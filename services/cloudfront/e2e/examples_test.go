package cloudfront_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/test/e2e/suite"
)

type client = *cloudfront.Client

// kind is a probe in terms of the kind's read, whose ETag each write needs.
type kind[Output any] struct {
	get                            func(context.Context, client, suite.Object) (*Output, error)
	missing, created, edit, edited string
	read                           func(*Output) string
	drift, remove                  func(context.Context, client, *Output) error
}

func probe[Output any](k kind[Output]) suite.Probe {
	type change = func(context.Context, aws.Config, suite.Object) error
	afterRead := func(write func(context.Context, client, *Output) error) change {
		return func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			out, err := k.get(ctx, cloudfront.NewFromConfig(cfg), o)
			if err != nil {
				return err
			}
			return write(ctx, cloudfront.NewFromConfig(cfg), out)
		}
	}
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := k.get(ctx, cloudfront.NewFromConfig(cfg), o)
			if err != nil {
				return "", suite.AbsentIf(err, k.missing)
			}
			return k.read(out), nil
		},
		Created: k.created, Edit: k.edit, Edited: k.edited, Drift: afterRead(k.drift), Delete: afterRead(k.remove),
	}
}

// onceDeployed repeats a delete for as long as the fake may take over a deployment in a cluster.
func onceDeployed(remove func() error) error {
	err := remove()
	for tries := 0; err != nil && tries < 50; tries++ {
		time.Sleep(100 * time.Millisecond)
		err = remove()
	}
	return err
}

func TestExamples(t *testing.T) {
	t.Parallel()
	probes := suite.Probes{
		"cache-policy.yaml": probe(kind[cloudfront.GetCachePolicyOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetCachePolicyOutput, error) {
				return c.GetCachePolicy(ctx, &cloudfront.GetCachePolicyInput{Id: id(o)})
			},
			missing: "NoSuchCachePolicy", created: "Caches by version", edited: "edited",
			edit: "spec: {cachePolicyConfig: {comment: edited}}",
			read: func(out *cloudfront.GetCachePolicyOutput) string { return *out.CachePolicy.CachePolicyConfig.Comment },
			drift: func(ctx context.Context, c client, out *cloudfront.GetCachePolicyOutput) error {
				config := out.CachePolicy.CachePolicyConfig
				config.Comment = new("other")
				_, err := c.UpdateCachePolicy(ctx, &cloudfront.UpdateCachePolicyInput{
					Id: out.CachePolicy.Id, IfMatch: out.ETag, CachePolicyConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetCachePolicyOutput) error {
				_, err := c.DeleteCachePolicy(ctx, &cloudfront.DeleteCachePolicyInput{
					Id: out.CachePolicy.Id, IfMatch: out.ETag,
				})
				return err
			},
		}),
		"origin-request-policy.yaml": probe(kind[cloudfront.GetOriginRequestPolicyOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetOriginRequestPolicyOutput, error) {
				return c.GetOriginRequestPolicy(ctx, &cloudfront.GetOriginRequestPolicyInput{Id: id(o)})
			},
			missing: "NoSuchOriginRequestPolicy", created: "Passes on the language", edited: "edited",
			edit: "spec: {originRequestPolicyConfig: {comment: edited}}",
			read: func(out *cloudfront.GetOriginRequestPolicyOutput) string {
				return *out.OriginRequestPolicy.OriginRequestPolicyConfig.Comment
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetOriginRequestPolicyOutput) error {
				config := out.OriginRequestPolicy.OriginRequestPolicyConfig
				config.Comment = new("other")
				_, err := c.UpdateOriginRequestPolicy(ctx, &cloudfront.UpdateOriginRequestPolicyInput{
					Id: out.OriginRequestPolicy.Id, IfMatch: out.ETag, OriginRequestPolicyConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetOriginRequestPolicyOutput) error {
				_, err := c.DeleteOriginRequestPolicy(ctx, &cloudfront.DeleteOriginRequestPolicyInput{
					Id: out.OriginRequestPolicy.Id, IfMatch: out.ETag,
				})
				return err
			},
		}),
		"response-headers-policy.yaml": probe(kind[cloudfront.GetResponseHeadersPolicyOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetResponseHeadersPolicyOutput, error) {
				return c.GetResponseHeadersPolicy(ctx, &cloudfront.GetResponseHeadersPolicyInput{Id: id(o)})
			},
			missing: "NoSuchResponseHeadersPolicy", created: "Keeps browsers on HTTPS", edited: "edited",
			edit: "spec: {responseHeadersPolicyConfig: {comment: edited}}",
			read: func(out *cloudfront.GetResponseHeadersPolicyOutput) string {
				return *out.ResponseHeadersPolicy.ResponseHeadersPolicyConfig.Comment
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetResponseHeadersPolicyOutput) error {
				config := out.ResponseHeadersPolicy.ResponseHeadersPolicyConfig
				config.Comment = new("other")
				config.SecurityHeadersConfig = nil
				_, err := c.UpdateResponseHeadersPolicy(ctx, &cloudfront.UpdateResponseHeadersPolicyInput{
					Id: out.ResponseHeadersPolicy.Id, IfMatch: out.ETag, ResponseHeadersPolicyConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetResponseHeadersPolicyOutput) error {
				_, err := c.DeleteResponseHeadersPolicy(ctx, &cloudfront.DeleteResponseHeadersPolicyInput{
					Id: out.ResponseHeadersPolicy.Id, IfMatch: out.ETag,
				})
				return err
			},
		}),
		"origin-access-control.yaml": probe(kind[cloudfront.GetOriginAccessControlOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetOriginAccessControlOutput, error) {
				return c.GetOriginAccessControl(ctx, &cloudfront.GetOriginAccessControlInput{Id: id(o)})
			},
			missing: "NoSuchOriginAccessControl", created: "Signs for the bucket", edited: "edited",
			edit: "spec: {originAccessControlConfig: {description: edited}}",
			read: func(out *cloudfront.GetOriginAccessControlOutput) string {
				return *out.OriginAccessControl.OriginAccessControlConfig.Description
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetOriginAccessControlOutput) error {
				config := out.OriginAccessControl.OriginAccessControlConfig
				config.Description = new("other")
				_, err := c.UpdateOriginAccessControl(ctx, &cloudfront.UpdateOriginAccessControlInput{
					Id: out.OriginAccessControl.Id, IfMatch: out.ETag, OriginAccessControlConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetOriginAccessControlOutput) error {
				_, err := c.DeleteOriginAccessControl(ctx, &cloudfront.DeleteOriginAccessControlInput{
					Id: out.OriginAccessControl.Id, IfMatch: out.ETag,
				})
				return err
			},
		}),
		"distribution.yaml": probe(kind[cloudfront.GetDistributionOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetDistributionOutput, error) {
				return c.GetDistribution(ctx, &cloudfront.GetDistributionInput{Id: id(o)})
			},
			missing: "NoSuchDistribution", created: "Serves the shop", edited: "edited",
			edit: "spec: {distributionConfig: {comment: edited}}",
			read: func(out *cloudfront.GetDistributionOutput) string {
				return *out.Distribution.DistributionConfig.Comment
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetDistributionOutput) error {
				config := out.Distribution.DistributionConfig
				config.Comment = new("other")
				_, err := c.UpdateDistribution(ctx, &cloudfront.UpdateDistributionInput{
					Id: out.Distribution.Id, IfMatch: out.ETag, DistributionConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetDistributionOutput) error {
				config := out.Distribution.DistributionConfig
				config.Enabled = new(false)
				disabled, err := c.UpdateDistribution(ctx, &cloudfront.UpdateDistributionInput{
					Id: out.Distribution.Id, IfMatch: out.ETag, DistributionConfig: config,
				})
				if err != nil {
					return err
				}
				err = onceDeployed(func() error {
					_, err := c.DeleteDistribution(ctx,
						&cloudfront.DeleteDistributionInput{Id: out.Distribution.Id, IfMatch: disabled.ETag})
					return err
				})
				return err
			},
		}),
		"function.yaml": probe(kind[cloudfront.DescribeFunctionOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.DescribeFunctionOutput, error) {
				return c.DescribeFunction(ctx, &cloudfront.DescribeFunctionInput{Name: new(o.Field("spec.name"))})
			},
			missing: "NoSuchFunctionExists", created: "Passes requests on", edited: "edited",
			edit: "spec: {functionConfig: {comment: edited}}",
			read: func(out *cloudfront.DescribeFunctionOutput) string {
				return *out.FunctionSummary.FunctionConfig.Comment
			},
			drift: func(ctx context.Context, c client, out *cloudfront.DescribeFunctionOutput) error {
				config := out.FunctionSummary.FunctionConfig
				config.Comment = new("other")
				_, err := c.UpdateFunction(ctx, &cloudfront.UpdateFunctionInput{
					Name: out.FunctionSummary.Name, IfMatch: out.ETag, FunctionConfig: config, FunctionCode: []byte("other"),
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.DescribeFunctionOutput) error {
				_, err := c.DeleteFunction(ctx, &cloudfront.DeleteFunctionInput{Name: out.FunctionSummary.Name,
					IfMatch: out.ETag})
				return err
			},
		}),
		"vpc-origin.yaml": probe(kind[cloudfront.GetVpcOriginOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetVpcOriginOutput, error) {
				return c.GetVpcOrigin(ctx, &cloudfront.GetVpcOriginInput{Id: id(o)})
			},
			missing: "EntityNotFound", created: "80", edited: "8080",
			edit: "spec: {vpcOriginEndpointConfig: {httpPort: 8080}}",
			read: func(out *cloudfront.GetVpcOriginOutput) string {
				return fmt.Sprint(*out.VpcOrigin.VpcOriginEndpointConfig.HTTPPort)
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetVpcOriginOutput) error {
				config := out.VpcOrigin.VpcOriginEndpointConfig
				config.HTTPPort = new(int32(81))
				_, err := c.UpdateVpcOrigin(ctx, &cloudfront.UpdateVpcOriginInput{
					Id: out.VpcOrigin.Id, IfMatch: out.ETag, VpcOriginEndpointConfig: config,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetVpcOriginOutput) error {
				_, err := c.DeleteVpcOrigin(ctx, &cloudfront.DeleteVpcOriginInput{Id: out.VpcOrigin.Id, IfMatch: out.ETag})
				return err
			},
		}),
		"connection-group.yaml": probe(kind[cloudfront.GetConnectionGroupOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetConnectionGroupOutput, error) {
				return c.GetConnectionGroup(ctx, &cloudfront.GetConnectionGroupInput{Identifier: id(o)})
			},
			missing: "EntityNotFound", created: "true", edited: "false",
			edit: "spec: {ipv6Enabled: false}",
			read: func(out *cloudfront.GetConnectionGroupOutput) string {
				return fmt.Sprint(*out.ConnectionGroup.Ipv6Enabled)
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetConnectionGroupOutput) error {
				_, err := c.UpdateConnectionGroup(ctx, &cloudfront.UpdateConnectionGroupInput{
					Id: out.ConnectionGroup.Id, IfMatch: out.ETag, Ipv6Enabled: new(true),
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetConnectionGroupOutput) error {
				disabled, err := c.UpdateConnectionGroup(ctx, &cloudfront.UpdateConnectionGroupInput{
					Id: out.ConnectionGroup.Id, IfMatch: out.ETag, Enabled: new(false),
				})
				if err != nil {
					return err
				}
				err = onceDeployed(func() error {
					_, err := c.DeleteConnectionGroup(ctx,
						&cloudfront.DeleteConnectionGroupInput{Id: out.ConnectionGroup.Id, IfMatch: disabled.ETag})
					return err
				})
				return err
			},
		}),
		"distribution-tenant.yaml": probe(kind[cloudfront.GetDistributionTenantOutput]{
			get: func(ctx context.Context, c client, o suite.Object) (*cloudfront.GetDistributionTenantOutput, error) {
				return c.GetDistributionTenant(ctx, &cloudfront.GetDistributionTenantInput{Identifier: id(o)})
			},
			missing: "EntityNotFound", created: "true", edited: "false",
			edit: "spec: {enabled: false}",
			read: func(out *cloudfront.GetDistributionTenantOutput) string {
				return fmt.Sprint(*out.DistributionTenant.Enabled)
			},
			drift: func(ctx context.Context, c client, out *cloudfront.GetDistributionTenantOutput) error {
				_, err := c.UpdateDistributionTenant(ctx, &cloudfront.UpdateDistributionTenantInput{
					Id: out.DistributionTenant.Id, IfMatch: out.ETag, DistributionId: out.DistributionTenant.DistributionId,
				})
				return err
			},
			remove: func(ctx context.Context, c client, out *cloudfront.GetDistributionTenantOutput) error {
				disabled, err := c.UpdateDistributionTenant(ctx, &cloudfront.UpdateDistributionTenantInput{
					Id: out.DistributionTenant.Id, IfMatch: out.ETag, Enabled: new(false),
					DistributionId: out.DistributionTenant.DistributionId,
				})
				if err != nil {
					return err
				}
				err = onceDeployed(func() error {
					_, err := c.DeleteDistributionTenant(ctx,
						&cloudfront.DeleteDistributionTenantInput{Id: out.DistributionTenant.Id, IfMatch: disabled.ETag})
					return err
				})
				return err
			},
		}),
	}
	probes["static-site.yaml"] = probes["distribution.yaml"]
	suite.Run(t, "cloudfront", probes)
}

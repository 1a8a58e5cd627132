package fakecloudfront

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

func responseHeadersPolicy(e *entry[types.ResponseHeadersPolicyConfig]) *types.ResponseHeadersPolicy {
	return &types.ResponseHeadersPolicy{Id: &e.id, ResponseHeadersPolicyConfig: &e.config, LastModifiedTime: &e.modified}
}

// CreateResponseHeadersPolicy refuses a name that is taken.
func (f *Fake) CreateResponseHeadersPolicy(
	_ context.Context, in *cloudfront.CreateResponseHeadersPolicyInput,
) (*cloudfront.CreateResponseHeadersPolicyOutput, error) {
	e, err := f.headersPolicies.add(in.ResponseHeadersPolicyConfig.Name,
		withEmptyHeaders(*in.ResponseHeadersPolicyConfig), nil)
	return &cloudfront.CreateResponseHeadersPolicyOutput{ResponseHeadersPolicy: responseHeadersPolicy(e),
		ETag: &e.eTag}, err
}

// GetResponseHeadersPolicy gives the ETag that a write needs.
func (f *Fake) GetResponseHeadersPolicy(
	_ context.Context, in *cloudfront.GetResponseHeadersPolicyInput,
) (*cloudfront.GetResponseHeadersPolicyOutput, error) {
	e, err := f.headersPolicies.get(in.Id)
	return &cloudfront.GetResponseHeadersPolicyOutput{ResponseHeadersPolicy: responseHeadersPolicy(e), ETag: &e.eTag}, err
}

// UpdateResponseHeadersPolicy replaces the config.
func (f *Fake) UpdateResponseHeadersPolicy(
	_ context.Context, in *cloudfront.UpdateResponseHeadersPolicyInput,
) (*cloudfront.UpdateResponseHeadersPolicyOutput, error) {
	config := withEmptyHeaders(*in.ResponseHeadersPolicyConfig)
	e, err := f.headersPolicies.replace(in.Id, in.IfMatch, config.Name, config)
	return &cloudfront.UpdateResponseHeadersPolicyOutput{ResponseHeadersPolicy: responseHeadersPolicy(e),
		ETag: &e.eTag}, err
}

// DeleteResponseHeadersPolicy refuses while a distribution uses the policy.
func (f *Fake) DeleteResponseHeadersPolicy(
	_ context.Context, in *cloudfront.DeleteResponseHeadersPolicyInput,
) (*cloudfront.DeleteResponseHeadersPolicyOutput, error) {
	err := f.headersPolicies.remove(in.Id, in.IfMatch, func(e *entry[types.ResponseHeadersPolicyConfig]) error {
		// API reference, DeleteResponseHeadersPolicy: it cannot be deleted while it is attached.
		return f.unlessUsed(e.id, "ResponseHeadersPolicyInUse")
	})
	return &cloudfront.DeleteResponseHeadersPolicyOutput{}, err
}

// ListResponseHeadersPolicies pages within the list.
func (f *Fake) ListResponseHeadersPolicies(
	_ context.Context, in *cloudfront.ListResponseHeadersPoliciesInput,
) (*cloudfront.ListResponseHeadersPoliciesOutput, error) {
	list := &types.ResponseHeadersPolicyList{}
	list.Items, list.NextMarker = page(&f.headersPolicies, in.Marker,
		func(e *entry[types.ResponseHeadersPolicyConfig]) types.ResponseHeadersPolicySummary {
			return types.ResponseHeadersPolicySummary{ResponseHeadersPolicy: responseHeadersPolicy(e), Type: "custom"}
		})
	return &cloudfront.ListResponseHeadersPoliciesOutput{ResponseHeadersPolicyList: list}, nil
}

func withEmptyHeaders(config types.ResponseHeadersPolicyConfig) types.ResponseHeadersPolicyConfig {
	// Assumed: the security headers that are not set are reported as empty elements, which no write may hold.
	if headers := config.SecurityHeadersConfig; headers != nil {
		fill(&headers.ContentSecurityPolicy, types.ResponseHeadersPolicyContentSecurityPolicy{})
		fill(&headers.ContentTypeOptions, types.ResponseHeadersPolicyContentTypeOptions{})
		fill(&headers.FrameOptions, types.ResponseHeadersPolicyFrameOptions{})
		fill(&headers.ReferrerPolicy, types.ResponseHeadersPolicyReferrerPolicy{})
		fill(&headers.StrictTransportSecurity, types.ResponseHeadersPolicyStrictTransportSecurity{})
		fill(&headers.XSSProtection, types.ResponseHeadersPolicyXSSProtection{})
	}
	return config
}

package fakecloudfront

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

func originRequestPolicy(e *entry[types.OriginRequestPolicyConfig]) *types.OriginRequestPolicy {
	return &types.OriginRequestPolicy{Id: &e.id, OriginRequestPolicyConfig: &e.config, LastModifiedTime: &e.modified}
}

// CreateOriginRequestPolicy refuses a name that is taken.
func (f *Fake) CreateOriginRequestPolicy(
	_ context.Context, in *cloudfront.CreateOriginRequestPolicyInput,
) (*cloudfront.CreateOriginRequestPolicyOutput, error) {
	if err := checkOriginRequestPolicy(in.OriginRequestPolicyConfig); err != nil {
		return nil, err
	}
	e, err := f.requestPolicies.add(in.OriginRequestPolicyConfig.Name, *in.OriginRequestPolicyConfig, nil)
	return &cloudfront.CreateOriginRequestPolicyOutput{OriginRequestPolicy: originRequestPolicy(e), ETag: &e.eTag}, err
}

// GetOriginRequestPolicy gives the ETag that a write needs.
func (f *Fake) GetOriginRequestPolicy(
	_ context.Context, in *cloudfront.GetOriginRequestPolicyInput,
) (*cloudfront.GetOriginRequestPolicyOutput, error) {
	e, err := f.requestPolicies.get(in.Id)
	return &cloudfront.GetOriginRequestPolicyOutput{OriginRequestPolicy: originRequestPolicy(e), ETag: &e.eTag}, err
}

// UpdateOriginRequestPolicy replaces the config.
func (f *Fake) UpdateOriginRequestPolicy(
	_ context.Context, in *cloudfront.UpdateOriginRequestPolicyInput,
) (*cloudfront.UpdateOriginRequestPolicyOutput, error) {
	if err := checkOriginRequestPolicy(in.OriginRequestPolicyConfig); err != nil {
		return nil, err
	}
	config := *in.OriginRequestPolicyConfig
	e, err := f.requestPolicies.replace(in.Id, in.IfMatch, config.Name, config)
	return &cloudfront.UpdateOriginRequestPolicyOutput{OriginRequestPolicy: originRequestPolicy(e), ETag: &e.eTag}, err
}

// DeleteOriginRequestPolicy refuses while a distribution uses the policy.
func (f *Fake) DeleteOriginRequestPolicy(
	_ context.Context, in *cloudfront.DeleteOriginRequestPolicyInput,
) (*cloudfront.DeleteOriginRequestPolicyOutput, error) {
	err := f.requestPolicies.remove(in.Id, in.IfMatch, func(e *entry[types.OriginRequestPolicyConfig]) error {
		// API reference, DeleteOriginRequestPolicy: it cannot be deleted while it is attached.
		return f.unlessUsed(e.id, "OriginRequestPolicyInUse")
	})
	return &cloudfront.DeleteOriginRequestPolicyOutput{}, err
}

// ListOriginRequestPolicies pages within the list.
func (f *Fake) ListOriginRequestPolicies(
	_ context.Context, in *cloudfront.ListOriginRequestPoliciesInput,
) (*cloudfront.ListOriginRequestPoliciesOutput, error) {
	list := &types.OriginRequestPolicyList{}
	list.Items, list.NextMarker = page(&f.requestPolicies, in.Marker,
		func(e *entry[types.OriginRequestPolicyConfig]) types.OriginRequestPolicySummary {
			return types.OriginRequestPolicySummary{OriginRequestPolicy: originRequestPolicy(e), Type: "custom"}
		})
	return &cloudfront.ListOriginRequestPoliciesOutput{OriginRequestPolicyList: list}, nil
}

func checkOriginRequestPolicy(config *types.OriginRequestPolicyConfig) error {
	return cmp.Or(checkHeaders(string(config.HeadersConfig.HeaderBehavior), config.HeadersConfig.Headers),
		checkCookies(string(config.CookiesConfig.CookieBehavior), config.CookiesConfig.Cookies))
}

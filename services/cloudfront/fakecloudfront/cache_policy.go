package fakecloudfront

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

func cachePolicy(e *entry[types.CachePolicyConfig]) *types.CachePolicy {
	return &types.CachePolicy{Id: &e.id, CachePolicyConfig: &e.config, LastModifiedTime: &e.modified}
}

// CreateCachePolicy refuses a name that is taken.
func (f *Fake) CreateCachePolicy(
	_ context.Context, in *cloudfront.CreateCachePolicyInput,
) (*cloudfront.CreateCachePolicyOutput, error) {
	if err := checkCachePolicy(in.CachePolicyConfig); err != nil {
		return nil, err
	}
	e, err := f.cachePolicies.add(in.CachePolicyConfig.Name, withTTLs(*in.CachePolicyConfig), nil)
	return &cloudfront.CreateCachePolicyOutput{CachePolicy: cachePolicy(e), ETag: &e.eTag}, err
}

// GetCachePolicy gives the ETag that a write needs.
func (f *Fake) GetCachePolicy(
	_ context.Context, in *cloudfront.GetCachePolicyInput,
) (*cloudfront.GetCachePolicyOutput, error) {
	e, err := f.cachePolicies.get(in.Id)
	return &cloudfront.GetCachePolicyOutput{CachePolicy: cachePolicy(e), ETag: &e.eTag}, err
}

// UpdateCachePolicy replaces the config.
func (f *Fake) UpdateCachePolicy(
	_ context.Context, in *cloudfront.UpdateCachePolicyInput,
) (*cloudfront.UpdateCachePolicyOutput, error) {
	if err := checkCachePolicy(in.CachePolicyConfig); err != nil {
		return nil, err
	}
	config := withTTLs(*in.CachePolicyConfig)
	e, err := f.cachePolicies.replace(in.Id, in.IfMatch, config.Name, config)
	return &cloudfront.UpdateCachePolicyOutput{CachePolicy: cachePolicy(e), ETag: &e.eTag}, err
}

// DeleteCachePolicy refuses while a distribution uses the policy.
func (f *Fake) DeleteCachePolicy(
	_ context.Context, in *cloudfront.DeleteCachePolicyInput,
) (*cloudfront.DeleteCachePolicyOutput, error) {
	err := f.cachePolicies.remove(in.Id, in.IfMatch, func(e *entry[types.CachePolicyConfig]) error {
		// API reference, DeleteCachePolicy: it cannot be deleted while it is attached.
		return f.unlessUsed(e.id, "CachePolicyInUse")
	})
	return &cloudfront.DeleteCachePolicyOutput{}, err
}

// ListCachePolicies pages within the list.
func (f *Fake) ListCachePolicies(
	_ context.Context, in *cloudfront.ListCachePoliciesInput,
) (*cloudfront.ListCachePoliciesOutput, error) {
	list := &types.CachePolicyList{}
	list.Items, list.NextMarker = page(&f.cachePolicies, in.Marker,
		func(e *entry[types.CachePolicyConfig]) types.CachePolicySummary {
			return types.CachePolicySummary{CachePolicy: cachePolicy(e), Type: "custom"}
		})
	return &cloudfront.ListCachePoliciesOutput{CachePolicyList: list}, nil
}

func withTTLs(config types.CachePolicyConfig) types.CachePolicyConfig {
	// API reference, CachePolicyConfig: the default is a day, and the maximum a year, unless a lower bound is higher.
	fill(&config.DefaultTTL, max(*config.MinTTL, day))
	fill(&config.MaxTTL, max(*config.DefaultTTL, year))
	return config
}

func checkCachePolicy(config *types.CachePolicyConfig) error {
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#571: its times must be in order too.
	if whole := withTTLs(*config); checkTTLs(*whole.MinTTL, *whole.DefaultTTL, *whole.MaxTTL) != nil {
		return invalid("The times to live are out of order.")
	}
	if key := config.ParametersInCacheKeyAndForwardedToOrigin; key != nil {
		return cmp.Or(checkHeaders(string(key.HeadersConfig.HeaderBehavior), key.HeadersConfig.Headers),
			checkCookies(string(key.CookiesConfig.CookieBehavior), key.CookiesConfig.Cookies))
	}
	return nil
}

func checkHeaders(behavior string, headers *types.Headers) error {
	if headers == nil {
		return nil
	}
	return checkNames(behavior, headers.Quantity, headers.Items)
}

func checkCookies(behavior string, cookies *types.CookieNames) error {
	if cookies == nil {
		return nil
	}
	return checkNames(behavior, cookies.Quantity, cookies.Items)
}

func checkNames(behavior string, quantity *int32, names []string) error {
	// Assumed: a behavior that takes no names refuses them.
	if len(names) > 0 && (behavior == "none" || behavior == "all" || behavior == "allViewer") {
		return &types.InvalidArgument{Message: new("The behavior " + behavior + " takes no names.")}
	}
	return checkCount(quantity, names)
}

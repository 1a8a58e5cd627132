// Package listing reads CloudFront's lists, which lie one level down in a reply together with their markers.
package listing

import (
	"cmp"
	"context"
	"errors"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Item has what its list says of a resource.
type Item struct{ ID, Name, ARN *string }

func all(page func(marker *string) ([]Item, *string, error)) ([]Item, error) {
	var items []Item
	seen := map[string]bool{}
	for marker := (*string)(nil); ; {
		more, next, err := page(marker)
		switch items = append(items, more...); {
		case err != nil:
			return nil, err
		case convert.Value(next) == "":
			return items, nil
		case seen[*next]:
			return nil, errors.New("AWS returned the same page marker twice")
		}
		marker, seen[*next] = next, true
	}
}

// Distributions lists ids and ARNs.
func Distributions(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		page, err := client.ListDistributions(ctx, &sdk.ListDistributionsInput{Marker: marker})
		if err != nil || page.DistributionList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.DistributionList.Items, func(item types.DistributionSummary) Item {
			return Item{ID: item.Id, ARN: item.ARN}
		}), page.DistributionList.NextMarker, nil
	})
}

// VPCOrigins lists ids and ARNs, with those that other accounts share.
func VPCOrigins(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		page, err := client.ListVpcOrigins(ctx, &sdk.ListVpcOriginsInput{Marker: marker})
		if err != nil || page.VpcOriginList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.VpcOriginList.Items, func(item types.VpcOriginSummary) Item {
			return Item{ID: item.Id, ARN: item.Arn}
		}), page.VpcOriginList.NextMarker, nil
	})
}

// CachePolicies lists the ids and names of the account's own.
func CachePolicies(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		page, err := client.ListCachePolicies(ctx, &sdk.ListCachePoliciesInput{Type: "custom", Marker: marker})
		if err != nil || page.CachePolicyList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.CachePolicyList.Items, func(item types.CachePolicySummary) Item {
			policy := convert.Value(item.CachePolicy)
			return Item{ID: policy.Id, Name: convert.Value(policy.CachePolicyConfig).Name}
		}), page.CachePolicyList.NextMarker, nil
	})
}

// OriginRequestPolicies lists the ids and names of the account's own.
func OriginRequestPolicies(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		input := &sdk.ListOriginRequestPoliciesInput{Type: "custom", Marker: marker}
		page, err := client.ListOriginRequestPolicies(ctx, input)
		if err != nil || page.OriginRequestPolicyList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.OriginRequestPolicyList.Items, func(item types.OriginRequestPolicySummary) Item {
			policy := convert.Value(item.OriginRequestPolicy)
			return Item{ID: policy.Id, Name: convert.Value(policy.OriginRequestPolicyConfig).Name}
		}), page.OriginRequestPolicyList.NextMarker, nil
	})
}

// ResponseHeadersPolicies lists the ids and names of the account's own.
func ResponseHeadersPolicies(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		input := &sdk.ListResponseHeadersPoliciesInput{Type: "custom", Marker: marker}
		page, err := client.ListResponseHeadersPolicies(ctx, input)
		if err != nil || page.ResponseHeadersPolicyList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.ResponseHeadersPolicyList.Items, func(item types.ResponseHeadersPolicySummary) Item {
			policy := convert.Value(item.ResponseHeadersPolicy)
			return Item{ID: policy.Id, Name: convert.Value(policy.ResponseHeadersPolicyConfig).Name}
		}), page.ResponseHeadersPolicyList.NextMarker, nil
	})
}

// OriginAccessControls lists ids and names.
func OriginAccessControls(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		page, err := client.ListOriginAccessControls(ctx, &sdk.ListOriginAccessControlsInput{Marker: marker})
		if err != nil || page.OriginAccessControlList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.OriginAccessControlList.Items, func(item types.OriginAccessControlSummary) Item {
			return Item{ID: item.Id, Name: item.Name}
		}), page.OriginAccessControlList.NextMarker, nil
	})
}

// Functions lists names. Every function has the stage that is asked for.
func Functions(ctx context.Context, client *sdk.Client) ([]Item, error) {
	return all(func(marker *string) ([]Item, *string, error) {
		page, err := client.ListFunctions(ctx, &sdk.ListFunctionsInput{Stage: "DEVELOPMENT", Marker: marker})
		if err != nil || page.FunctionList == nil {
			return nil, nil, cmp.Or(err, parts.ErrEmptyReply)
		}
		return convert.Slice(page.FunctionList.Items, func(item types.FunctionSummary) Item {
			return Item{Name: item.Name}
		}), page.FunctionList.NextMarker, nil
	})
}

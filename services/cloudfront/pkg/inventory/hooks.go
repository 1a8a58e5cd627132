package inventory

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/cloudfront/internal/listing"
)

func listDistributions(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.Distributions)
}

func listCachePolicies(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.CachePolicies)
}

func listOriginRequestPolicies(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.OriginRequestPolicies)
}

func listResponseHeadersPolicies(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.ResponseHeadersPolicies)
}

func listOriginAccessControls(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.OriginAccessControls)
}

func listFunctions(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.Functions)
}

func listVPCOrigins(ctx context.Context, c *call) ([]parts.Listed, error) {
	return listed(ctx, c, listing.VPCOrigins)
}

// listed names each item by its id. A function has only a name.
func listed(ctx context.Context, c *call, list listing.List) ([]parts.Listed, error) {
	items, err := list(ctx, c.Client)
	return convert.Slice(listing.InAccount(items, c.Account), func(item listing.Item) parts.Listed {
		if item.ID == nil {
			return parts.Listed{Fields: map[parts.Path]string{"spec.name": convert.Value(item.Name)}}
		}
		return parts.Listed{Fields: map[parts.Path]string{"status.id": *item.ID}}
	}), err
}

func judgeConnectionGroup(_ context.Context, _ *call, group types.ConnectionGroupSummary, listed *parts.Listed) {
	if convert.Value(group.IsDefault) {
		listed.Unfit = "it is the account's default group, which CloudFront made"
	}
}

package cachepolicy

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudfront/internal/ttl"
)

func orderTTLs(c *call, input *sdk.UpdateCachePolicyInput) error {
	sent, wanted := convert.Ensure(&input.CachePolicyConfig), convert.Value(c.Desired.CachePolicyConfig)
	sent.DefaultTTL, sent.MaxTTL = ttl.Order(convert.Value(sent.MinTTL),
		ttl.Times{Default: sent.DefaultTTL, Max: sent.MaxTTL}, ttl.Times{Default: wanted.DefaultTTL, Max: wanted.MaxTTL})
	return nil
}

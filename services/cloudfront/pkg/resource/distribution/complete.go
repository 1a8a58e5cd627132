//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package distribution

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudfront/internal/ttl"
)

// UpdateDistribution requires many members that a create fills in. These functions give them the create's values.

func fill[T any](member **T, value T) {
	if *member == nil {
		*member = &value
	}
}

func complete(config *types.DistributionConfig, wanted api.DefaultCacheBehavior) {
	none := new(int32(0))
	completeCertificate(convert.Ensure(&config.ViewerCertificate))
	fill(&config.CacheBehaviors, types.CacheBehaviors{Quantity: none})
	fill(&config.CustomErrorResponses, types.CustomErrorResponses{Quantity: none})
	fill(&config.OriginGroups, types.OriginGroups{Quantity: none})
	fill(&convert.Ensure(&config.Restrictions).GeoRestriction,
		types.GeoRestriction{RestrictionType: "none", Quantity: none})
	config.HttpVersion = cmp.Or(config.HttpVersion, types.HttpVersionHttp2)
	// A multi-tenant distribution refuses some.
	standard := config.ConnectionMode != types.ConnectionModeTenantOnly
	if standard {
		fill(&config.Aliases, types.Aliases{Quantity: none})
		completeLogging(convert.Ensure(&config.Logging))
	}
	for index := range convert.Value(config.Origins).Items {
		completeOrigin(&config.Origins.Items[index])
	}
	for index := range config.CustomErrorResponses.Items {
		fill(&config.CustomErrorResponses.Items[index].ErrorCachingMinTTL, 300)
	}
	if b := config.DefaultCacheBehavior; b != nil {
		behavior{
			b.CachePolicyId, b.ForwardedValues, &b.AllowedMethods, &b.Compress, &b.SmoothStreaming,
			&b.FieldLevelEncryptionId, &b.FunctionAssociations, &b.LambdaFunctionAssociations,
			&b.TrustedKeyGroups, &b.TrustedSigners, &b.MinTTL, &b.DefaultTTL, &b.MaxTTL,
		}.complete(standard, ttl.Times{Default: wanted.DefaultTTL, Max: wanted.MaxTTL})
	}
	for index := range config.CacheBehaviors.Items {
		b := &config.CacheBehaviors.Items[index]
		behavior{
			b.CachePolicyId, b.ForwardedValues, &b.AllowedMethods, &b.Compress, &b.SmoothStreaming,
			&b.FieldLevelEncryptionId, &b.FunctionAssociations, &b.LambdaFunctionAssociations,
			&b.TrustedKeyGroups, &b.TrustedSigners, &b.MinTTL, &b.DefaultTTL, &b.MaxTTL,
		}.complete(standard, ttl.Times{Default: b.DefaultTTL, Max: b.MaxTTL})
	}
}

func completeCertificate(sent *types.ViewerCertificate) {
	sent.ACMCertificateArn = convert.NonZero(convert.Value(sent.ACMCertificateArn))
	sent.IAMCertificateId = convert.NonZero(convert.Value(sent.IAMCertificateId))
	if sent.ACMCertificateArn == nil && sent.IAMCertificateId == nil {
		fill(&sent.CloudFrontDefaultCertificate, true)
		sent.MinimumProtocolVersion = cmp.Or(sent.MinimumProtocolVersion, types.MinimumProtocolVersionTLSv1)
		return
	}
	sent.CloudFrontDefaultCertificate = new(false)
	sent.MinimumProtocolVersion = cmp.Or(sent.MinimumProtocolVersion, types.MinimumProtocolVersionTLSv122021)
	sent.SSLSupportMethod = cmp.Or(sent.SSLSupportMethod, types.SSLSupportMethodSniOnly)
}

func completeLogging(logging *types.LoggingConfig) {
	fill(&logging.Enabled, false)
	fill(&logging.IncludeCookies, false)
	fill(&logging.Bucket, "")
	fill(&logging.Prefix, "")
}

func completeOrigin(origin *types.Origin) {
	fill(&origin.CustomHeaders, types.CustomHeaders{Quantity: new(int32(0))})
	if custom := origin.CustomOriginConfig; custom != nil {
		fill(&custom.OriginReadTimeout, 30)
		fill(&custom.OriginKeepaliveTimeout, 5)
		fill(&custom.OriginSslProtocols, types.OriginSslProtocols{Items: []types.SslProtocol{"TLSv1.2"},
			Quantity: new(int32(1))})
	}
	if private := origin.VpcOriginConfig; private != nil {
		fill(&private.OriginReadTimeout, 30)
		fill(&private.OriginKeepaliveTimeout, 5)
	}
}

// behavior points at the members that the SDK's two types of cache behavior share.
type behavior struct {
	cachePolicy                *string
	forwarded                  *types.ForwardedValues
	methods                    **types.AllowedMethods
	compress, smoothStreaming  **bool
	encryption                 **string
	functions                  **types.FunctionAssociations
	lambdas                    **types.LambdaFunctionAssociations
	keyGroups                  **types.TrustedKeyGroups
	signers                    **types.TrustedSigners
	minTTL, defaultTTL, maxTTL **int64
}

func (b behavior) complete(standard bool, wanted ttl.Times) {
	none, reads := new(int32(0)), []types.Method{types.MethodGet, types.MethodHead}
	// AWS takes no empty list of methods.
	methods := convert.Ensure(b.methods)
	if len(methods.Items) == 0 {
		methods.Items, methods.Quantity = reads, new(int32(len(reads)))
	}
	// The cached ones that AWS has may include OPTIONS, which an edit no longer allows.
	if cached := len(convert.Value(methods.CachedMethods).Items); cached == 0 || cached > len(methods.Items) {
		methods.CachedMethods = &types.CachedMethods{Items: reads, Quantity: new(int32(len(reads)))}
	}
	fill(b.compress, false)
	fill(b.encryption, "")
	fill(b.functions, types.FunctionAssociations{Quantity: none})
	fill(b.lambdas, types.LambdaFunctionAssociations{Quantity: none})
	fill(b.keyGroups, types.TrustedKeyGroups{Enabled: new(false), Quantity: none})
	if !standard {
		return
	}
	fill(b.smoothStreaming, false)
	fill(b.signers, types.TrustedSigners{Enabled: new(false), Quantity: none})
	if convert.Value(b.cachePolicy) == "" && b.forwarded != nil {
		fill(&b.forwarded.Headers, types.Headers{Quantity: none})
		fill(&b.forwarded.QueryStringCacheKeys, types.QueryStringCacheKeys{Quantity: none})
		fill(b.minTTL, 0)
		*b.defaultTTL, *b.maxTTL = ttl.Order(**b.minTTL, ttl.Times{Default: *b.defaultTTL, Max: *b.maxTTL}, wanted)
	}
}

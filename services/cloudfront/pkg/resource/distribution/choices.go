//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package distribution

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudfront/internal/ttl"
)

// Some members exclude others. These functions keep AWS's values out of a write where spec has chosen otherwise.

func chooseCertificate(sent *types.ViewerCertificate, desired *api.ViewerCertificate) {
	switch wanted := convert.Value(desired); {
	case convert.Value(wanted.ACMCertificateARN) != "":
		sent.IAMCertificateId = wanted.IAMCertificateID
	case convert.Value(wanted.IAMCertificateID) != "":
		sent.ACMCertificateArn = nil
	case convert.Value(wanted.CloudFrontDefaultCertificate):
		sent.ACMCertificateArn, sent.IAMCertificateId = nil, nil
	}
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

// chooseCaching sends a cache policy or the older settings. With both in spec, it leaves AWS to refuse them.
func chooseCaching(sent *types.DefaultCacheBehavior, desired api.DefaultCacheBehavior) {
	switch {
	case convert.Value(sent.CachePolicyId) == "":
	case desired.ForwardedValues == nil:
		sent.ForwardedValues = nil
		sent.MinTTL, sent.DefaultTTL, sent.MaxTTL = desired.MinTTL, desired.DefaultTTL, desired.MaxTTL
	case desired.CachePolicyID == nil:
		sent.CachePolicyId, sent.OriginRequestPolicyId = nil, desired.OriginRequestPolicyID
	}
	if convert.Value(sent.CachePolicyId) == "" && sent.ForwardedValues != nil {
		sent.DefaultTTL, sent.MaxTTL = ttl.Order(convert.Value(sent.MinTTL),
			ttl.Times{Default: sent.DefaultTTL, Max: sent.MaxTTL}, ttl.Times{Default: desired.DefaultTTL, Max: desired.MaxTTL})
	}
}

// keepProtections gives the behaviors those of AWS's that they omit, since private content must not become public
// for a missing line.
func keepProtections(sent, observed []types.CacheBehavior) {
	for index := range sent {
		for _, have := range observed {
			if b := &sent[index]; convert.Value(b.PathPattern) == convert.Value(have.PathPattern) {
				b.TrustedKeyGroups = cmp.Or(b.TrustedKeyGroups, have.TrustedKeyGroups)
				b.TrustedSigners = cmp.Or(b.TrustedSigners, have.TrustedSigners)
				b.FieldLevelEncryptionId = cmp.Or(b.FieldLevelEncryptionId, have.FieldLevelEncryptionId)
			}
		}
	}
}

// dropUnused takes out the details of the protections that are being switched off, which outlive their removal.
func dropUnused(config *types.DistributionConfig) {
	if geo := convert.Value(config.Restrictions).GeoRestriction; convert.Value(geo).RestrictionType == "none" {
		geo.Items, geo.Quantity = nil, new(int32(0))
	}
	behavior := convert.Value(config.DefaultCacheBehavior)
	if groups := behavior.TrustedKeyGroups; groups != nil && groups.Enabled != nil && !*groups.Enabled {
		groups.Items, groups.Quantity = nil, new(int32(0))
	}
	if signers := behavior.TrustedSigners; signers != nil && signers.Enabled != nil && !*signers.Enabled {
		signers.Items, signers.Quantity = nil, new(int32(0))
	}
	if mtls := config.ViewerMtlsConfig; mtls != nil && mtls.Mode == "" {
		config.ViewerMtlsConfig = nil
	}
}

package distribution

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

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

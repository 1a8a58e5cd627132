//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package distribution

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudfront/internal/removal"
	"github.com/ackord/ackord/services/cloudfront/internal/unchanged"
)

const (
	specOrigins        parts.Path = "spec.distributionConfig.origins.items"
	specCacheBehaviors parts.Path = "spec.distributionConfig.cacheBehaviors.items"
	specErrorResponses parts.Path = "spec.distributionConfig.customErrorResponses.items"
	specOriginGroups   parts.Path = "spec.distributionConfig.originGroups.items"
)

func prepareCreate(c *call, input *sdk.CreateDistributionWithTagsInput) error {
	config := input.DistributionConfigWithTags.DistributionConfig
	convert.Ensure(&config.Comment)
	if config.ViewerCertificate != nil {
		chooseCertificate(config.ViewerCertificate, convert.Value(c.Desired.DistributionConfig).ViewerCertificate)
	}
	if config.Logging != nil {
		completeLogging(config.Logging)
	}
	for _, origin := range convert.Value(config.Origins).Items {
		if origin.S3OriginConfig != nil {
			convert.Ensure(&origin.S3OriginConfig.OriginAccessIdentity)
		}
	}
	return nil
}

// prepareUpdate makes a whole config of the input, which is spec laid over what AWS has.
func prepareUpdate(c *call, input *sdk.UpdateDistributionInput) error {
	config, desired := input.DistributionConfig, convert.Value(c.Desired.DistributionConfig)
	// AWS's items hold the values that spec leaves out, so a list that has no change goes back as it came.
	observed := distributionConfigToSDK(convert.Value(c.Observed.DistributionConfig))
	unchanged.Keep(c.Changed, specOrigins, &config.Origins, observed.Origins)
	unchanged.Keep(c.Changed, specCacheBehaviors, &config.CacheBehaviors, observed.CacheBehaviors)
	unchanged.Keep(c.Changed, specErrorResponses, &config.CustomErrorResponses, observed.CustomErrorResponses)
	unchanged.Keep(c.Changed, specOriginGroups, &config.OriginGroups, observed.OriginGroups)
	keepProtections(convert.Value(config.CacheBehaviors).Items, convert.Value(observed.CacheBehaviors).Items)

	chooseCertificate(convert.Ensure(&config.ViewerCertificate), desired.ViewerCertificate)
	if sent, have := config.DefaultCacheBehavior, convert.Value(observed.DefaultCacheBehavior); sent != nil {
		unchanged.Keep(c.Changed, specDistributionConfigDefaultCacheBehaviorAllowedMethods,
			&sent.AllowedMethods, have.AllowedMethods)
		unchanged.Keep(c.Changed, specDistributionConfigDefaultCacheBehaviorForwardedValues,
			&sent.ForwardedValues, have.ForwardedValues)
		chooseCaching(sent, convert.Value(desired.DefaultCacheBehavior))
	}
	dropUnused(config)
	complete(config)
	return nil
}

func disableFirst(ctx context.Context, c *call, next op) error {
	config := convert.Value(c.Observed.DistributionConfig)
	err := removal.Prepare(config.Enabled, c.Status.Status, func() error {
		config.Enabled = new(false)
		c.Spec = &api.DistributionSpec{DistributionConfig: &config}
		c.Desired = c.Spec
		return updateDistribution(ctx, c)
	})
	if err != nil {
		return err
	}
	return next(ctx, c)
}

package distribution

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudfront/internal/removal"
)

func prepareCreate(_ *call, input *sdk.CreateDistributionWithTagsInput) error {
	config := input.DistributionConfigWithTags.DistributionConfig
	if config.ViewerCertificate != nil {
		completeCertificate(config.ViewerCertificate)
	}
	if config.Logging != nil {
		completeLogging(config.Logging)
	}
	return nil
}

// prepareUpdate makes a whole config of the input, which is spec laid over what AWS has.
func prepareUpdate(c *call, input *sdk.UpdateDistributionInput) error {
	config, observed := input.DistributionConfig, distributionConfigToSDK(convert.Value(c.Observed.DistributionConfig))
	keepUnchanged(c, "origins", &config.Origins, observed.Origins)
	keepUnchanged(c, "cacheBehaviors", &config.CacheBehaviors, observed.CacheBehaviors)
	keepUnchanged(c, "customErrorResponses", &config.CustomErrorResponses, observed.CustomErrorResponses)
	keepUnchanged(c, "originGroups", &config.OriginGroups, observed.OriginGroups)
	keepProtections(convert.Value(config.CacheBehaviors).Items, convert.Value(observed.CacheBehaviors).Items)
	dropUnused(config)
	complete(config, convert.Value(convert.Value(c.Desired.DistributionConfig).DefaultCacheBehavior))
	return nil
}

// keepUnchanged sends a list that has no change back as it came, since AWS's items hold the values that spec omits.
func keepUnchanged[List any](c *call, name string, sent **List, observed *List) {
	items := specDistributionConfig.Child(name).Child("items")
	if *sent != nil && observed != nil && !slices.ContainsFunc(c.Changed, items.Within) {
		*sent = observed
	}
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

package distributiontenant

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudfront/internal/removal"
)

func disableFirst(ctx context.Context, c *call, next op) error {
	err := removal.Prepare(c.Observed.Enabled, c.Status.Status, func() error {
		c.Spec = c.Observed.DeepCopy()
		c.Spec.Enabled = new(false)
		return updateDistributionTenant(ctx, c)
	})
	if err != nil {
		return err
	}
	return next(ctx, c)
}

func prepareUpdate(c *call, input *sdk.UpdateDistributionTenantInput) error {
	// Each request may issue another certificate.
	if !slices.Contains(c.Changed, specManagedCertificateRequest) {
		input.ManagedCertificateRequest = nil
	}
	if input.Customizations != nil {
		dropUnused(input.Customizations)
	}
	return nil
}

// dropUnused takes out what spec has switched off with an empty value, and AWS's values that went with it.
func dropUnused(custom *types.Customizations) {
	switch convert.Value(custom.WebAcl).Action {
	case "":
		custom.WebAcl = nil
	case types.CustomizationActionTypeDisable:
		custom.WebAcl.Arn = nil
	case types.CustomizationActionTypeOverride:
	}
	switch convert.Value(custom.GeoRestrictions).RestrictionType {
	case "":
		custom.GeoRestrictions = nil
	case types.GeoRestrictionTypeNone:
		custom.GeoRestrictions.Locations = nil
	}
}

package responseheaderspolicy

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
	"github.com/ackord/ackord/services/cloudfront/internal/unchanged"
)

// keepUnchanged covers the objects that are sent as written and have optional members.
func keepUnchanged(c *call, input *sdk.UpdateResponseHeadersPolicyInput) error {
	observed := c.Observed.DeepCopy()
	dropEmptyHeaders(observed)
	config := convert.Ensure(&input.ResponseHeadersPolicyConfig)
	have := responseHeadersPolicyConfigToSDK(convert.Value(observed.ResponseHeadersPolicyConfig))
	unchanged.Keep(c.Changed, specResponseHeadersPolicyConfigCORSConfig, &config.CorsConfig, have.CorsConfig)
	if sent, headers := config.SecurityHeadersConfig, convert.Value(have.SecurityHeadersConfig); sent != nil {
		unchanged.Keep(c.Changed, specResponseHeadersPolicyConfigSecurityHeadersConfigStrictTransportSecurity,
			&sent.StrictTransportSecurity, headers.StrictTransportSecurity)
		unchanged.Keep(c.Changed, specResponseHeadersPolicyConfigSecurityHeadersConfigXssProtection,
			&sent.XSSProtection, headers.XSSProtection)
	}
	return nil
}

// dropEmptyHeaders takes out the empty objects by which AWS reports the headers that are not set. It refuses them
// in a write.
func dropEmptyHeaders(spec *api.ResponseHeadersPolicySpec) {
	headers := convert.Value(spec.ResponseHeadersPolicyConfig).SecurityHeadersConfig
	if headers == nil {
		return
	}
	headers.ContentSecurityPolicy = convert.NonZero(convert.Value(headers.ContentSecurityPolicy))
	headers.ContentTypeOptions = convert.NonZero(convert.Value(headers.ContentTypeOptions))
	headers.FrameOptions = convert.NonZero(convert.Value(headers.FrameOptions))
	headers.ReferrerPolicy = convert.NonZero(convert.Value(headers.ReferrerPolicy))
	headers.StrictTransportSecurity = convert.NonZero(convert.Value(headers.StrictTransportSecurity))
	headers.XSSProtection = convert.NonZero(convert.Value(headers.XSSProtection))
	spec.ResponseHeadersPolicyConfig.SecurityHeadersConfig = convert.NonZero(*headers)
}

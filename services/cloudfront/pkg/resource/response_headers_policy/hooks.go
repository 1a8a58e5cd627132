package responseheaderspolicy

import (
	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
)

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

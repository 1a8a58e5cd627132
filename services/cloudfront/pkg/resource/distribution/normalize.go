//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package distribution

import (
	"cmp"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cloudfront/apis/v1alpha1"
)

// normalize takes out what AWS drops or overrules, on both sides of a comparison.
func normalize(spec *api.DistributionSpec) {
	config := convert.Value(spec.DistributionConfig)
	if config.ViewerCertificate != nil {
		normalizeCertificate(config.ViewerCertificate)
	}
	if logging := config.Logging; logging != nil {
		if logging.Enabled == nil && convert.Value(logging.Bucket) != "" {
			logging.Enabled = new(true)
		}
		if logging.Enabled != nil && !*logging.Enabled {
			logging.Bucket, logging.Prefix = nil, nil
		}
	}
	for _, origin := range convert.Value(config.Origins).Items {
		if shield := origin.OriginShield; shield != nil && !convert.Value(shield.Enabled) {
			shield.OriginShieldRegion = nil
		}
	}
}

// normalizeCertificate leaves one way to name each certificate. AWS repeats it in two deprecated fields.
func normalizeCertificate(viewer *api.ViewerCertificate) {
	if viewer.ACMCertificateARN == nil && viewer.IAMCertificateID == nil && viewer.CloudFrontDefaultCertificate == nil {
		switch convert.Value(viewer.CertificateSource) {
		case "acm":
			viewer.ACMCertificateARN = viewer.Certificate
		case "iam":
			viewer.IAMCertificateID = viewer.Certificate
		case "cloudfront":
			viewer.CloudFrontDefaultCertificate = new(true)
		default:
			return
		}
	}
	viewer.Certificate, viewer.CertificateSource = nil, nil
	switch {
	case cmp.Or(convert.Value(viewer.ACMCertificateARN), convert.Value(viewer.IAMCertificateID)) != "":
		viewer.CloudFrontDefaultCertificate = nil
	case convert.Value(viewer.CloudFrontDefaultCertificate):
		// AWS reports TLSv1 and vip, whatever it is sent. With another certificate those are weak and costly.
		viewer.MinimumProtocolVersion, viewer.SSLSupportMethod = nil, nil
	}
}

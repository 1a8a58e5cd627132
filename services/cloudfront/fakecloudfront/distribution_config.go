//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package fakecloudfront

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"
)

// In seconds.
const (
	day  = 24 * 60 * 60
	year = 365 * day
)

func fill[T any](member **T, value T) {
	if *member == nil {
		*member = &value
	}
}

func checkCount[T any](quantity *int32, items []T) error {
	// API reference, InconsistentQuantities: Quantity and the size of Items must match.
	if int(aws.ToInt32(quantity)) != len(items) {
		return &types.InconsistentQuantities{Message: new("The value of Quantity and the size of Items don't match.")}
	}
	return nil
}

func invalid(message string) error { return &types.InvalidArgument{Message: &message} }

// settling is a config on its way to the form in which AWS reports it.
type settling struct {
	*Fake
	// lacking names what was filled in, and an update must give.
	lacking  []string
	faults   []error
	standard bool
}

func need[T any](s *settling, name string, member **T, value T) {
	if *member == nil {
		s.lacking, *member = append(s.lacking, name), &value
	}
}

func (f *Fake) settle(config *types.DistributionConfig) (lacking []string, err error) {
	none := new(int32(0))
	config.ConnectionMode = cmp.Or(config.ConnectionMode, types.ConnectionModeDirect)
	s := &settling{Fake: f, standard: config.ConnectionMode == types.ConnectionModeDirect}
	need(s, "CacheBehaviors", &config.CacheBehaviors, types.CacheBehaviors{Quantity: none})
	need(s, "CustomErrorResponses", &config.CustomErrorResponses, types.CustomErrorResponses{Quantity: none})
	need(s, "DefaultRootObject", &config.DefaultRootObject, "")
	need(s, "WebACLId", &config.WebACLId, "")
	need(s, "Restrictions", &config.Restrictions,
		types.Restrictions{GeoRestriction: &types.GeoRestriction{RestrictionType: "none", Quantity: none}})
	need(s, "ViewerCertificate", &config.ViewerCertificate,
		types.ViewerCertificate{CloudFrontDefaultCertificate: new(true)})
	fill(&config.OriginGroups, types.OriginGroups{Quantity: none})
	config.HttpVersion = cmp.Or(config.HttpVersion, types.HttpVersionHttp2)
	if s.standard {
		s.settleStandard(config)
	} else if config.Aliases != nil || config.PriceClass != "" || config.IsIPV6Enabled != nil {
		// API reference, DistributionConfig: these cannot be given for a multi-tenant distribution.
		s.faults = append(s.faults, invalid("A multi-tenant distribution takes no Aliases, PriceClass or IsIPV6Enabled."))
	}
	// Reported in hashicorp/terraform-provider-aws#4698: CloudFront sees a new certificate late.
	if config.ViewerCertificate.ACMCertificateArn != nil && !f.Passed(f.CertificatesSeen) {
		s.faults = append(s.faults, &types.InvalidViewerCertificate{Message: new("The specified SSL certificate " +
			"doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.")})
	}
	geo := config.Restrictions.GeoRestriction
	// API reference, GeoRestriction: with the type none, Quantity is 0.
	if geo.RestrictionType == types.GeoRestrictionTypeNone && len(geo.Items) > 0 {
		s.faults = append(s.faults, &types.InvalidGeoRestrictionParameter{Message: new("none takes no locations")})
	}
	s.faults = append(s.faults, checkCount(geo.Quantity, geo.Items),
		checkCount(config.Origins.Quantity, config.Origins.Items),
		checkCount(config.CacheBehaviors.Quantity,
			config.CacheBehaviors.Items), settleCertificate(config.ViewerCertificate))
	for index := range config.Origins.Items {
		s.settleOrigin(&config.Origins.Items[index])
	}
	// Assumed: origins come back in an order of AWS's own.
	slices.SortFunc(config.Origins.Items, func(a, b types.Origin) int { return cmp.Compare(*b.Id, *a.Id) })
	for index := range config.CustomErrorResponses.Items {
		response := &config.CustomErrorResponses.Items[index]
		need(s, "ResponseCode", &response.ResponseCode, "")
		need(s, "ResponsePagePath", &response.ResponsePagePath, "")
		need(s, "ErrorCachingMinTTL", &response.ErrorCachingMinTTL, 300)
	}
	s.settleBehaviors(config)
	return s.lacking, cmp.Or(s.faults...)
}

func (s *settling) settleStandard(config *types.DistributionConfig) {
	need(s, "Aliases", &config.Aliases, types.Aliases{Quantity: new(int32(0))})
	need(s, "Logging", &config.Logging, types.LoggingConfig{Enabled: new(false), IncludeCookies: new(false)})
	// API reference, LoggingConfig: the bucket and the prefix are deleted when logging is off.
	if !aws.ToBool(config.Logging.Enabled) {
		config.Logging.Bucket, config.Logging.Prefix = new(""), new("")
	}
	fill(&config.IsIPV6Enabled, true)
	fill(&config.Staging, false)
	config.PriceClass = cmp.Or(config.PriceClass, types.PriceClassPriceClassAll)
	s.faults = append(s.faults, checkCount(config.Aliases.Quantity, config.Aliases.Items))
}

func settleCertificate(viewer *types.ViewerCertificate) error {
	custom, usesDefault := cmp.Or(viewer.ACMCertificateArn,
		viewer.IAMCertificateId), aws.ToBool(viewer.CloudFrontDefaultCertificate)
	switch {
	// API reference, ViewerCertificate: a distribution has the default certificate or one other, with a support method.
	case usesDefault == (custom != nil), custom != nil && viewer.SSLSupportMethod == "":
		return &types.InvalidViewerCertificate{Message: new("Give one certificate, and how it is served.")}
	// API reference, ViewerCertificate: with the default certificate the policy is TLSv1, whatever is sent.
	case usesDefault:
		viewer.MinimumProtocolVersion, viewer.SSLSupportMethod =
			types.MinimumProtocolVersionTLSv1, types.SSLSupportMethodVip
		viewer.CertificateSource = types.CertificateSourceCloudfront
	default:
		viewer.CloudFrontDefaultCertificate, viewer.Certificate, viewer.CertificateSource = new(false), custom, "acm"
	}
	return nil
}

func (s *settling) settleOrigin(origin *types.Origin) {
	need(s, "OriginPath", &origin.OriginPath, "")
	need(s, "OriginCustomHeaders", &origin.CustomHeaders, types.CustomHeaders{Quantity: new(int32(0))})
	fill(&origin.ConnectionAttempts, 3)
	fill(&origin.ConnectionTimeout, 10)
	fill(&origin.OriginAccessControlId, "")
	fill(&origin.OriginShield, types.OriginShield{Enabled: new(false)})
	if custom := origin.CustomOriginConfig; custom != nil {
		need(s, "OriginReadTimeout", &custom.OriginReadTimeout, 30)
		need(s, "OriginKeepaliveTimeout", &custom.OriginKeepaliveTimeout, 5)
		need(s, "OriginSslProtocols", &custom.OriginSslProtocols,
			types.OriginSslProtocols{Items: []types.SslProtocol{"TLSv1.2"}, Quantity: new(int32(1))})
	}
	if id := origin.OriginAccessControlId; *id != "" {
		if _, err := s.accessControls.get(id); err != nil {
			s.faults = append(s.faults, &types.InvalidOriginAccessControl{Message: id})
		}
	}
	s.faults = append(s.faults, checkCount(origin.CustomHeaders.Quantity, origin.CustomHeaders.Items))
}

func (s *settling) settleBehaviors(config *types.DistributionConfig) {
	for index := range config.CacheBehaviors.Items {
		s.settleBehavior(&config.CacheBehaviors.Items[index])
	}
	// The default behavior has the members of any other, less the pattern.
	var asOther types.CacheBehavior
	s.faults = append(s.faults, copyByNames(config.DefaultCacheBehavior, &asOther))
	s.settleBehavior(&asOther)
	s.faults = append(s.faults, copyByNames(&asOther, config.DefaultCacheBehavior))
}

func copyByNames[From, To any](from *From, to *To) error {
	text, err := json.Marshal(from)
	return errors.Join(err, json.Unmarshal(text, to))
}

func (s *settling) settleBehavior(b *types.CacheBehavior) {
	none, two, reads := new(int32(0)), new(int32(2)), []types.Method{"HEAD", "GET"}
	need(s, "AllowedMethods", &b.AllowedMethods, types.AllowedMethods{Items: reads, Quantity: two})
	need(s, "CachedMethods", &b.AllowedMethods.CachedMethods, types.CachedMethods{Items: reads, Quantity: two})
	// API reference, CachedMethods: they are GET and HEAD, with or without OPTIONS. Assumed: each must be allowed.
	if len(b.AllowedMethods.CachedMethods.Items) > len(b.AllowedMethods.Items) {
		s.faults = append(s.faults, invalid("The cached methods must be among the allowed ones."))
	}
	need(s, "Compress", &b.Compress, false)
	// Reported in boto/boto3#1558: an update needs the id of the field-level encryption, even an empty one.
	need(s, "FieldLevelEncryptionId", &b.FieldLevelEncryptionId, "")
	need(s, "LambdaFunctionAssociations", &b.LambdaFunctionAssociations, types.LambdaFunctionAssociations{Quantity: none})
	fill(&b.FunctionAssociations, types.FunctionAssociations{Quantity: none})
	fill(&b.TrustedKeyGroups, types.TrustedKeyGroups{Enabled: new(false), Quantity: none})
	fill(&b.GrpcConfig, types.GrpcConfig{Enabled: new(false)})
	if s.standard {
		need(s, "SmoothStreaming", &b.SmoothStreaming, false)
		fill(&b.TrustedSigners, types.TrustedSigners{Enabled: new(false), Quantity: none})
	} else if b.SmoothStreaming != nil || b.TrustedSigners != nil {
		// API reference, CacheBehavior: these cannot be given for a multi-tenant distribution.
		s.faults = append(s.faults, invalid("A multi-tenant distribution takes no SmoothStreaming or TrustedSigners."))
	}
	// Reported in mdn/yari#6194: a new version of a function is refused while it is pending.
	if len(b.LambdaFunctionAssociations.Items) > 0 && !s.Passed(s.LambdasActive) {
		s.faults = append(s.faults,
			&types.InvalidLambdaFunctionAssociation{Message: new("The function must be in an Active state.")})
	}
	for _, association := range b.FunctionAssociations.Items {
		// API reference, PublishFunction: a function can be attached once it is published.
		if !slices.ContainsFunc(s.functions.all(), func(e *entry[function]) bool {
			return e.arn == *association.FunctionARN && e.config.live != nil
		}) {
			s.faults = append(s.faults, &types.InvalidFunctionAssociation{Message: new("The function is not published.")})
		}
	}
	s.faults = append(s.faults, checkCount(b.AllowedMethods.Quantity, b.AllowedMethods.Items), s.settleCaching(b))
}

func (s *settling) settleCaching(b *types.CacheBehavior) error {
	switch hasPolicy := aws.ToString(b.CachePolicyId) != ""; {
	// Reported in aws/aws-sdk-net#1698 and pulumi/pulumi-aws#1364: a cache policy excludes the older settings.
	case hasPolicy && (b.ForwardedValues != nil || cmp.Or(b.MinTTL, b.DefaultTTL, b.MaxTTL) != nil):
		return invalid("The parameter ForwardedValues cannot be used when a cache policy is associated.")
	case hasPolicy:
		return nil
	// API reference, CacheBehavior: a behavior has a cache policy or forwarded values.
	case b.ForwardedValues == nil:
		return invalid("The parameter ForwardedValues is required.")
	}
	// Reported in aws/aws-sdk-net#825: an update needs the header settings.
	need(s, "Headers", &b.ForwardedValues.Headers, types.Headers{Quantity: new(int32(0))})
	need(s, "QueryStringCacheKeys", &b.ForwardedValues.QueryStringCacheKeys,
		types.QueryStringCacheKeys{Quantity: new(int32(0))})
	need(s, "MinTTL", &b.MinTTL, 0)
	need(s, "DefaultTTL", &b.DefaultTTL, day)
	need(s, "MaxTTL", &b.MaxTTL, year)
	return checkTTLs(*b.MinTTL, *b.DefaultTTL, *b.MaxTTL)
}

func checkTTLs(times ...int64) error {
	// Reported in hashicorp/terraform-provider-aws#17878: the minimum, the default and the maximum must be in order.
	if !slices.IsSorted(times) {
		return &types.InvalidTTLOrder{Message: new("MinTTL, MaxTTL and DefaultTTL should follow order")}
	}
	return nil
}

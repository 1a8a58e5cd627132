//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package cloudfront_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/services/cloudfront/fakecloudfront"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	origin = `{id: shop, domainName: Origin.example.com,
  customOriginConfig: {httpPort: 80, httpSPort: 443, originProtocolPolicy: https-only}`
	olderCaching = "minTTL: 0, forwardedValues: {queryString: false, cookies: {forward: none}}"
	certificate  = "arn:aws:acm:us-east-1:111122223333:certificate/shop"
)

var updates = awsproxy.Match{Operation: "UpdateDistribution"}

// site is a Distribution in a simulation.
type site struct {
	*suite.Simulation
	client *cloudfront.Client
	o      suite.Object
}

func distributionSpec(more string) string {
	return "distributionConfig: {enabled: true, origins: {items: [" + origin + "}]}, " +
		"defaultCacheBehavior: {targetOriginID: shop, viewerProtocolPolicy: https-only, " + olderCaching + "}, " +
		more + "}"
}

func newSite(t *testing.T, more string) site {
	t.Helper()
	s, client := simulate(t)
	o := s.Apply(manifest("Distribution", "shop", distributionSpec(more)))
	s.WaitReady(o)
	return site{s, client, o}
}

// slowDown has deployments take longer than the consistency window, as they do in AWS.
func (s site) slowDown() {
	moto.Fake(s.AWS, func(f *fakecloudfront.Fake) { f.Deployment = 6 * time.Minute })
}

func (s site) read() *cloudfront.GetDistributionOutput {
	out, err := s.client.GetDistribution(s.T.Context(), &cloudfront.GetDistributionInput{Id: id(s.o)})
	s.Must(err)
	return out
}

func (s site) config() *types.DistributionConfig { return s.read().Distribution.DistributionConfig }

func (s site) edit(config string) *types.DistributionConfig {
	s.T.Helper()
	s.Patch(s.o, "spec: {distributionConfig: {"+config+"}}")
	s.WaitReady(s.o)
	return s.config()
}

func (s site) inConsole(change func(*types.DistributionConfig)) {
	out := s.read()
	change(out.Distribution.DistributionConfig)
	_, err := s.client.UpdateDistribution(s.T.Context(), &cloudfront.UpdateDistributionInput{
		Id: id(s.o), IfMatch: out.ETag, DistributionConfig: out.Distribution.DistributionConfig,
	})
	s.Must(err)
}

func TestAnUpdateCarriesWhatSpecOmits(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.inConsole(func(config *types.DistributionConfig) {
		config.WebACLId, config.PriceClass = new("acl"), types.PriceClassPriceClass100
		config.Origins.Items[0].ConnectionTimeout, config.DefaultCacheBehavior.Compress = new(int32(4)), new(true)
	})
	s.WantIdle()
	config := s.edit("comment: edited")
	suite.Want(t, "what the console set", fmt.Sprintln(*config.WebACLId, config.PriceClass,
		*config.Origins.Items[0].ConnectionTimeout, *config.DefaultCacheBehavior.Compress), "acl PriceClass_100 4 true\n")
}

func TestAnotherEditKeepsForwardedHeadersAndCachedMethods(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.edit("defaultCacheBehavior: {allowedMethods: {items: [GET, HEAD, OPTIONS]}}")
	s.inConsole(func(config *types.DistributionConfig) {
		behavior := config.DefaultCacheBehavior
		behavior.ForwardedValues.Headers = &types.Headers{Items: []string{"Authorization"}, Quantity: new(int32(1))}
		behavior.AllowedMethods.CachedMethods = &types.CachedMethods{
			Items: behavior.AllowedMethods.Items, Quantity: new(int32(3)),
		}
	})
	behavior := s.edit("comment: edited").DefaultCacheBehavior
	suite.Want(t, "the headers", fmt.Sprint(behavior.ForwardedValues.Headers.Items), "[Authorization]")
	suite.Want(t, "the cached methods", *behavior.AllowedMethods.CachedMethods.Quantity, 3)

	behavior = s.edit("defaultCacheBehavior: {forwardedValues: {queryString: true}, " +
		"allowedMethods: {items: [GET, HEAD]}}").DefaultCacheBehavior
	suite.Want(t, "the headers after an edit beside them", fmt.Sprint(behavior.ForwardedValues.Headers.Items),
		"[Authorization]")
	suite.Want(t, "the cached methods once fewer are allowed", *behavior.AllowedMethods.CachedMethods.Quantity, 2)

	s.edit("defaultCacheBehavior: {forwardedValues: {headers: {items: [Authorization]}}}")
	behavior = s.edit("defaultCacheBehavior: {forwardedValues: {headers: null}}").DefaultCacheBehavior
	suite.Want(t, "the headers once removed", *behavior.ForwardedValues.Headers.Quantity, 0)
}

func TestAConcurrentChangeIsNotOverwritten(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.AWS.Add(awsproxy.Rule{Match: updates, Times: 1, Effect: awsproxy.Before(func() {
		s.inConsole(func(config *types.DistributionConfig) { config.DefaultRootObject = new("theirs.html") })
	})})
	config := s.edit("comment: ours")
	suite.Want(t, "both changes", *config.Comment+" "+*config.DefaultRootObject, "ours theirs.html")
	s.WantCalls(updates, 2)
}

func TestNewItemsNeedOnlyWhatACreateDoes(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	behavior := func(pattern string) string {
		return "{pathPattern: " + pattern + ", targetOriginID: shop, viewerProtocolPolicy: https-only, " +
			olderCaching + "}"
	}
	s.edit("origins: {items: [" + origin + "}, {id: static, domainName: b.s3.amazonaws.com, s3OriginConfig: {}}]}, " +
		"customErrorResponses: {items: [{errorCode: 404}]}, cacheBehaviors: {items: [" + behavior("/a") + ", " +
		behavior("/b") + "]}")
	s.WantIdle()
	config := s.edit("cacheBehaviors: {items: [" + behavior("/b") + ", " + behavior("/a") + "]}")
	suite.Want(t, "the first pattern", *config.CacheBehaviors.Items[0].PathPattern, "/b")
	s.WantCalls(updates, 2)
}

func TestRemovedFieldsAreReset(t *testing.T) {
	t.Parallel()
	s := newSite(t, "comment: x, aliases: {items: [shop.example.com]}, isIPV6Enabled: false, httpVersion: http3, "+
		"priceClass: PriceClass_100, logging: {bucket: logs.s3.amazonaws.com, prefix: shop}, defaultRootObject: a, "+
		"customErrorResponses: {items: [{errorCode: 404}]}")
	suite.Want(t, "logging", *s.config().Logging.Enabled, true)
	s.edit("origins: {items: [" + origin + ", originPath: /v1, customHeaders: {items: [{headerName: A, " +
		"headerValue: b}]}}]}")
	config := s.edit("comment: null, aliases: null, isIPV6Enabled: null, httpVersion: null, priceClass: null, " +
		"logging: null, defaultRootObject: null, customErrorResponses: null, origins: {items: [" + origin + "}]}")
	first := config.Origins.Items[0]
	suite.Want(t, "the texts", *config.Comment+*config.DefaultRootObject+*config.Logging.Bucket+*first.OriginPath, "")
	suite.Want(t, "the items", *config.Aliases.Quantity+*config.CustomErrorResponses.Quantity+*first.CustomHeaders.Quantity, 0)
	suite.Want(t, "the rest", fmt.Sprintln(*config.IsIPV6Enabled, config.HttpVersion, config.PriceClass,
		*config.Logging.Enabled),
		"true http2 PriceClass_All false\n")
	s.WantIdle()
}

func TestProtectionsOutliveTheirRemoval(t *testing.T) {
	t.Parallel()
	s := newSite(t, "webACLID: acl, viewerCertificate: {acmCertificateARN: '"+certificate+"'}, "+
		"restrictions: {geoRestriction: {restrictionType: whitelist, items: [DE]}}")
	config := s.edit("comment: edited, webACLID: null, viewerCertificate: null, restrictions: null")
	s.WaitAdvisory(s.o, "webACLID", "acmCertificateARN", "restrictionType")
	suite.Want(t, "the protections", fmt.Sprintln(*config.WebACLId, *config.ViewerCertificate.ACMCertificateArn,
		config.Restrictions.GeoRestriction.Items), "acl "+certificate+" [DE]\n")

	config = s.edit(`webACLID: "", viewerCertificate: {acmCertificateARN: ""},
  restrictions: {geoRestriction: {restrictionType: none}}`)
	suite.Want(t, "what is left", fmt.Sprintln(*config.WebACLId, *config.ViewerCertificate.CloudFrontDefaultCertificate,
		config.Restrictions.GeoRestriction.Items), " true []\n")
	s.WantIdle()
}

func TestAPathStaysPrivateUntilSpecOpensIt(t *testing.T) {
	t.Parallel()
	behaviors := func(more string) string {
		return "cacheBehaviors: {items: [{pathPattern: /paid, targetOriginID: shop, viewerProtocolPolicy: https-only, " +
			"cachePolicyID: managed, " + more + "}]}"
	}
	s := newSite(t, behaviors("trustedKeyGroups: {enabled: true, items: [buyers]}"))
	groups := func(more string) string {
		return fmt.Sprint(s.edit(behaviors(more)).CacheBehaviors.Items[0].TrustedKeyGroups.Items)
	}
	suite.Want(t, "the key groups", groups("compress: true"), "[buyers]")
	s.WantIdle()
	suite.Want(t, "the key groups", groups("trustedKeyGroups: {enabled: false}"), "[]")
}

func TestTheCertificateChangesBothWays(t *testing.T) {
	t.Parallel()
	s := newSite(t, "viewerCertificate: {cloudFrontDefaultCertificate: true, minimumProtocolVersion: TLSv1.2_2021}")
	s.WantIdle()
	viewer := s.edit("viewerCertificate: {cloudFrontDefaultCertificate: null, minimumProtocolVersion: null, " +
		"acmCertificateARN: '" + certificate + "'}").ViewerCertificate
	// The default certificate is reported with dedicated addresses and TLSv1.
	suite.Want(t, "how it is served", fmt.Sprintln(viewer.SSLSupportMethod, viewer.MinimumProtocolVersion),
		"sni-only TLSv1.2_2021\n")

	// ACK writes the deprecated fields into spec, where they go stale.
	s.edit("viewerCertificate: {certificate: '" + certificate + "', certificateSource: acm}")
	viewer = s.edit("viewerCertificate: {acmCertificateARN: '" + certificate + "2'}").ViewerCertificate
	suite.Want(t, "the certificate", *viewer.ACMCertificateArn, certificate+"2")

	viewer = s.edit("viewerCertificate: {acmCertificateARN: null, cloudFrontDefaultCertificate: true}").ViewerCertificate
	suite.Want(t, "the default certificate", *viewer.CloudFrontDefaultCertificate, true)
	s.WantIdle()
}

func TestCachingChangesBothWays(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	behavior := s.edit("defaultCacheBehavior: {cachePolicyID: managed, minTTL: null, " +
		"forwardedValues: null}").DefaultCacheBehavior
	suite.Want(t, "the policy", *behavior.CachePolicyId, "managed")
	behavior = s.edit("defaultCacheBehavior: {cachePolicyID: null, " + olderCaching + "}").DefaultCacheBehavior
	suite.Want(t, "the policy", behavior.CachePolicyId, nil)
	s.WantIdle()
}

func TestDeletionDisablesOnceAndWaits(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]func(site) awsproxy.Effect{
		"lost reply": func(site) awsproxy.Effect { return awsproxy.LoseReply() },
		"crash":      func(s site) awsproxy.Effect { return awsproxy.After(s.Kill) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, "webACLID: acl")
			s.slowDown()
			s.AWS.Add(awsproxy.Rule{Match: updates, Times: 1, Effect: effect(s)})
			s.Delete(s.o)
			s.WaitNotReady(s.o, "Deleting", "disabled")
			suite.Want(t, "the web ACL while it still serves", *s.config().WebACLId, "acl")
			s.WaitGone(s.o)
			s.WantCalls(updates, 1)
			s.WantCalls(awsproxy.Match{Operation: "DeleteDistribution"}, 1)
		})
	}
}

func TestARetainedDistributionGoesOnServing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Abandon(s.o)
	suite.Want(t, "enabled", *s.config().Enabled, true)
}

func TestAnOriginsHeadersStayOutOfStatusAndSurviveAdoption(t *testing.T) {
	t.Parallel()
	const secret = "only-from-the-edge"
	s := newSite(t, "")
	s.edit("origins: {items: [" + origin + ", customHeaders: {items: [{headerName: A, headerValue: " + secret + "}]}}]}")
	s.Abandon(s.o)
	s.o = s.Apply(`{apiVersion: cloudfront.services.k8s.aws/v1alpha1, kind: Distribution, metadata: {name: heir,
  annotations: {
  services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"id": "` + *id(s.o) + `"}'}}}`)
	s.WaitReady(s.o)
	suite.Want(t, "the filled spec's enabled", s.o.Field("spec.distributionConfig.enabled"), "true")
	suite.Want(t, "the header", *s.edit("comment: edited").Origins.Items[0].CustomHeaders.Items[0].HeaderValue, secret)
	if shown := s.o.Field("spec") + s.o.Field("status"); strings.Contains(shown, secret) {
		t.Errorf("the header's value shows in %s", shown)
	}
}

func TestTheSearchFollowsPagesAndSparesOthers(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.WaitReady(s.Apply(manifest("Distribution", "second", distributionSpec(""))))
	create := awsproxy.Match{Operation: "CreateDistributionWithTags", Since: time.Now()}
	s.AWS.Add(awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.LoseReply()})
	third := s.Apply(manifest("Distribution", "third", distributionSpec("")))
	s.WaitReady(third)
	s.WantCalls(create, 1)
	suite.Want(t, "a resource of its own", *id(third) != *id(s.o), true)
}

func TestWhatCloudFrontIsLateToTakeIsWaitedFor(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.slowDown()
	change := func(config string) { s.Patch(s.o, "spec: {distributionConfig: {"+config+"}}") }
	moto.Fake(s.AWS, func(f *fakecloudfront.Fake) {
		f.CertificatesSeen, f.LambdasActive = f.In(2*time.Second), f.In(10*time.Second)
	})
	change("viewerCertificate: {acmCertificateARN: '" + certificate + "'}, defaultCacheBehavior: " +
		"{lambdaFunctionAssociations: {items: [{eventType: viewer-request, lambdaFunctionARN: 'edge:1'}]}}")
	s.WaitNotReady(s.o, "Waiting", "to see the certificate")
	s.WaitNotReady(s.o, "Waiting", "Lambda function to be active")
	s.WaitNotReady(s.o, "Busy")
	change("viewerCertificate: {acmCertificateARN: '" + certificate + "2'}")
	s.WaitNotReady(s.o, "Waiting", "last change of certificate")
	s.WaitReady(s.o)
	suite.Want(t, "the certificate", *s.config().ViewerCertificate.ACMCertificateArn, certificate+"2")
}

func TestOmittedTimesToLiveMakeWayForThoseInSpec(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	behavior := s.edit("defaultCacheBehavior: {maxTTL: 60}").DefaultCacheBehavior
	suite.Want(t, "the behavior's default", *behavior.DefaultTTL, 60)

	o := s.MakeReady("CachePolicy", "assets", "cachePolicyConfig: {name: assets, minTTL: 0}")
	s.Edit(o, "cachePolicyConfig: {minTTL: 40000000}")
	out, err := s.client.GetCachePolicy(t.Context(), &cloudfront.GetCachePolicyInput{Id: id(o)})
	s.Must(err)
	policy := out.CachePolicy.CachePolicyConfig
	suite.Want(t, "the policy's times", [2]int64{*policy.DefaultTTL, *policy.MaxTTL}, [2]int64{40000000, 40000000})

	s.edit("defaultCacheBehavior: {defaultTTL: 600, maxTTL: 3600}")
	behavior = s.edit("defaultCacheBehavior: {defaultTTL: null}").DefaultCacheBehavior
	suite.Want(t, "the behavior's removed default", *behavior.DefaultTTL, 3600)
	s.Edit(o, "cachePolicyConfig: {minTTL: 0, defaultTTL: 600, maxTTL: 3600}")
	s.Edit(o, "cachePolicyConfig: {defaultTTL: null}")
	out, err = s.client.GetCachePolicy(t.Context(), &cloudfront.GetCachePolicyInput{Id: id(o)})
	s.Must(err)
	suite.Want(t, "the policy's removed default", *out.CachePolicy.CachePolicyConfig.DefaultTTL, 3600)
}

package cloudfront_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront"
	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/services/cloudfront/fakecloudfront"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const requestPolicy = `originRequestPolicyConfig: {name: api, cookiesConfig: {cookieBehavior: all},
  queryStringsConfig: {queryStringBehavior: all}, headersConfig: {headerBehavior: whitelist,
  headers: {items: [Origin]}}}`

func TestAPolicyOfTheSameNameIsNotTakenAndARenameHandsOver(t *testing.T) {
	t.Parallel()
	s, _ := simulate(t)
	first := s.Apply(manifest("OriginRequestPolicy", "first", requestPolicy))
	s.WaitReady(first)
	second := s.Apply(manifest("OriginRequestPolicy", "second", requestPolicy))
	s.Patch(second, "spec: {originRequestPolicyConfig: {comment: renamed}}")
	s.WaitTerminal(second, "NotOwned")
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
	s.Delete(first)
	s.WaitGone(first)
	s.WaitReady(second)
	suite.Want(t, "the id", *id(second), *id(first))
}

func TestNamesGoWithTheirBehavior(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	o := s.Apply(manifest("OriginRequestPolicy", "api", requestPolicy))
	s.WaitReady(o)
	s.Patch(o, "spec: {originRequestPolicyConfig: {name: other, headersConfig: {headerBehavior: none, headers: null}}}")
	s.WaitReady(o)
	out, err := client.GetOriginRequestPolicy(t.Context(), &cloudfront.GetOriginRequestPolicyInput{Id: id(o)})
	s.Must(err)
	suite.Want(t, "the headers", out.OriginRequestPolicy.OriginRequestPolicyConfig.HeadersConfig.Headers, nil)
	s.WantCalls(awsproxy.Match{Operation: "CreateOriginRequestPolicy"}, 1)
}

func TestASecurityHeaderThatOverridesNothingComesAndGoes(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	o := s.Apply(manifest("ResponseHeadersPolicy", "secure", `responseHeadersPolicyConfig: {name: secure,
  securityHeadersConfig: {frameOptions: {frameOption: DENY, override: false}, xssProtection: {}}}`))
	s.WaitReady(o)
	for _, step := range []struct {
		headers          string
		sniffing, frames bool
	}{
		{"contentTypeOptions: {override: false}", true, true},
		{"frameOptions: null", true, false},
		{"contentTypeOptions: null", false, false},
	} {
		s.Patch(o, "spec: {responseHeadersPolicyConfig: {securityHeadersConfig: {"+step.headers+"}}}")
		s.WaitReady(o)
		out, err := client.GetResponseHeadersPolicy(t.Context(), &cloudfront.GetResponseHeadersPolicyInput{Id: id(o)})
		s.Must(err)
		headers := out.ResponseHeadersPolicy.ResponseHeadersPolicyConfig.SecurityHeadersConfig
		suite.Want(t, "X-Content-Type-Options after "+step.headers, headers != nil &&
			headers.ContentTypeOptions.Override != nil, step.sniffing)
		suite.Want(t, "X-Frame-Options after "+step.headers, headers != nil && headers.FrameOptions.Override != nil, step.frames)
	}
	s.WantIdle()
}

func TestAnotherEditKeepsWhatASecurityHeaderOmits(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	const spec = `responseHeadersPolicyConfig: {name: secure,
  securityHeadersConfig: {strictTransportSecurity: {accessControlMaxAgeSec: 60, override: true}}}`
	o := s.Apply(manifest("ResponseHeadersPolicy", "secure", spec))
	s.WaitReady(o)
	read := func() *cloudfront.GetResponseHeadersPolicyOutput {
		out, err := client.GetResponseHeadersPolicy(t.Context(), &cloudfront.GetResponseHeadersPolicyInput{Id: id(o)})
		s.Must(err)
		return out
	}
	out := read()
	config := out.ResponseHeadersPolicy.ResponseHeadersPolicyConfig
	transport := config.SecurityHeadersConfig.StrictTransportSecurity
	transport.IncludeSubdomains = new(true)
	config.SecurityHeadersConfig = &types.ResponseHeadersPolicySecurityHeadersConfig{StrictTransportSecurity: transport}
	_, err := client.UpdateResponseHeadersPolicy(t.Context(), &cloudfront.UpdateResponseHeadersPolicyInput{
		Id: id(o), IfMatch: out.ETag, ResponseHeadersPolicyConfig: config,
	})
	s.Must(err)

	s.Patch(o, "spec: {responseHeadersPolicyConfig: {comment: edited, "+
		"securityHeadersConfig: {strictTransportSecurity: {accessControlMaxAgeSec: 90}}}}")
	s.WaitReady(o)
	transport = read().ResponseHeadersPolicy.ResponseHeadersPolicyConfig.SecurityHeadersConfig.StrictTransportSecurity
	suite.Want(t, "includeSubdomains", aws.ToBool(transport.IncludeSubdomains), true)
}

func code(text string) string {
	return "functionCode: " + base64.StdEncoding.EncodeToString([]byte(text))
}

func TestAFunctionIsPublishedOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	live := func() string {
		out, err := client.GetFunction(t.Context(), &cloudfront.GetFunctionInput{Name: new("pass"), Stage: "LIVE"})
		s.Must(err)
		return string(out.FunctionCode)
	}
	const autoPublish = "cloudfront.services.k8s.aws/auto-publish"
	o := s.Apply(manifest("Function", "pass", "name: pass, functionConfig: {runtime: cloudfront-js-2.0}, "+code("first")))
	s.WaitReady(o)
	suite.Want(t, "liveETag", o.Field("status.liveETag"), "")
	suite.Want(t, "the stage", o.Field("status.functionSummary.functionMetadata.stage"), "DEVELOPMENT")

	s.Annotate(o, autoPublish, "true")
	s.WaitFor(o, func() error { return hasField(o, "status.liveETag") })
	suite.Want(t, "the live code", live(), "first")
	s.WantCalls(awsproxy.Match{Operation: "UpdateFunction"}, 0)

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "UpdateFunction"}, Times: 1, Effect: awsproxy.After(s.Kill)})
	for _, text := range []string{"after a crash", "third"} {
		s.Patch(o, "spec: {"+code(text)+"}")
		s.WaitReady(o)
		suite.Want(t, "the live code", live(), text)
	}
	s.WantIdle()

	s.Annotate(o, autoPublish, "false")
	s.Patch(o, "spec: {"+code("a draft")+"}")
	s.WaitReady(o)
	suite.Want(t, "the live code", live(), "third")
}

func hasField(o suite.Object, path string) error {
	if o.Field(path) == "" {
		return fmt.Errorf("%s has no %s", o, path)
	}
	return nil
}

func TestADistributionWaitsForItsFunctionAndAllGoAtOnce(t *testing.T) {
	t.Parallel()
	s, _ := simulate(t)
	site := s.Apply(manifest("Distribution", "shop", distributionSpec("")))
	s.Patch(site, `spec: {distributionConfig: {defaultCacheBehavior: {originRequestPolicyRef: {from: {name: api}},
  functionAssociations: {items: [{eventType: viewer-request, functionRef: {from: {name: pass}}}]}}}}`)
	policy := s.Apply(manifest("OriginRequestPolicy", "api", requestPolicy))
	function := s.Apply(manifest("Function", "pass",
		"name: pass, functionConfig: {runtime: cloudfront-js-2.0}, "+code("first")))
	s.Annotate(function, "cloudfront.services.k8s.aws/auto-publish", "true")
	s.WaitReady(site, policy, function)
	s.WantCalls(awsproxy.Match{Operation: "CreateDistributionWithTags"}, 1)
	s.Delete(function, policy, site)
	s.WaitGone(site, policy, function)
}

func TestATenantAsksForOneCertificateAndKeepsItsWebACL(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	template := s.Apply(manifest("Distribution", "template", distributionSpec("connectionMode: tenant-only")))
	s.Patch(template, "spec: {distributionConfig: {defaultCacheBehavior: {cachePolicyID: managed, minTTL: null, "+
		"forwardedValues: null}}}")
	o := s.Apply(manifest("DistributionTenant", "bakery", `name: bakery, distributionRef: {from: {name: template}},
  domains: [{domain: Bakery.example.com}], managedCertificateRequest: {validationTokenHost: cloudfront},
  customizations: {webACL: {action: override, arn: acl}}`))
	s.WaitReady(template, o)
	action := func(patch string) string {
		s.Patch(o, patch)
		s.WaitReady(o)
		out, err := client.GetDistributionTenant(t.Context(), &cloudfront.GetDistributionTenantInput{Identifier: id(o)})
		s.Must(err)
		if custom := out.DistributionTenant.Customizations; custom != nil && custom.WebAcl != nil {
			return string(custom.WebAcl.Action)
		}
		return ""
	}
	suite.Want(t, "the action", action("spec: {customizations: null, parameters: [{name: a, value: b}]}"), "override")
	suite.Want(t, "the action", action("spec: {customizations: {webACL: {action: disable}}}"), "disable")
	suite.Want(t, "the action", action(`spec: {customizations: {webACL: {action: ""}}}`), "")
	s.WantIdle()
	s.Delete(o, template)
	s.WaitGone(o, template)
	s.WantCalls(awsproxy.Match{Writes: true, Contains: "ValidationTokenHost"}, 1)
}

func TestAFunctionAsACKFillsItIsAdopted(t *testing.T) {
	t.Parallel()
	s, _ := simulate(t)
	s.CreateThenAdopt("cloudfront", "Function",
		`name: pass, functionConfig: {comment: "", runtime: cloudfront-js-1.0}, `+code("first"), "TagResource")
}

func TestADistributionAsACKFillsItIsAdopted(t *testing.T) {
	t.Parallel()
	s, _ := simulate(t)
	s.CreateThenAdopt("cloudfront", "Distribution", `tags: [{key: team, value: shop}], distributionConfig: {
  aliases: {}, cacheBehaviors: {}, comment: "", continuousDeploymentPolicyID: "", customErrorResponses: {},
  defaultRootObject: "", enabled: true, httpVersion: http2, isIPV6Enabled: true, originGroups: {}, staging: false,
  logging: {bucket: "", enabled: false, includeCookies: false, prefix: ""}, priceClass: PriceClass_All, webACLID: "",
  restrictions: {geoRestriction: {restrictionType: none}},
  viewerCertificate: {certificateSource: cloudfront, cloudFrontDefaultCertificate: true,
    minimumProtocolVersion: TLSv1, sslSupportMethod: vip},
  origins: {items: [{id: s, domainName: b.s3.amazonaws.com, connectionAttempts: 3, connectionTimeout: 10,
  customHeaders: {},
    originAccessControlID: "", originPath: "", originShield: {enabled: false},
  s3OriginConfig: {originAccessIdentity: ""}}]},
  defaultCacheBehavior: {targetOriginID: s, viewerProtocolPolicy: allow-all, compress: false, smoothStreaming: false,
    allowedMethods: {items: [GET, HEAD], cachedMethods: {items: [GET, HEAD]}}, fieldLevelEncryptionID: "",
    minTTL: 0, defaultTTL: 86400, maxTTL: 31536000, functionAssociations: {}, lambdaFunctionAssociations: {},
    forwardedValues: {cookies: {forward: none}, headers: {}, queryString: false, queryStringCacheKeys: {}},
    trustedKeyGroups: {enabled: false}, trustedSigners: {enabled: false}}}`, "TagResource")
}

func TestTheSearchPassesOverASharedVPCOrigin(t *testing.T) {
	t.Parallel()
	s, _ := simulate(t)
	moto.Fake(s.AWS, func(f *fakecloudfront.Fake) {
		f.SharedVPCOrigin = "arn:aws:cloudfront::999988887777:vpcorigin/shared"
	})
	create := awsproxy.Operation("CreateVpcOrigin")
	s.AWS.Add(awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.LoseReply()})
	s.MakeReady("VPCOrigin", "shop", `vpcOriginEndpointConfig: {name: shop, arn: balancer, httpPort: 80, httpsPort: 443,
  originProtocolPolicy: http-only}`)
	s.WantCalls(create, 1)
}

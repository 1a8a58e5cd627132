package wafv2_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

var updates = awsproxy.Match{Operation: "UpdateWebACL"}

func rule(action, statement string) string {
	return fmt.Sprintf(
		"rules: [{name: r, priority: 0, action: {%s: {}}, %s, statement: {%s}}]",
		action,
		visible,
		statement,
	)
}

// matching looks for /a.
func matching(field string) string {
	return "byteMatchStatement: {fieldToMatch: {" + field + "}, searchString: L2E=, positionalConstraint: EXACTLY, " +
		"textTransformations: [{priority: 0, type: NONE}]}"
}

// changeOutside edits the web ACL shop as the console does.
func (s simulation) changeOutside(change func(*wafv2.UpdateWebACLInput)) {
	s.T.Helper()
	has, err := getWebACL(s.T.Context(), s.client, "shop")
	s.Must(err)
	acl := has.WebACL
	input := &wafv2.UpdateWebACLInput{
		Scope: regional, Name: acl.Name, Id: acl.Id, LockToken: has.LockToken,
		DefaultAction: acl.DefaultAction, VisibilityConfig: acl.VisibilityConfig, Rules: acl.Rules,
	}
	change(input)
	_, err = s.client.UpdateWebACL(s.T.Context(), input)
	s.Must(err)
}

// wantShop looks for texts in the JSON of the web ACL shop. One that starts with ! must be missing.
func (s simulation) wantShop(texts ...string) {
	s.T.Helper()
	has, err := getWebACL(s.T.Context(), s.client, "shop")
	s.Must(err)
	all, err := json.Marshal(has.WebACL)
	s.Must(err)
	for _, text := range texts {
		if text, missing := strings.CutPrefix(text, "!"); strings.Contains(string(all), text) == missing {
			s.T.Fatalf("%s should be missing (%t) from %s", text, missing, all)
		}
	}
}

func TestEmptyObjectsCount(t *testing.T) {
	s := simulate(t)
	o := s.webACL("shop", rule("allow", matching("method: {}")))
	s.Patch(o, "spec: {"+rule("block", matching("method: {}"))+"}")
	s.WaitReady(o)
	s.wantShop(`"Action":{"Allow":null,"Block":{`)
	s.Patch(o, "spec: {"+rule("block", matching("uriPath: {}"))+"}")
	s.WaitReady(o)
	s.wantShop(`"UriPath":{}`, `"Method":null`)
	s.Patch(o, "spec: {defaultAction: {allow: null, block: {}}}")
	s.WaitReady(o)
	s.wantShop(`"DefaultAction":{"Allow":null,"Block":{`)

	s.changeOutside(
		func(in *wafv2.UpdateWebACLInput) { in.Rules[0].Action = &types.RuleAction{Count: &types.CountAction{}} },
	)
	s.Run(12 * time.Hour)
	s.wantShop(`"Action":{"Allow":null,"Block":{`)
	s.WantIdle()
	s.WantCalls(updates, 4)
}

func TestANestedStatementIsTextOrAnObject(t *testing.T) {
	s := simulate(t)
	inner := "{statement: {" + matching("singleHeader: {name: User-Agent}") + "}}"
	o := s.webACL("shop", rule("block", "notStatement: '"+inner+"'"))
	s.wantShop("user-agent")
	s.Patch(o, "spec: {"+rule("block", "notStatement: "+inner)+"}")
	s.WaitReady(o)
	s.WantIdle()
	s.WantCalls(updates, 0)

	limit := "rateBasedStatement: {limit: 100, aggregateKeyType: IP, scopeDownStatement: "
	s.Patch(
		o,
		"spec: {"+rule(
			"block",
			limit+`'{"GeoMatchStatement": {"CountryCodes": ["NO"], "ForwardedIPConfig": null}}'}`,
		)+"}",
	)
	s.WaitReady(o)
	s.wantShop(`["NO"]`)
	for text, fault := range map[string]string{
		"geoMatch: {}": "geoMatch", "geoMatchStatement: {countryCodes: [NO]}": "countryCodes",
		"ipSetReferenceStatement: {ipSetRef: {from: {name: office}}}": "spec.substitutions",
	} {
		s.Patch(o, "spec: {"+rule("block", limit+"'"+text+"'}")+"}")
		s.WaitTerminal(o, "InvalidSpec", fault)
	}
	s.WantCalls(updates, 1)
}

// Reported in hashicorp/terraform-provider-aws#31670.
func TestAnUpdateCarriesWhatSpecOmits(t *testing.T) {
	s := simulate(t)
	o := s.webACL("shop", "description: old, "+rule("block", matching("method: {}")))
	s.changeOutside(func(in *wafv2.UpdateWebACLInput) {
		shields := in.Rules[0]
		shields.Name, shields.Priority = new("ShieldMitigationRuleGroup_1"), 10000000
		in.Description, in.TokenDomains, in.Rules = new("old"), []string{"example.com"}, append(in.Rules, shields)
	})
	s.WantIdle()
	s.Patch(o, "spec: {description: null, rules: null}")
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.rules")
	s.wantShop("!old", "example.com", "Shield", `"Name":"r"`)
	s.Patch(o, "spec: {rules: []}")
	s.WaitReady(o)
	s.wantShop("example.com", "Shield", `!"Name":"r"`)
	s.WantIdle()
}

func TestAChangeBetweenReadAndWriteIsNotLost(t *testing.T) {
	s := simulate(t)
	o := s.webACL("shop", "")
	s.AWS.Add(awsproxy.Rule{Match: updates, Times: 1, Effect: awsproxy.Before(func() {
		s.changeOutside(func(in *wafv2.UpdateWebACLInput) { in.TokenDomains = []string{"example.com"} })
	})})
	s.Patch(o, "spec: {description: new}")
	s.WaitReady(o)
	s.wantShop("example.com", `"new"`)
}

func TestLoggingIsOnlyEverTheWebACLsOwn(t *testing.T) {
	s := simulate(t)
	other := s.webACL("other", "")
	o := s.webACL("shop", `loggingConfiguration: {resourceARN: "`+*other.ARN()+`", managedByFirewallManager: false,
		logDestinationConfigs: ["arn:aws:logs:us-west-2:111122223333:log-group:aws-waf-logs-shop:*"],
		redactedFields: [{method: {}}]}`)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "PutLoggingConfiguration", Contains: "webacl/shop"}, 1)
	s.Patch(o, "spec: {loggingConfiguration: {redactedFields: [{queryString: {}}]}}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "PutLoggingConfiguration", Contains: "QueryString"}, 1)
	s.Patch(o, "spec: {loggingConfiguration: null}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "DeleteLoggingConfiguration"}, 1)
}

func TestRedactionEndsOnlyWithAnEmptyList(t *testing.T) {
	s := simulate(t)
	o := s.webACL("shop", `loggingConfiguration: {logDestinationConfigs: ["arn:aws:s3:::aws-waf-logs-old"],
		redactedFields: [{singleHeader: {name: authorization}}]}`)
	wantLogging := func(bucket string, redacted int) {
		t.Helper()
		has, err := s.client.GetLoggingConfiguration(t.Context(),
			&wafv2.GetLoggingConfigurationInput{ResourceArn: o.ARN()})
		s.Must(err)
		suite.Want(t, "the bucket", has.LoggingConfiguration.LogDestinationConfigs[0], "arn:aws:s3:::"+bucket)
		suite.Want(t, "the redacted fields", len(has.LoggingConfiguration.RedactedFields), redacted)
	}
	s.Edit(o, `loggingConfiguration: {logDestinationConfigs: ["arn:aws:s3:::aws-waf-logs-new"], redactedFields: null}`)
	s.WaitAdvisory(o, "redactedFields")
	wantLogging("aws-waf-logs-new", 1)
	s.Edit(o, "loggingConfiguration: {redactedFields: []}")
	wantLogging("aws-waf-logs-new", 0)
}

func TestAnEmptyListOfRedactionsKeepsLoggingThatSpecOmits(t *testing.T) {
	s := simulate(t)
	o := s.webACL("shop", "")
	_, err := s.client.PutLoggingConfiguration(t.Context(), &wafv2.PutLoggingConfigurationInput{
		LoggingConfiguration: &types.LoggingConfiguration{
			ResourceArn: o.ARN(), LogDestinationConfigs: []string{"arn:aws:s3:::aws-waf-logs-all"},
		},
	})
	s.Must(err)
	s.Edit(o, "loggingConfiguration: {redactedFields: []}")
	s.WantCalls(awsproxy.Operation("DeleteLoggingConfiguration"), 0)
}

func TestAWebACLAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("wafv2", "WebACL", `name: shop, scope: REGIONAL, description: "", `+visible+
		", defaultAction: {block: {}}, tags: [{key: team, value: shop}], "+
		rule(
			"count",
			"andStatement: 'statements: [{"+matching("method: {}")+"}, {"+matching("uriPath: {}")+"}]'",
		), "TagResource")
}

func TestWebACLsAndRuleGroupsOutlastACrashOrALostReply(t *testing.T) {
	for kind, spec := range map[string]string{"WebACL": "defaultAction: {allow: {}}", "RuleGroup": "capacity: 10"} {
		for _, fault := range []string{"crash", "lost reply"} {
			t.Run(kind+" "+fault, func(t *testing.T) {
				s := simulate(t)
				for _, verb := range []string{"Create", "Update", "Delete"} {
					effect := awsproxy.LoseReply()
					if fault == "crash" {
						effect = awsproxy.After(s.Kill)
					}
					s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: verb + kind}, Times: 1, Effect: effect})
				}
				o := s.apply(kind, "shop", "name: shop, scope: REGIONAL, "+visible+", "+spec)
				s.WaitReady(o)
				s.Patch(o, "spec: {"+rule("block", matching("method: {}"))+"}")
				s.WaitReady(o)
				s.Delete(o)
				s.WaitGone(o)
				for _, verb := range []string{"Create", "Update", "Delete"} {
					s.WantCalls(awsproxy.Match{Operation: verb + kind}, 1)
				}
			})
		}
	}
}

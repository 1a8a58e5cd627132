package webacl

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/wafv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/wafv2/internal/rules"
	"github.com/ackord/ackord/services/wafv2/internal/scope"
)

// normalize drops the empty values that WAF does not take, and what only WAF can say of a logging configuration.
func normalize(spec *api.WebACLSpec) {
	spec.Description = convert.NonZero(convert.Value(spec.Description))
	if len(spec.CustomResponseBodies) == 0 {
		spec.CustomResponseBodies = nil
	}
	if logging := spec.LoggingConfiguration; logging != nil {
		logging.ResourceARN, logging.ManagedByFirewallManager = nil, nil
		for index, destination := range logging.LogDestinationConfigs {
			// CloudWatch Logs ends a group's ARN so.
			logging.LogDestinationConfigs[index] = strings.TrimSuffix(destination, ":*")
		}
	}
}

func explainScope(ctx context.Context, c *call, next op) error { return scope.Explain(ctx, c, next) }

func checkReferences(ctx context.Context, c *call, next op) error {
	if err := rules.CheckReferences(c.Spec.Rules); err != nil {
		return err
	}
	return next(ctx, c)
}

// isShields reports whether Shield Advanced has added a rule, to fend off attacks.
func isShields(rule api.Rule) bool {
	return strings.HasPrefix(convert.Value(rule.Name), "ShieldMitigationRuleGroup_")
}

func compareRules(c *call, _ *types.WebACL) error {
	c.Status.ShieldMitigation = convert.NonZero(slices.ContainsFunc(c.Observed.Rules, isShields))
	if !slices.ContainsFunc(c.Desired.Rules, isShields) {
		c.Observed.Rules = slices.DeleteFunc(c.Observed.Rules, isShields)
	}
	rules.Respell(c.Observed.Rules, c.Desired.Rules)
	if rules.Differ(c.Observed.Rules, c.Desired.Rules) {
		c.Resend = append(c.Resend, "spec.rules")
	}
	// Both actions may be empty objects.
	if wanted := c.Desired.DefaultAction; wanted != nil &&
		(wanted.Block == nil) != (convert.Value(c.Observed.DefaultAction).Block == nil) {
		c.Resend = append(c.Resend, "spec.defaultAction")
	}
	return nil
}

// keepShieldRules sends back the rules that compareRules has hidden. The lock token covers this read too.
func keepShieldRules(ctx context.Context, c *call, next op) error {
	if convert.Value(c.Status.ShieldMitigation) && !slices.ContainsFunc(c.Spec.Rules, isShields) {
		current, err := c.Client.GetWebACL(ctx, &sdk.GetWebACLInput{
			Id: c.Status.ID, Name: c.Spec.Name, Scope: types.Scope(convert.Value(c.Spec.Scope)),
		})
		if err != nil {
			return err
		}
		if current.WebACL == nil {
			return parts.ErrEmptyReply
		}
		c.Spec.Rules = append(
			c.Spec.Rules,
			convert.Where(convert.Slice(current.WebACL.Rules, ruleFromSDK), isShields)...)
	}
	return checkReferences(ctx, c, next)
}

func logOwnTraffic(c *call, input *sdk.PutLoggingConfigurationInput) error {
	convert.Ensure(&input.LoggingConfiguration).ResourceArn = &c.ARN
	return nil
}

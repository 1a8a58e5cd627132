package rulegroup

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/wafv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/wafv2/internal/rules"
	"github.com/ackord/ackord/services/wafv2/internal/scope"
)

// normalize drops the empty values that WAF does not take.
func normalize(spec *api.RuleGroupSpec) {
	spec.Description = convert.NonZero(convert.Value(spec.Description))
	if len(spec.CustomResponseBodies) == 0 {
		spec.CustomResponseBodies = nil
	}
}

func explainScope(ctx context.Context, c *call, next op) error { return scope.Explain(ctx, c, next) }

func checkReferences(ctx context.Context, c *call, next op) error {
	if err := rules.CheckReferences(c.Spec.Rules); err != nil {
		return err
	}
	return next(ctx, c)
}

func compareRules(c *call, _ *types.RuleGroup) error {
	rules.Respell(c.Observed.Rules, c.Desired.Rules)
	if rules.Differ(c.Observed.Rules, c.Desired.Rules) {
		c.Resend = append(c.Resend, "spec.rules")
	}
	return nil
}

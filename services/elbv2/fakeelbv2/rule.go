package fakeelbv2

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
)

func checkActions(actions []types.Action, creating bool) error {
	for _, action := range actions {
		// API reference, Action: with both forms of a forward, they must name the same single group.
		if long := action.ForwardConfig; long != nil && action.TargetGroupArn != nil &&
			(len(long.TargetGroups) != 1 || *long.TargetGroups[0].TargetGroupArn != *action.TargetGroupArn) {
			return invalid("You must specify the same target group in ForwardConfig and TargetGroupArn")
		}
		// API reference, AuthenticateOidcActionConfig: a create needs the secret; an update may use the existing one.
		if oidc := action.AuthenticateOidcConfig; oidc != nil {
			if keeps := aws.ToBool(
				oidc.UseExistingClientSecret,
			); keeps == (oidc.ClientSecret != nil) ||
				keeps && creating {
				return invalid("You must either specify a client secret or set UseExistingClientSecret to true")
			}
		}
	}
	return nil
}

func showActions(actions []types.Action) {
	for index := range actions {
		action := &actions[index]
		// Reported in crossplane-contrib/provider-upjet-aws#1771: a forward to one group is reported in both forms.
		if action.TargetGroupArn != nil && action.ForwardConfig == nil {
			action.ForwardConfig = &types.ForwardActionConfig{
				TargetGroups: []types.TargetGroupTuple{
					{TargetGroupArn: action.TargetGroupArn, Weight: aws.Int32(1)},
				},
				TargetGroupStickinessConfig: &types.TargetGroupStickinessConfig{Enabled: new(false)},
			}
		}
		if long := action.ForwardConfig; long != nil && len(long.TargetGroups) == 1 {
			action.TargetGroupArn = long.TargetGroups[0].TargetGroupArn
		}
		// Assumed: a redirect shows the parts that it leaves as they are.
		if to := action.RedirectConfig; to != nil {
			to.Host, to.Path = cmp.Or(to.Host, new("#{host}")), cmp.Or(to.Path, new("/#{path}"))
		}
		if oidc := action.AuthenticateOidcConfig; oidc != nil {
			// Assumed: the secret is never shown.
			oidc.ClientSecret, oidc.UseExistingClientSecret = nil, nil
			// API reference, AuthenticateOidcActionConfig: the default scope is openid.
			oidc.Scope = cmp.Or(oidc.Scope, new("openid"))
		}
	}
}

func checkConditions(conditions []types.RuleCondition) error {
	for _, condition := range conditions {
		// Reported in aws-controllers-k8s/community#2759: a write takes one of the two forms, and a read has both.
		if len(condition.Values) > 0 && (condition.HostHeaderConfig != nil || condition.PathPatternConfig != nil) {
			return invalid("You cannot provide both Values and a config for a condition")
		}
	}
	return nil
}

// showCondition gives one on the host or the path in both forms.
func showCondition(condition *types.RuleCondition) {
	switch aws.ToString(condition.Field) {
	case "host-header":
		config := cmp.Or(condition.HostHeaderConfig, &types.HostHeaderConditionConfig{Values: condition.Values})
		// Assumed: hosts are kept in lower case.
		for index, host := range config.Values {
			config.Values[index] = strings.ToLower(host)
		}
		condition.HostHeaderConfig, condition.Values = config, config.Values
	case "path-pattern":
		config := cmp.Or(condition.PathPatternConfig, &types.PathPatternConditionConfig{Values: condition.Values})
		// Reported in go-to-k/cdk-real-drift#330: paths come in an order of AWS's own.
		slices.Reverse(config.Values)
		condition.PathPatternConfig, condition.Values = config, config.Values
	}
}

// CreateRule checks the forms, and keeps the transforms.
func (f *Fake) CreateRule(ctx context.Context, in *elb.CreateRuleInput) (*elb.CreateRuleOutput, error) {
	if err := cmp.Or(checkActions(in.Actions, true), checkConditions(in.Conditions)); err != nil {
		return nil, err
	}
	transforms := in.Transforms
	in.Transforms = nil
	out, err := f.moto.CreateRule(ctx, in)
	if err == nil {
		f.transforms[*out.Rules[0].RuleArn] = transforms
	}
	return out, err
}

// ModifyRule checks the forms, and keeps the transforms.
func (f *Fake) ModifyRule(ctx context.Context, in *elb.ModifyRuleInput) (*elb.ModifyRuleOutput, error) {
	if err := cmp.Or(checkActions(in.Actions, false), checkConditions(in.Conditions)); err != nil {
		return nil, err
	}
	// API reference, ModifyRule: only ResetTransforms removes them all.
	if len(in.Transforms) > 0 || aws.ToBool(in.ResetTransforms) {
		f.transforms[*in.RuleArn] = in.Transforms
	}
	if len(in.Actions)+len(in.Conditions) == 0 {
		return &elb.ModifyRuleOutput{}, nil
	}
	return f.moto.ModifyRule(
		ctx,
		&elb.ModifyRuleInput{RuleArn: in.RuleArn, Actions: in.Actions, Conditions: in.Conditions},
	)
}

// DescribeRules reports as AWS does.
func (f *Fake) DescribeRules(ctx context.Context, in *elb.DescribeRulesInput) (*elb.DescribeRulesOutput, error) {
	out, err := f.moto.DescribeRules(ctx, in)
	if err != nil {
		return nil, err
	}
	for index, rule := range out.Rules {
		out.Rules[index].Transforms = f.transforms[*rule.RuleArn]
		showActions(rule.Actions)
		for index := range rule.Conditions {
			showCondition(&rule.Conditions[index])
		}
	}
	return out, nil
}

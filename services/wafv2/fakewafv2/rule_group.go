package fakewafv2

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"
)

// CreateRuleGroup implements the operation.
func (f *Fake) CreateRuleGroup(
	_ context.Context,
	in *wafv2.CreateRuleGroupInput,
) (*wafv2.CreateRuleGroupOutput, error) {
	e, err := f.create("rulegroup", in.Scope, in.Name, in.Tags, encode(in))
	if err != nil {
		return nil, err
	}
	e.fixed = encode(map[string]*int64{"Capacity": in.Capacity})
	return &wafv2.CreateRuleGroupOutput{Summary: show[types.RuleGroupSummary](e)}, nil
}

// GetRuleGroup implements the operation.
func (f *Fake) GetRuleGroup(_ context.Context, in *wafv2.GetRuleGroupInput) (*wafv2.GetRuleGroupOutput, error) {
	e, err := f.byARN(f.arnOf("rulegroup", in.Scope, in.Name, in.Id))
	if err != nil {
		return nil, err
	}
	shown := show[types.RuleGroup](e)
	// Assumed: no description is reported as an empty one.
	shown.Description = cmp.Or(shown.Description, new(""))
	showRules(shown.Rules)
	return &wafv2.GetRuleGroupOutput{RuleGroup: shown, LockToken: &e.lock}, nil
}

// ListRuleGroups implements the operation.
func (f *Fake) ListRuleGroups(_ context.Context, in *wafv2.ListRuleGroupsInput) (*wafv2.ListRuleGroupsOutput, error) {
	page, next, err := f.list("rulegroup", in.Scope, in.NextMarker)
	out := &wafv2.ListRuleGroupsOutput{RuleGroups: []types.RuleGroupSummary{}, NextMarker: next}
	for _, e := range page {
		out.RuleGroups = append(out.RuleGroups, *show[types.RuleGroupSummary](e))
	}
	return out, err
}

// UpdateRuleGroup implements the operation.
func (f *Fake) UpdateRuleGroup(
	_ context.Context,
	in *wafv2.UpdateRuleGroupInput,
) (*wafv2.UpdateRuleGroupOutput, error) {
	lock, err := f.update(f.arnOf("rulegroup", in.Scope, in.Name, in.Id), in.LockToken, encode(in))
	return &wafv2.UpdateRuleGroupOutput{NextLockToken: lock}, err
}

// DeleteRuleGroup implements the operation.
func (f *Fake) DeleteRuleGroup(
	_ context.Context,
	in *wafv2.DeleteRuleGroupInput,
) (*wafv2.DeleteRuleGroupOutput, error) {
	return &wafv2.DeleteRuleGroupOutput{}, f.remove(f.arnOf("rulegroup", in.Scope, in.Name, in.Id), in.LockToken)
}

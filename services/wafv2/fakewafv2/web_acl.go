package fakewafv2

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"
)

// CreateWebACL implements the operation.
func (f *Fake) CreateWebACL(_ context.Context, in *wafv2.CreateWebACLInput) (*wafv2.CreateWebACLOutput, error) {
	e, err := f.create("webacl", in.Scope, in.Name, in.Tags, encode(in))
	if err != nil {
		return nil, err
	}
	e.fixed = encode(map[string]*types.ApplicationConfig{"ApplicationConfig": in.ApplicationConfig})
	return &wafv2.CreateWebACLOutput{Summary: show[types.WebACLSummary](e)}, nil
}

// GetWebACL implements the operation.
func (f *Fake) GetWebACL(_ context.Context, in *wafv2.GetWebACLInput) (*wafv2.GetWebACLOutput, error) {
	e, err := f.byARN(f.arnOf("webacl", in.Scope, in.Name, in.Id))
	if err != nil {
		return nil, err
	}
	shown := show[types.WebACL](e)
	// Reported in go-to-k/cdk-real-drift#265: no description is reported as an empty one.
	shown.Description = cmp.Or(shown.Description, new(""))
	// Reported in go-to-k/cdk-real-drift#447: every web ACL has this.
	shown.OnSourceDDoSProtectionConfig = cmp.Or(shown.OnSourceDDoSProtectionConfig,
		&types.OnSourceDDoSProtectionConfig{ALBLowReputationMode: types.LowReputationModeActiveUnderDdos})
	showRules(shown.Rules)
	return &wafv2.GetWebACLOutput{WebACL: shown, LockToken: &e.lock}, nil
}

// ListWebACLs implements the operation.
func (f *Fake) ListWebACLs(_ context.Context, in *wafv2.ListWebACLsInput) (*wafv2.ListWebACLsOutput, error) {
	page, next, err := f.list("webacl", in.Scope, in.NextMarker)
	out := &wafv2.ListWebACLsOutput{WebACLs: []types.WebACLSummary{}, NextMarker: next}
	for _, e := range page {
		out.WebACLs = append(out.WebACLs, *show[types.WebACLSummary](e))
	}
	return out, err
}

// UpdateWebACL implements the operation.
func (f *Fake) UpdateWebACL(_ context.Context, in *wafv2.UpdateWebACLInput) (*wafv2.UpdateWebACLOutput, error) {
	lock, err := f.update(f.arnOf("webacl", in.Scope, in.Name, in.Id), in.LockToken, encode(in))
	return &wafv2.UpdateWebACLOutput{NextLockToken: lock}, err
}

// DeleteWebACL implements the operation.
func (f *Fake) DeleteWebACL(_ context.Context, in *wafv2.DeleteWebACLInput) (*wafv2.DeleteWebACLOutput, error) {
	return &wafv2.DeleteWebACLOutput{}, f.remove(f.arnOf("webacl", in.Scope, in.Name, in.Id), in.LockToken)
}

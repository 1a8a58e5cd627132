package fakewafv2

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"
)

// CreateIPSet implements the operation.
func (f *Fake) CreateIPSet(_ context.Context, in *wafv2.CreateIPSetInput) (*wafv2.CreateIPSetOutput, error) {
	e, err := f.create("ipset", in.Scope, in.Name, in.Tags, encode(in))
	if err != nil {
		return nil, err
	}
	e.fixed = encode(map[string]types.IPAddressVersion{"IPAddressVersion": in.IPAddressVersion})
	return &wafv2.CreateIPSetOutput{Summary: show[types.IPSetSummary](e)}, nil
}

// GetIPSet implements the operation.
func (f *Fake) GetIPSet(_ context.Context, in *wafv2.GetIPSetInput) (*wafv2.GetIPSetOutput, error) {
	e, err := f.byARN(f.arnOf("ipset", in.Scope, in.Name, in.Id))
	if err != nil {
		return nil, err
	}
	shown := show[types.IPSet](e)
	// Assumed: no description is reported as an empty one.
	shown.Description = cmp.Or(shown.Description, new(""))
	// Assumed: the addresses come in an order of AWS's own.
	slices.Reverse(shown.Addresses)
	return &wafv2.GetIPSetOutput{IPSet: shown, LockToken: &e.lock}, nil
}

// ListIPSets implements the operation.
func (f *Fake) ListIPSets(_ context.Context, in *wafv2.ListIPSetsInput) (*wafv2.ListIPSetsOutput, error) {
	page, next, err := f.list("ipset", in.Scope, in.NextMarker)
	out := &wafv2.ListIPSetsOutput{IPSets: []types.IPSetSummary{}, NextMarker: next}
	for _, e := range page {
		out.IPSets = append(out.IPSets, *show[types.IPSetSummary](e))
	}
	return out, err
}

// UpdateIPSet implements the operation.
func (f *Fake) UpdateIPSet(_ context.Context, in *wafv2.UpdateIPSetInput) (*wafv2.UpdateIPSetOutput, error) {
	lock, err := f.update(f.arnOf("ipset", in.Scope, in.Name, in.Id), in.LockToken, encode(in))
	return &wafv2.UpdateIPSetOutput{NextLockToken: lock}, err
}

// DeleteIPSet implements the operation.
func (f *Fake) DeleteIPSet(_ context.Context, in *wafv2.DeleteIPSetInput) (*wafv2.DeleteIPSetOutput, error) {
	return &wafv2.DeleteIPSetOutput{}, f.remove(f.arnOf("ipset", in.Scope, in.Name, in.Id), in.LockToken)
}

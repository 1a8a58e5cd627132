package fakessm

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

// parameter holds what moto does not keep as AWS does.
type parameter struct {
	tier     types.ParameterTier
	policies []types.ParameterInlinePolicy
	// listed is when DescribeParameters shows the last write.
	listed time.Time
}

// PutParameter keeps the tier and the policies.
func (f *Fake) PutParameter(ctx context.Context, in *sdk.PutParameterInput) (*sdk.PutParameterOutput, error) {
	next := convert.Value(f.parameters[*in.Name])
	// API reference, PutParameter: policies stay until new ones or an empty one are sent.
	if in.Policies != nil {
		var policies []json.RawMessage
		if json.Unmarshal([]byte(*in.Policies), &policies) != nil || len(policies) == 0 {
			return nil, &types.InvalidPolicyTypeException{Message: new("Policies must be a JSON array of policies.")}
		}
		next.policies = nil
		// Assumed: they are listed in another order.
		for _, text := range slices.Backward(policies) {
			var policy struct{ Type string }
			if json.Unmarshal(text, &policy) == nil && policy.Type != "" {
				next.policies = append(
					next.policies,
					types.ParameterInlinePolicy{PolicyText: new(string(text)), PolicyType: &policy.Type},
				)
			}
		}
	}
	// API reference, PutParameter: the tier is standard unless it is said, policies and over 4 KB need the advanced
	// one,
	// Intelligent-Tiering picks one, and there is no way back from advanced.
	needsAdvanced := next.tier == types.ParameterTierAdvanced || in.Policies != nil || len(*in.Value) > 4096
	next.tier = types.ParameterTierStandard
	if in.Tier == types.ParameterTierAdvanced || in.Tier == types.ParameterTierIntelligentTiering && needsAdvanced {
		next.tier = types.ParameterTierAdvanced
	} else if needsAdvanced {
		return nil, fake.Errorf("ValidationException", "This parameter needs the advanced-parameter tier.")
	}
	in.Tier, in.Policies = next.tier, nil
	out, err := f.moto.PutParameter(ctx, in)
	if err == nil {
		next.listed = f.In(2 * time.Second)
		f.parameters[*in.Name] = &next
	}
	return out, err
}

// DeleteParameter forgets what PutParameter kept.
func (f *Fake) DeleteParameter(ctx context.Context, in *sdk.DeleteParameterInput) (*sdk.DeleteParameterOutput, error) {
	delete(f.parameters, *in.Name)
	return f.moto.DeleteParameter(ctx, in)
}

// DescribeParameters lags, and starts with an empty page.
func (f *Fake) DescribeParameters(
	ctx context.Context,
	in *sdk.DescribeParametersInput,
) (*sdk.DescribeParametersOutput, error) {
	// Reported in minamijoyo/myaws#31: a filtered list has empty pages.
	if in.NextToken == nil && len(in.ParameterFilters) > 0 {
		return &sdk.DescribeParametersOutput{NextToken: new("0")}, nil
	}
	out, err := f.moto.DescribeParameters(ctx, in)
	if err != nil {
		return nil, err
	}
	for index := range out.Parameters {
		item := &out.Parameters[index]
		kept := convert.Value(f.parameters[*item.Name])
		item.Tier, item.Policies = kept.tier, kept.policies
		// Assumed: for a moment it shows the version before.
		if !f.Passed(kept.listed) {
			item.Version, item.Description = item.Version-1, new("stale")
		}
	}
	return out, nil
}

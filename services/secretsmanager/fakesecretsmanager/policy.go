package fakesecretsmanager

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"
)

type statement struct {
	Effect               string
	Principal, Condition json.RawMessage
}

func (s statement) isPublic() bool {
	return s.Effect == "Allow" && string(s.Principal) == `"*"` && s.Condition == nil
}

// GetResourcePolicy goes by the secret's state.
func (f *Fake) GetResourcePolicy(
	ctx context.Context, in *sdk.GetResourcePolicyInput,
) (*sdk.GetResourcePolicyOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#23998: the policy cannot be read while a deletion is scheduled.
	if _, err := f.writable(ctx, in.SecretId); err != nil {
		return nil, err
	}
	return f.moto.GetResourcePolicy(ctx, in)
}

// PutResourcePolicy checks the policy, and respells it.
func (f *Fake) PutResourcePolicy(
	ctx context.Context, in *sdk.PutResourcePolicyInput,
) (*sdk.PutResourcePolicyOutput, error) {
	if _, err := f.writable(ctx, in.SecretId); err != nil {
		return nil, err
	}
	var policy struct{ Statement []statement }
	// API reference, PutResourcePolicy: a policy with a syntax error is refused.
	if json.Unmarshal([]byte(*in.ResourcePolicy), &policy) != nil {
		return nil, &types.MalformedPolicyDocumentException{Message: new("This resource policy contains a syntax error.")}
	}
	// API reference, PutResourcePolicy: a wildcard for the principal is refused, but only if the call asks for that.
	if aws.ToBool(in.BlockPublicPolicy) && slices.ContainsFunc(policy.Statement, statement.isPublic) {
		return nil, &types.PublicPolicyException{Message: new("The resource policy grants public access.")}
	}
	// Assumed: it comes back with other spacing.
	text, err := json.MarshalIndent(json.RawMessage(*in.ResourcePolicy), "", "  ")
	if err != nil {
		return nil, err
	}
	return f.moto.PutResourcePolicy(ctx, &sdk.PutResourcePolicyInput{
		SecretId: in.SecretId, ResourcePolicy: new(string(text)),
	})
}

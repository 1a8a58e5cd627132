package user

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/iam/internal/policy"
	"github.com/ackord/ackord/services/iam/internal/usage"
)

func steadyLastUsed(ctx context.Context, c *call, next op) error {
	stored := c.Status.PasswordLastUsed
	err := next(ctx, c)
	if usage.Recent(stored, c.Status.PasswordLastUsed) {
		c.Status.PasswordLastUsed = stored
	}
	return err
}

func readInlinePolicies(ctx context.Context, c *call) (err error) {
	c.Observed.InlinePolicies, err = policy.ReadInline(ctx,
		sdk.NewListUserPoliciesPaginator(c.Client, &sdk.ListUserPoliciesInput{UserName: c.Spec.Name}),
		func(page *sdk.ListUserPoliciesOutput) []string { return page.PolicyNames },
		func(name *string) (*string, error) {
			output, err := c.Client.GetUserPolicy(ctx, &sdk.GetUserPolicyInput{UserName: c.Spec.Name, PolicyName: name})
			return convert.Value(output).PolicyDocument, err
		})
	return err
}

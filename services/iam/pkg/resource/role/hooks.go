package role

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/iam/internal/policy"
	"github.com/ackord/ackord/services/iam/internal/usage"
)

func steadyLastUsed(ctx context.Context, c *call, next op) error {
	stored := c.Status.RoleLastUsed
	err := next(ctx, c)
	if usage.Recent(convert.Value(stored).LastUsedDate, convert.Value(c.Status.RoleLastUsed).LastUsedDate) {
		c.Status.RoleLastUsed = stored
	}
	return err
}

func decodeTrustPolicy(c *call, role *types.Role) error {
	c.Observed.AssumeRolePolicyDocument = policy.Decode(role.AssumeRolePolicyDocument)
	return nil
}

// resetSigninDuration turns zero, which stands for no setting, into the flag that IAM wants.
func resetSigninDuration(_ *call, input *sdk.UpdateRoleInput) error {
	if duration := input.MaxSigninSessionDuration; duration != nil && *duration == 0 {
		input.MaxSigninSessionDuration, input.ResetMaxSigninSessionDuration = nil, new(true)
	}
	return nil
}

func readInlinePolicies(ctx context.Context, c *call) (err error) {
	c.Observed.InlinePolicies, err = policy.ReadInline(ctx,
		sdk.NewListRolePoliciesPaginator(c.Client, &sdk.ListRolePoliciesInput{RoleName: c.Spec.Name}),
		func(page *sdk.ListRolePoliciesOutput) []string { return page.PolicyNames },
		func(name *string) (*string, error) {
			output, err := c.Client.GetRolePolicy(ctx, &sdk.GetRolePolicyInput{RoleName: c.Spec.Name, PolicyName: name})
			return convert.Value(output).PolicyDocument, err
		})
	return err
}

func checkNoProfileHoldsIt(ctx context.Context, c *call) error {
	output, err := c.Client.ListInstanceProfilesForRole(ctx, &sdk.ListInstanceProfilesForRoleInput{RoleName: c.Spec.Name})
	if err != nil || len(output.InstanceProfiles) == 0 {
		return err
	}
	return parts.InUsef("the instance profile %s holds the role", convert.Value(output.InstanceProfiles[0].InstanceProfileName))
}

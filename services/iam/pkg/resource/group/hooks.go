package group

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/iam/internal/policy"
)

func readInlinePolicies(ctx context.Context, c *call) (err error) {
	c.Observed.InlinePolicies, err = policy.ReadInline(ctx,
		sdk.NewListGroupPoliciesPaginator(c.Client, &sdk.ListGroupPoliciesInput{GroupName: c.Spec.Name}),
		func(page *sdk.ListGroupPoliciesOutput) []string { return page.PolicyNames },
		func(name *string) (*string, error) {
			output, err := c.Client.GetGroupPolicy(ctx, &sdk.GetGroupPolicyInput{GroupName: c.Spec.Name, PolicyName: name})
			return convert.Value(output).PolicyDocument, err
		})
	return err
}

func checkNoMembers(ctx context.Context, c *call) error {
	output, err := c.Client.GetGroup(ctx, &sdk.GetGroupInput{GroupName: c.Spec.Name})
	if err != nil || len(output.Users) == 0 {
		return err
	}
	return parts.InUsef("the group has members, such as %s; remove them in IAM", convert.Value(output.Users[0].UserName))
}

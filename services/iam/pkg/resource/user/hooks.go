package user

import (
	"cmp"
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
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

// checkNoCredentialsOrGroups looks for all that DeleteUser refuses for and that spec has no field for.
func checkNoCredentialsOrGroups(ctx context.Context, c *call) error {
	var held []string
	var failure error
	note := func(what string, count int, err error) {
		if failure = cmp.Or(failure, err); count > 0 {
			held = append(held, what)
		}
	}
	keys, err := c.Client.ListAccessKeys(ctx, &sdk.ListAccessKeysInput{UserName: c.Spec.Name})
	note("access keys", len(convert.Value(keys).AccessKeyMetadata), err)
	groups, err := c.Client.ListGroupsForUser(ctx, &sdk.ListGroupsForUserInput{UserName: c.Spec.Name})
	note("group memberships", len(convert.Value(groups).Groups), err)
	devices, err := c.Client.ListMFADevices(ctx, &sdk.ListMFADevicesInput{UserName: c.Spec.Name})
	note("MFA devices", len(convert.Value(devices).MFADevices), err)
	certificates, err := c.Client.ListSigningCertificates(ctx, &sdk.ListSigningCertificatesInput{UserName: c.Spec.Name})
	note("signing certificates", len(convert.Value(certificates).Certificates), err)
	sshKeys, err := c.Client.ListSSHPublicKeys(ctx, &sdk.ListSSHPublicKeysInput{UserName: c.Spec.Name})
	note("SSH keys", len(convert.Value(sshKeys).SSHPublicKeys), err)
	others, err := c.Client.ListServiceSpecificCredentials(ctx, &sdk.ListServiceSpecificCredentialsInput{UserName: c.Spec.Name})
	note("service-specific credentials", len(convert.Value(others).ServiceSpecificCredentials), err)
	switch _, err := c.Client.GetLoginProfile(ctx, &sdk.GetLoginProfileInput{UserName: c.Spec.Name}); {
	case err == nil:
		held = append(held, "a password")
	case !policy.IsNotFound(err):
		failure = cmp.Or(failure, err)
	}
	if len(held) > 0 {
		return parts.InUsef("the user has %s; remove them in IAM", strings.Join(held, ", "))
	}
	return failure
}

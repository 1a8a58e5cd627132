package iam_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

const (
	sqsReadOnly   = "arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess"
	securityAudit = "arn:aws:iam::aws:policy/SecurityAudit"
	readOnly      = "arn:aws:iam::aws:policy/ReadOnlyAccess"
	administrator = "arn:aws:iam::aws:policy/AdministratorAccess"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "iam", suite.Probes{
		"role.yaml": {
			Read: readRole, Created: "7200 [AmazonSQSReadOnlyAccess worker-reads-reports] [list-buckets]",
			Edit: "spec: {description: Edited, policies: null}", Edited: "7200 [worker-reads-reports] [list-buckets]",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: name(o), PolicyArn: new(administrator)}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				attached, err := c.ListAttachedRolePolicies(ctx, &iam.ListAttachedRolePoliciesInput{RoleName: name(o)})
				if err != nil {
					return err
				}
				return errors.Join(
					errOf(c.DetachRolePolicy(ctx, &iam.DetachRolePolicyInput{RoleName: name(o), PolicyArn: attached.AttachedPolicies[0].PolicyArn})),
					errOf(c.DeleteRolePolicy(ctx, &iam.DeleteRolePolicyInput{RoleName: name(o), PolicyName: new("list-buckets")})),
					errOf(c.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: name(o)})))
			}),
		},
		"policy.yaml": {
			Read: readPolicy, Created: "s3:GetObject",
			Edit: setDocument("s3:PutObject"), Edited: "s3:PutObject",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.SetDefaultPolicyVersion(ctx, &iam.SetDefaultPolicyVersionInput{PolicyArn: o.ARN(), VersionId: new("v1")}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				list, err := c.ListPolicyVersions(ctx, &iam.ListPolicyVersionsInput{PolicyArn: o.ARN()})
				if err != nil {
					return err
				}
				for _, version := range list.Versions {
					if !version.IsDefaultVersion {
						spare := &iam.DeletePolicyVersionInput{PolicyArn: o.ARN(), VersionId: version.VersionId}
						err = errors.Join(err, errOf(c.DeletePolicyVersion(ctx, spare)))
					}
				}
				return errors.Join(err, errOf(c.DeletePolicy(ctx, &iam.DeletePolicyInput{PolicyArn: o.ARN()})))
			}),
		},
		"user.yaml": {
			Read: readUser, Created: "/people/ " + readOnly + " [SecurityAudit] [list-buckets]",
			Edit:   "spec: {path: null, permissionsBoundary: " + securityAudit + ", policies: null, inlinePolicies: null}",
			Edited: "/ " + securityAudit + " [] []",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.DeleteUserPermissionsBoundary(ctx, &iam.DeleteUserPermissionsBoundaryInput{UserName: name(o)}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.DeleteUser(ctx, &iam.DeleteUserInput{UserName: name(o)}))
			}),
		},
		"group.yaml": {
			Read: readGroup, Created: "/people/ [SecurityAudit] [list-buckets]",
			Edit: "spec: {path: /staff/, policies: null, inlinePolicies: null}", Edited: "/staff/ [] []",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.PutGroupPolicy(ctx, &iam.PutGroupPolicyInput{GroupName: name(o), PolicyName: new("extra"), PolicyDocument: new(allow("s3:*"))}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.DeleteGroup(ctx, &iam.DeleteGroupInput{GroupName: name(o)}))
			}),
		},
		"instance-profile.yaml": {
			Read: readProfile, Created: "[web-server] web",
			Edit: "spec: {tags: {team: edge}}", Edited: "[web-server] edge",
			Drift: act(emptyProfile),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errors.Join(emptyProfile(ctx, c, o), errOf(c.DeleteInstanceProfile(ctx, &iam.DeleteInstanceProfileInput{InstanceProfileName: name(o)})))
			}),
		},
		"open-id-connect-provider.yaml": {
			Read: readProvider, Created: "[sts.amazonaws.com] [0123456789abcdef0123456789abcdef01234567]",
			Edit:   "spec: {clientIDs: [app, cli], thumbprints: [" + strings.Repeat("ab", 20) + "]}",
			Edited: "[app cli] [" + strings.Repeat("ab", 20) + "]",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.AddClientIDToOpenIDConnectProvider(ctx, &iam.AddClientIDToOpenIDConnectProviderInput{OpenIDConnectProviderArn: o.ARN(), ClientID: new("extra")}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.DeleteOpenIDConnectProvider(ctx, &iam.DeleteOpenIDConnectProviderInput{OpenIDConnectProviderArn: o.ARN()}))
			}),
		},
		"service-linked-role.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := iam.NewFromConfig(cfg).GetRole(ctx, &iam.GetRoleInput{RoleName: new(o.Field("status.roleName"))})
				if err != nil {
					return "", absent(err)
				}
				return aws.ToString(out.Role.Description), nil
			},
			Created: "Scales the batch workers",
			Edit:    "spec: {description: Edited}", Edited: "Edited",
			Drift: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				return errOf(c.UpdateRoleDescription(ctx, &iam.UpdateRoleDescriptionInput{RoleName: new(o.Field("status.roleName")), Description: new("Drifted")}))
			}),
			Delete: act(func(ctx context.Context, c *iam.Client, o suite.Object) error {
				role := new(o.Field("status.roleName"))
				err := errOf(c.DeleteServiceLinkedRole(ctx, &iam.DeleteServiceLinkedRoleInput{RoleName: role}))
				// The deletion is a task.
				for err == nil {
					err = errOf(c.GetRole(ctx, &iam.GetRoleInput{RoleName: role}))
				}
				if errors.Is(absent(err), suite.ErrAbsent) {
					return nil
				}
				return err
			}),
		},
	})
}

func name(o suite.Object) *string { return new(o.Field("spec.name")) }

func errOf[T any](_ T, err error) error { return err }

func absent(err error) error { return suite.AbsentIf(err, "NoSuchEntity") }

func act(do func(context.Context, *iam.Client, suite.Object) error) func(context.Context, aws.Config, suite.Object) error {
	return func(ctx context.Context, cfg aws.Config, o suite.Object) error {
		return do(ctx, iam.NewFromConfig(cfg), o)
	}
}

func allow(action string) string {
	return `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "` + action + `", "Resource": "*"}]}`
}

func setDocument(action string) string { return "spec: {policyDocument: '" + allow(action) + "'}" }

func policyNames(attached []types.AttachedPolicy) []string {
	var names []string
	for _, policy := range attached {
		names = append(names, aws.ToString(policy.PolicyName))
	}
	slices.Sort(names)
	return names
}

func tag(tags []types.Tag, key string) string {
	for _, tag := range tags {
		if aws.ToString(tag.Key) == key {
			return aws.ToString(tag.Value)
		}
	}
	return ""
}

func readRole(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	c := iam.NewFromConfig(cfg)
	role, roleErr := c.GetRole(ctx, &iam.GetRoleInput{RoleName: name(o)})
	attached, attachedErr := c.ListAttachedRolePolicies(ctx, &iam.ListAttachedRolePoliciesInput{RoleName: name(o)})
	inline, inlineErr := c.ListRolePolicies(ctx, &iam.ListRolePoliciesInput{RoleName: name(o)})
	if err := errors.Join(roleErr, attachedErr, inlineErr); err != nil {
		return "", absent(err)
	}
	return fmt.Sprint(aws.ToInt32(role.Role.MaxSessionDuration), policyNames(attached.AttachedPolicies), inline.PolicyNames), nil
}

func readUser(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	c := iam.NewFromConfig(cfg)
	user, userErr := c.GetUser(ctx, &iam.GetUserInput{UserName: name(o)})
	attached, attachedErr := c.ListAttachedUserPolicies(ctx, &iam.ListAttachedUserPoliciesInput{UserName: name(o)})
	inline, inlineErr := c.ListUserPolicies(ctx, &iam.ListUserPoliciesInput{UserName: name(o)})
	if err := errors.Join(userErr, attachedErr, inlineErr); err != nil {
		return "", absent(err)
	}
	return fmt.Sprintf("%s %s %s %s", *user.User.Path, boundary(user.User.PermissionsBoundary), policyNames(attached.AttachedPolicies), inline.PolicyNames), nil
}

func boundary(attached *types.AttachedPermissionsBoundary) string {
	if attached == nil {
		return ""
	}
	return aws.ToString(attached.PermissionsBoundaryArn)
}

func readGroup(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	c := iam.NewFromConfig(cfg)
	group, groupErr := c.GetGroup(ctx, &iam.GetGroupInput{GroupName: name(o)})
	attached, attachedErr := c.ListAttachedGroupPolicies(ctx, &iam.ListAttachedGroupPoliciesInput{GroupName: name(o)})
	inline, inlineErr := c.ListGroupPolicies(ctx, &iam.ListGroupPoliciesInput{GroupName: name(o)})
	if err := errors.Join(groupErr, attachedErr, inlineErr); err != nil {
		return "", absent(err)
	}
	return fmt.Sprintf("%s %s %s", *group.Group.Path, policyNames(attached.AttachedPolicies), inline.PolicyNames), nil
}

var s3Action = regexp.MustCompile(`s3:\w+`)

func actionOf(encoded *string) (string, error) {
	document, err := url.PathUnescape(aws.ToString(encoded))
	return s3Action.FindString(document), err
}

// readPolicy returns the action that the default version allows.
func readPolicy(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	c := iam.NewFromConfig(cfg)
	policy, err := c.GetPolicy(ctx, &iam.GetPolicyInput{PolicyArn: o.ARN()})
	if err != nil {
		return "", absent(err)
	}
	version, err := c.GetPolicyVersion(ctx, &iam.GetPolicyVersionInput{PolicyArn: o.ARN(), VersionId: policy.Policy.DefaultVersionId})
	if err != nil {
		return "", err
	}
	return actionOf(version.PolicyVersion.Document)
}

func readProfile(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := iam.NewFromConfig(cfg).GetInstanceProfile(ctx, &iam.GetInstanceProfileInput{InstanceProfileName: name(o)})
	if err != nil {
		return "", absent(err)
	}
	var roles []string
	for _, role := range out.InstanceProfile.Roles {
		roles = append(roles, aws.ToString(role.RoleName))
	}
	return fmt.Sprintf("%s %s", roles, tag(out.InstanceProfile.Tags, "team")), nil
}

func emptyProfile(ctx context.Context, c *iam.Client, o suite.Object) error {
	return errOf(c.RemoveRoleFromInstanceProfile(ctx, &iam.RemoveRoleFromInstanceProfileInput{InstanceProfileName: name(o), RoleName: new("web-server")}))
}

func readProvider(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := iam.NewFromConfig(cfg).GetOpenIDConnectProvider(ctx, &iam.GetOpenIDConnectProviderInput{OpenIDConnectProviderArn: o.ARN()})
	if err != nil {
		return "", absent(err)
	}
	slices.Sort(out.ClientIDList)
	return fmt.Sprint(out.ClientIDList, out.ThumbprintList), nil
}

package fakeiam

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"
)

// role is what moto does not keep of one.
type role struct {
	id      string
	created time.Time
	trust   Policy
	signin  *int32
	// usedBy is for a service-linked role.
	usedBy []types.RoleUsageType
}

func (f *Fake) directory() Directory {
	return Directory{f.Env, func(name string) (string, time.Time) {
		if r := f.roles[name]; r != nil {
			return r.id, r.created
		}
		return "", time.Time{}
	}}
}

var groupARN = regexp.MustCompile(`arn:aws:iam::\d+:group/[^"]+`)

func (f *Fake) storeTrust(document string) (Policy, error) {
	trust, invalid := f.directory().Store(document)
	// Reported in hashicorp/terraform#7076: a trusted role must exist, and a new one takes a moment.
	// Reported in aws-samples/aws-secure-environment-accelerator#1136: so a create cannot name the role itself.
	// Reported in aws/aws-cdk#11505: a group is no principal, and gets the same refusal.
	if invalid = cmp.Or(groupARN.FindString(document), invalid); invalid != "" {
		return Policy{}, malformed(fmt.Sprintf(`Invalid principal in policy: "AWS":%q`, invalid))
	}
	return trust, nil
}

func checkSigninDuration(seconds *int32) error {
	// API reference, CreateRole: the sign-in duration is from an hour to 90 days.
	if seconds != nil && (*seconds < 3600 || *seconds > 7776000) {
		return invalidInput("MaxSigninSessionDuration must be from 3600 to 7776000.")
	}
	return nil
}

func (f *Fake) showRole(shown *types.Role) {
	if r := f.roles[*shown.RoleName]; r != nil {
		shown.CreateDate, shown.MaxSigninSessionDuration = &r.created, r.signin
		shown.AssumeRolePolicyDocument = new(f.directory().Read(r.trust))
		// Assumed: a new role may show its id for its ARN. Terraform's provider waits for that to pass.
		if !f.Passed(r.created.Add(f.Shorten(f.IDForARN))) {
			shown.Arn = shown.RoleId
		}
	}
	shown.AssumeRolePolicyDocument = encode(shown.AssumeRolePolicyDocument)
}

// CreateRole checks the principals.
func (f *Fake) CreateRole(ctx context.Context, in *iam.CreateRoleInput) (*iam.CreateRoleOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	trust, err := f.storeTrust(*in.AssumeRolePolicyDocument)
	if err := cmp.Or(err, checkSigninDuration(in.MaxSigninSessionDuration)); err != nil {
		return nil, err
	}
	in.PermissionsBoundary = f.policyARN(in.PermissionsBoundary)
	out, err := f.moto.CreateRole(ctx, in)
	if err != nil {
		return nil, err
	}
	f.roles[*in.RoleName] = &role{id: *out.Role.RoleId, created: f.Now(), trust: trust, signin: in.MaxSigninSessionDuration}
	f.showRole(out.Role)
	// Recorded by LocalStack, test_create_describe_role: the create's reply has less than a read's.
	out.Role.MaxSessionDuration, out.Role.RoleLastUsed = nil, nil
	return out, nil
}

// GetRole respells the trust policy.
func (f *Fake) GetRole(ctx context.Context, in *iam.GetRoleInput) (*iam.GetRoleOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	if err := f.finishDeletions(ctx); err != nil {
		return nil, err
	}
	out, err := f.moto.GetRole(ctx, in)
	if err == nil {
		f.showRole(out.Role)
	}
	return out, err
}

// ListRoles shows less than GetRole.
func (f *Fake) ListRoles(ctx context.Context, in *iam.ListRolesInput) (*iam.ListRolesOutput, error) {
	if err := f.finishDeletions(ctx); err != nil {
		return nil, err
	}
	out, err := f.moto.ListRoles(ctx, in)
	if err != nil {
		return nil, err
	}
	for i := range out.Roles {
		f.showRole(&out.Roles[i])
		// Recorded by LocalStack, test_role_with_tags: the list has no tags, and no last use.
		out.Roles[i].Tags, out.Roles[i].RoleLastUsed = nil, nil
	}
	return out, nil
}

// UpdateAssumeRolePolicy checks the principals.
func (f *Fake) UpdateAssumeRolePolicy(
	ctx context.Context, in *iam.UpdateAssumeRolePolicyInput,
) (*iam.UpdateAssumeRolePolicyOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	trust, err := f.storeTrust(*in.PolicyDocument)
	if err != nil {
		return nil, err
	}
	out, err := f.moto.UpdateAssumeRolePolicy(ctx, in)
	if err == nil {
		f.roles[*in.RoleName].trust = trust
	}
	return out, err
}

// UpdateRole keeps an omitted description, which moto would clear.
func (f *Fake) UpdateRole(ctx context.Context, in *iam.UpdateRoleInput) (*iam.UpdateRoleOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	got, err := f.moto.GetRole(ctx, &iam.GetRoleInput{RoleName: in.RoleName})
	if err := cmp.Or(err, checkSigninDuration(in.MaxSigninSessionDuration)); err != nil {
		return nil, err
	}
	// API reference, UpdateRole: the sign-in duration is set or reset, not both, and otherwise stays.
	switch sets, resets := in.MaxSigninSessionDuration != nil, aws.ToBool(in.ResetMaxSigninSessionDuration); {
	case sets && resets:
		return nil, invalidInput("MaxSigninSessionDuration cannot be both set and reset.")
	case sets, resets:
		f.roles[*in.RoleName].signin = in.MaxSigninSessionDuration
	}
	// API reference, UpdateRole: an omitted session duration becomes an hour.
	in.MaxSessionDuration = cmp.Or(in.MaxSessionDuration, new(int32(3600)))
	in.Description = cmp.Or(in.Description, got.Role.Description)
	return f.moto.UpdateRole(ctx, in)
}

// PutRolePermissionsBoundary takes an ARN in any spelling.
func (f *Fake) PutRolePermissionsBoundary(
	ctx context.Context, in *iam.PutRolePermissionsBoundaryInput,
) (*iam.PutRolePermissionsBoundaryOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	in.PermissionsBoundary = f.policyARN(in.PermissionsBoundary)
	return f.moto.PutRolePermissionsBoundary(ctx, in)
}

// DeleteRole leaves the conflicts to moto.
func (f *Fake) DeleteRole(ctx context.Context, in *iam.DeleteRoleInput) (*iam.DeleteRoleOutput, error) {
	in.RoleName = f.roleName(in.RoleName)
	out, err := f.moto.DeleteRole(ctx, in)
	if err == nil {
		delete(f.roles, *in.RoleName)
	}
	return out, err
}

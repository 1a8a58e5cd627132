package fakecognitoidentityprovider

import (
	"cmp"
	"context"
	"slices"

	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// CreateUserPool makes another pool for each request, whatever its name.
func (f *Fake) CreateUserPool(
	_ context.Context, in *idp.CreateUserPoolInput,
) (*idp.CreateUserPoolOutput, error) {
	described, err := byNames[types.UserPoolType](in)
	if err := cmp.Or(err, settle(&described)); err != nil {
		return nil, err
	}
	// API reference, CreateUserPool: MFA needs an SMS configuration in the same request.
	if described.MfaConfiguration != types.UserPoolMfaTypeOff && in.SmsConfiguration == nil {
		return nil, invalid("SMS configuration is required when MFA is required or optional")
	}
	if described.SchemaAttributes, err = schemaOf(in.Schema); err != nil {
		return nil, err
	}
	described.Id, described.Name, described.CreationDate = f.newID(f.Region+"_"), in.PoolName, new(f.Now())
	described.Arn, described.LastModifiedDate = new(f.ARN("cognito-idp", "userpool/"+*described.Id)), new(f.Now())
	f.pools = append(f.pools, &pool{UserPoolType: described})
	return &idp.CreateUserPoolOutput{UserPool: &described}, nil
}

// DescribeUserPool shows the tags and the domains too.
func (f *Fake) DescribeUserPool(
	_ context.Context, in *idp.DescribeUserPoolInput,
) (*idp.DescribeUserPoolOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	described := p.UserPoolType
	described.Domain, described.CustomDomain = f.domainOf(p, false), f.domainOf(p, true)
	return &idp.DescribeUserPoolOutput{UserPool: &described}, nil
}

// UpdateUserPool resets all that it is not sent, the tags included.
func (f *Fake) UpdateUserPool(
	_ context.Context, in *idp.UpdateUserPoolInput,
) (*idp.UpdateUserPoolOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateUserPool: an attribute with no value in the request is set to its default.
	next, err := byNames[types.UserPoolType](in)
	if err := cmp.Or(err, settle(&next)); err != nil {
		return nil, err
	}
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#1176: only SetUserPoolMfaConfig requires MFA.
	if next.MfaConfiguration == types.UserPoolMfaTypeOn && p.MfaConfiguration != types.UserPoolMfaTypeOn {
		return nil, invalid("Cannot turn MFA functionality ON, once the user pool has been created.")
	}
	next.Id, next.Arn, next.Name = p.Id, p.Arn, cmp.Or(in.PoolName, p.Name)
	next.CreationDate, next.LastModifiedDate, next.SchemaAttributes = p.CreationDate, new(f.Now()), p.SchemaAttributes
	next.AliasAttributes, next.UsernameAttributes = p.AliasAttributes, p.UsernameAttributes
	next.UsernameConfiguration = p.UsernameConfiguration
	p.UserPoolType = next
	return &idp.UpdateUserPoolOutput{}, nil
}

// DeleteUserPool takes the clients along.
func (f *Fake) DeleteUserPool(
	_ context.Context, in *idp.DeleteUserPoolInput,
) (*idp.DeleteUserPoolOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	// API reference, CreateUserPool: deleting a protected pool gets InvalidParameterException.
	if p.DeletionProtection == types.DeletionProtectionTypeActive {
		return nil, invalid("The user pool cannot be deleted because deletion protection is activated.")
	}
	// Reported in hashicorp/terraform-provider-aws#16479: its domain must go first.
	if cmp.Or(f.domainOf(p, false), f.domainOf(p, true)) != nil {
		return nil, invalid("User pool cannot be deleted. It has a domain configured that should be deleted first.")
	}
	f.pools = slices.DeleteFunc(f.pools, func(other *pool) bool { return other == p })
	return &idp.DeleteUserPoolOutput{}, nil
}

// ListUserPools shows neither ARNs nor tags.
func (f *Fake) ListUserPools(
	_ context.Context, in *idp.ListUserPoolsInput,
) (*idp.ListUserPoolsOutput, error) {
	pools, next := fake.Page(f.pools, in.NextToken, pageSize)
	out := &idp.ListUserPoolsOutput{NextToken: next}
	for _, p := range pools {
		out.UserPools = append(out.UserPools, types.UserPoolDescriptionType{Id: p.Id, Name: p.Name})
	}
	return out, nil
}

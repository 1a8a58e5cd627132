package fakecognitoidentityprovider

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func (f *Fake) client(poolID, id *string) (*pool, int, error) {
	p, err := f.pool(poolID)
	if err != nil {
		return nil, 0, err
	}
	index := slices.IndexFunc(p.clients, func(c *types.UserPoolClientType) bool { return *c.ClientId == *id })
	if index < 0 {
		return nil, 0, &types.ResourceNotFoundException{Message: new("User pool client " + *id + " does not exist.")}
	}
	return p, index, nil
}

func settleClient(c *types.UserPoolClientType) error {
	// API reference, CreateUserPoolClient: 0 gives 30 days, and tokens can be revoked unless it is told otherwise.
	c.RefreshTokenValidity = cmp.Or(c.RefreshTokenValidity, 30)
	fill(&c.EnableTokenRevocation, true)
	fill(&c.EnablePropagateAdditionalUserContextData, false)
	fill(&c.AuthSessionValidity, 3)
	fill(&c.TokenValidityUnits, types.TokenValidityUnitsType{})
	// Assumed: lists come back sorted.
	slices.Sort(c.CallbackURLs)
	slices.Sort(c.ExplicitAuthFlows)
	slices.Sort(c.AllowedOAuthScopes)
	// API reference, CreateUserPoolClient: the default redirect URI must be among the callback URLs.
	if c.DefaultRedirectURI != nil && !slices.Contains(c.CallbackURLs, *c.DefaultRedirectURI) {
		return invalid("DefaultRedirectURI is not in CallbackURLs")
	}
	return nil
}

// CreateUserPoolClient makes another client for each request, whatever its name.
func (f *Fake) CreateUserPoolClient(
	_ context.Context, in *idp.CreateUserPoolClientInput,
) (*idp.CreateUserPoolClientOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	c, err := byNames[types.UserPoolClientType](in)
	if err := cmp.Or(err, settleClient(&c)); err != nil {
		return nil, err
	}
	c.ClientId, c.CreationDate, c.LastModifiedDate = f.newID("client"), new(f.Now()), new(f.Now())
	// API reference, CreateUserPoolClient: a secret that Secrets Manager keeps is shown only by its ARN.
	if in.GenerateSecret && aws.ToBool(in.PublishSecretsInAWSSecretsManager) {
		c.ClientSecretArn = new(f.ARN("secretsmanager", "secret:"+*c.ClientId))
	} else if in.GenerateSecret {
		c.ClientSecret = f.newID("0generated0by0cognito0")
	}
	p.clients = append(p.clients, &c)
	return &idp.CreateUserPoolClientOutput{UserPoolClient: &c}, nil
}

// DescribeUserPoolClient shows the secret.
func (f *Fake) DescribeUserPoolClient(
	_ context.Context, in *idp.DescribeUserPoolClientInput,
) (*idp.DescribeUserPoolClientOutput, error) {
	p, index, err := f.client(in.UserPoolId, in.ClientId)
	if err != nil {
		return nil, err
	}
	return &idp.DescribeUserPoolClientOutput{UserPoolClient: p.clients[index]}, nil
}

// UpdateUserPoolClient resets all that it is not sent.
func (f *Fake) UpdateUserPoolClient(
	_ context.Context, in *idp.UpdateUserPoolClientInput,
) (*idp.UpdateUserPoolClientOutput, error) {
	p, index, err := f.client(in.UserPoolId, in.ClientId)
	// API reference, UpdateUserPoolClient: an attribute with no value in the request is set to its default.
	next, copyErr := byNames[types.UserPoolClientType](in)
	if err := cmp.Or(err, copyErr, settleClient(&next)); err != nil {
		return nil, err
	}
	old := p.clients[index]
	next.ClientName, next.ClientSecret, next.ClientSecretArn =
		cmp.Or(in.ClientName, old.ClientName), old.ClientSecret, old.ClientSecretArn
	next.CreationDate, next.LastModifiedDate = old.CreationDate, new(f.Now())
	p.clients[index] = &next
	return &idp.UpdateUserPoolClientOutput{UserPoolClient: &next}, nil
}

// DeleteUserPoolClient takes effect at once.
func (f *Fake) DeleteUserPoolClient(
	_ context.Context, in *idp.DeleteUserPoolClientInput,
) (*idp.DeleteUserPoolClientOutput, error) {
	p, index, err := f.client(in.UserPoolId, in.ClientId)
	if err == nil {
		p.clients = slices.Delete(p.clients, index, index+1)
	}
	return &idp.DeleteUserPoolClientOutput{}, err
}

// ListUserPoolClients shows ids and names.
func (f *Fake) ListUserPoolClients(
	_ context.Context, in *idp.ListUserPoolClientsInput,
) (*idp.ListUserPoolClientsOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	clients, next := fake.Page(p.clients, in.NextToken, pageSize)
	out := &idp.ListUserPoolClientsOutput{NextToken: next}
	for _, c := range clients {
		out.UserPoolClients = append(out.UserPoolClients,
			types.UserPoolClientDescription{ClientId: c.ClientId, ClientName: c.ClientName, UserPoolId: p.Id})
	}
	return out, nil
}

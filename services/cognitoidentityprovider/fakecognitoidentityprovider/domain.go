package fakecognitoidentityprovider

import (
	"cmp"
	"context"
	"time"

	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
)

type domain struct {
	types.DomainDescriptionType
	active time.Time
}

// domainOf returns the name of a pool's custom domain, or of the other; nil if it has none.
func (f *Fake) domainOf(p *pool, custom bool) *string {
	for _, d := range f.domains {
		if *d.UserPoolId == *p.Id && (d.CustomDomainConfig.CertificateArn != nil) == custom {
			return d.Domain
		}
	}
	return nil
}

func (f *Fake) ownDomain(poolID, name *string) (*domain, error) {
	if d := f.domains[*name]; d != nil && *d.UserPoolId == *poolID {
		return d, nil
	}
	return nil, invalid("No such domain or user pool exists.")
}

func (f *Fake) configure(d *domain, custom *types.CustomDomainConfigType, version *int32) {
	// Assumed: a prefix domain is described with an empty CustomDomainConfig.
	d.CustomDomainConfig = cmp.Or(custom, &types.CustomDomainConfigType{})
	d.ManagedLoginVersion = cmp.Or(version, new(int32(1)))
	// API reference, UpdateUserPoolDomain: a certificate takes up to an hour to spread.
	if custom != nil {
		d.active = f.In(time.Hour)
	}
}

// CreateUserPoolDomain refuses a name that is taken.
func (f *Fake) CreateUserPoolDomain(
	_ context.Context, in *idp.CreateUserPoolDomainInput,
) (*idp.CreateUserPoolDomainOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	// Assumed: a name is of one pool, which has one domain of each sort.
	if f.domains[*in.Domain] != nil || f.domainOf(p, in.CustomDomainConfig != nil) != nil {
		return nil, invalid("Domain already associated with another user pool.")
	}
	// Reported in CraftsmenLtd/BloodConnect#175: a custom domain's parent needs an A record. Assumed: the message.
	if in.CustomDomainConfig != nil && !f.Passed(f.ParentsResolve) {
		return nil, invalid("Custom domain is not a valid subdomain: Was not able to resolve the root domain.")
	}
	d := &domain{DomainDescriptionType: types.DomainDescriptionType{
		Domain: in.Domain, UserPoolId: p.Id, AWSAccountId: &f.Account, Routing: in.Routing,
		CloudFrontDistribution: new(*f.newID("d") + ".cloudfront.net"),
	}}
	f.configure(d, in.CustomDomainConfig, in.ManagedLoginVersion)
	f.domains[*in.Domain] = d
	return &idp.CreateUserPoolDomainOutput{}, nil
}

// DescribeUserPoolDomain is not told the pool.
func (f *Fake) DescribeUserPoolDomain(
	_ context.Context, in *idp.DescribeUserPoolDomainInput,
) (*idp.DescribeUserPoolDomainOutput, error) {
	// Assumed: a domain that is not there gets an empty description, as in moto.
	var described types.DomainDescriptionType
	if d := f.domains[*in.Domain]; d != nil {
		described, described.Status = d.DomainDescriptionType, types.DomainStatusTypeCreating
		if f.Passed(d.active) {
			described.Status = types.DomainStatusTypeActive
		}
	}
	return &idp.DescribeUserPoolDomainOutput{DomainDescription: &described}, nil
}

// UpdateUserPoolDomain needs the certificate of a custom domain each time.
func (f *Fake) UpdateUserPoolDomain(
	_ context.Context, in *idp.UpdateUserPoolDomainInput,
) (*idp.UpdateUserPoolDomainOutput, error) {
	d, err := f.ownDomain(in.UserPoolId, in.Domain)
	if err != nil {
		return nil, err
	}
	if (in.CustomDomainConfig == nil) != (d.CustomDomainConfig.CertificateArn == nil) {
		return nil, invalid("Only a custom domain has a certificate, and it must have one.")
	}
	d.Routing = in.Routing
	f.configure(d, in.CustomDomainConfig, in.ManagedLoginVersion)
	return &idp.UpdateUserPoolDomainOutput{}, nil
}

// DeleteUserPoolDomain takes effect at once.
func (f *Fake) DeleteUserPoolDomain(
	_ context.Context, in *idp.DeleteUserPoolDomainInput,
) (*idp.DeleteUserPoolDomainOutput, error) {
	_, err := f.ownDomain(in.UserPoolId, in.Domain)
	if err == nil {
		delete(f.domains, *in.Domain)
	}
	return &idp.DeleteUserPoolDomainOutput{}, err
}

package userpooldomain

import (
	"cmp"
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// requireOwnPool passes over the domain of another pool, as the read is told only the name.
func requireOwnPool(c *call, domain *types.DomainDescriptionType) error {
	if convert.Value(domain.UserPoolId) != convert.Value(c.Spec.UserPoolID) {
		return parts.ErrNotFound
	}
	// An update would be refused for sending back the empty one that a prefix domain may have.
	if convert.Value(domain.CustomDomainConfig).CertificateArn == nil {
		c.Observed.CustomDomainConfig = nil
	}
	return nil
}

// unlessTaken names the pool that has the domain, which AWS's refusal does not.
func unlessTaken(ctx context.Context, c *call, next op) error {
	found, err := c.Client.DescribeUserPoolDomain(ctx, &sdk.DescribeUserPoolDomainInput{Domain: c.Spec.Domain})
	switch {
	case parts.HasCode(err, "ResourceNotFoundException"):
	case err != nil || found.DomainDescription == nil:
		return cmp.Or(err, parts.ErrEmptyReply)
	case !convert.Fits(found.DomainDescription.UserPoolId, c.Spec.UserPoolID):
		return parts.Invalidf("the domain %s belongs to the user pool %s",
			convert.Value(c.Spec.Domain), *found.DomainDescription.UserPoolId)
	}
	return next(ctx, c)
}

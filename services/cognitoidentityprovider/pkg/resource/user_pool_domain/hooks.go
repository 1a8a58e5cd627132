package userpooldomain

import (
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
	return nil
}

// unlessTaken names the pool that has the domain, which AWS's refusal does not. A failed look is left to the create.
func unlessTaken(ctx context.Context, c *call, next op) error {
	found, err := c.Client.DescribeUserPoolDomain(ctx, &sdk.DescribeUserPoolDomainInput{Domain: c.Spec.Domain})
	if err == nil {
		if pool := convert.Value(found.DomainDescription).UserPoolId; pool != nil && *pool != convert.Value(c.Spec.UserPoolID) {
			return parts.Invalidf("the domain %s belongs to the user pool %s", convert.Value(c.Spec.Domain), *pool)
		}
	}
	return next(ctx, c)
}

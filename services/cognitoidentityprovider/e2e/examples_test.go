package cognitoidentityprovider_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/e2e/suite"
)

const notFound = "ResourceNotFoundException"

func poolID(o suite.Object) *string { return new(o.Field("status.id")) }

// parentID is the pool that a client or a domain is bound to, also by a reference.
func parentID(o suite.Object) *string {
	var identity map[string]string
	_ = json.Unmarshal([]byte(o.Field("status.ownership.identity")), &identity) // With none, the call fails.
	return new(identity["spec.userPoolID"])
}

func clientID(o suite.Object) *string { return new(o.Field("status.clientID")) }

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "cognitoidentityprovider", suite.Probes{
		"user-pool.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := idp.NewFromConfig(cfg).DescribeUserPool(ctx, &idp.DescribeUserPoolInput{UserPoolId: poolID(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return fmt.Sprint(*out.UserPool.Policies.PasswordPolicy.MinimumLength), nil
			},
			Created: "12", Edit: "spec: {policies: {passwordPolicy: {minimumLength: 14}}}", Edited: "14",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).UpdateUserPool(ctx, &idp.UpdateUserPoolInput{UserPoolId: poolID(o)})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).DeleteUserPool(ctx, &idp.DeleteUserPoolInput{UserPoolId: poolID(o)})
				return err
			},
		},
		"user-pool-client.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := idp.NewFromConfig(cfg).DescribeUserPoolClient(ctx,
					&idp.DescribeUserPoolClientInput{UserPoolId: parentID(o), ClientId: clientID(o)})
				if err != nil {
					return "", suite.AbsentIf(err, notFound)
				}
				return fmt.Sprint(out.UserPoolClient.AllowedOAuthScopes), nil
			},
			Created: "[email openid]", Edit: "spec: {allowedOAuthScopes: [openid]}", Edited: "[openid]",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).UpdateUserPoolClient(ctx,
					&idp.UpdateUserPoolClientInput{UserPoolId: parentID(o), ClientId: clientID(o)})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).DeleteUserPoolClient(ctx,
					&idp.DeleteUserPoolClientInput{UserPoolId: parentID(o), ClientId: clientID(o)})
				return err
			},
		},
		"user-pool-domain.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				out, err := idp.NewFromConfig(cfg).DescribeUserPoolDomain(ctx,
					&idp.DescribeUserPoolDomainInput{Domain: new("example-shop")})
				if err != nil || out.DomainDescription.Domain == nil {
					return "", cmp.Or(err, suite.ErrAbsent)
				}
				return fmt.Sprint(*out.DomainDescription.ManagedLoginVersion), nil
			},
			Created: "1", Edit: "spec: {managedLoginVersion: 2}", Edited: "2",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).UpdateUserPoolDomain(ctx,
					&idp.UpdateUserPoolDomainInput{UserPoolId: parentID(o), Domain: new("example-shop")})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := idp.NewFromConfig(cfg).DeleteUserPoolDomain(ctx,
					&idp.DeleteUserPoolDomainInput{UserPoolId: parentID(o), Domain: new("example-shop")})
				return err
			},
			CaughtUp: func(objects []suite.Object) bool { return objects[0].Field("status.domain") != "" },
		},
	})
}

func allPools(ctx context.Context, cfg aws.Config) ([]types.UserPoolDescriptionType, error) {
	pages := idp.NewListUserPoolsPaginator(idp.NewFromConfig(cfg), &idp.ListUserPoolsInput{MaxResults: new(int32(60))})
	return convert.All(ctx, pages, func(page *idp.ListUserPoolsOutput) []types.UserPoolDescriptionType {
		return page.UserPools
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]func(context.Context, aws.Config) (int, error){
		"user-pool.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			pools, err := allPools(ctx, cfg)
			return len(pools), err
		},
		"user-pool-client.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			pools, err := allPools(ctx, cfg)
			if len(pools) == 0 {
				return 0, err
			}
			out, err := idp.NewFromConfig(cfg).ListUserPoolClients(ctx,
				&idp.ListUserPoolClientsInput{UserPoolId: pools[0].Id})
			return len(convert.Value(out).UserPoolClients), err
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "cognitoidentityprovider", suite.Creation{Example: example, Count: count})
		})
	}
}

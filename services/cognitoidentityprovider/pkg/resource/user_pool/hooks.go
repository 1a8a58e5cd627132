package userpool

import (
	"context"
	"maps"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/cognitoidentityprovider/apis/v1alpha1"
)

// findByOwnerTag describes every pool, since names are not unique and the list shows no tags.
func findByOwnerTag(ctx context.Context, c *call) error {
	pages := sdk.NewListUserPoolsPaginator(c.Client, &sdk.ListUserPoolsInput{MaxResults: new(int32(60))})
	pools, err := convert.All(ctx, pages, func(page *sdk.ListUserPoolsOutput) []types.UserPoolDescriptionType {
		return page.UserPools
	})
	if err != nil {
		return err
	}
	address := func(probe *call, pool *types.UserPoolDescriptionType) {
		probe.Status.ID, probe.Observed = pool.Id, c.Observed.DeepCopy()
	}
	if pools, err = parts.Owned(ctx, c, pools, address, describeUserPool, "ResourceNotFoundException"); err != nil {
		return err
	}
	pool, err := parts.Only(pools)
	c.Status.ID = convert.Value(pool).Id
	return err
}

func observe(c *call, pool *types.UserPoolType) error {
	observeSchema(c, pool)
	observeValidity(c)
	return nil
}

// updateSettings reads the tags again, as the update replaces them and this pass may have just changed them.
func updateSettings(ctx context.Context, c *call, next op) error {
	if err := describeUserPool(ctx, c); err != nil {
		return err
	}
	err := next(ctx, c)
	if !parts.HasMessage(err, "InvalidParameterException", "Cannot turn MFA") {
		return err
	}
	// The other settings go first, since MFA may need them.
	c.Spec.MFAConfiguration = c.Observed.MFAConfiguration
	if err := next(ctx, c); err != nil {
		return err
	}
	return requireMFA(ctx, c)
}

// requireMFA does what an update refuses to. It keeps the pool's factors, and a pool with none gets SMS.
func requireMFA(ctx context.Context, c *call) error {
	have, err := c.Client.GetUserPoolMfaConfig(ctx, &sdk.GetUserPoolMfaConfigInput{UserPoolId: c.Status.ID})
	if err != nil {
		return err
	}
	input := &sdk.SetUserPoolMfaConfigInput{
		UserPoolId: c.Status.ID, MfaConfiguration: types.UserPoolMfaTypeOn,
		EmailMfaConfiguration: have.EmailMfaConfiguration, SmsMfaConfiguration: have.SmsMfaConfiguration,
		SoftwareTokenMfaConfiguration: have.SoftwareTokenMfaConfiguration,
		WebAuthnConfiguration:         have.WebAuthnConfiguration,
	}
	if input.SmsMfaConfiguration == nil && input.EmailMfaConfiguration == nil && c.Spec.SmsConfiguration != nil &&
		!convert.Value(input.SoftwareTokenMfaConfiguration).Enabled {
		input.SmsMfaConfiguration = &types.SmsMfaConfigType{
			SmsAuthenticationMessage: c.Spec.SmsAuthenticationMessage,
			SmsConfiguration:         convert.Ptr(c.Spec.SmsConfiguration, smsConfigurationTypeToSDK),
		}
	}
	_, err = c.Client.SetUserPoolMfaConfig(ctx, input)
	return err
}

// setDeletionProtection sends all else back as AWS has it, since an update resets what it is not sent.
func setDeletionProtection(ctx context.Context, c *call) error {
	alone := *c
	alone.Desired, alone.Observed = &api.UserPoolSpec{}, &api.UserPoolSpec{}
	if err := describeUserPool(ctx, &alone); err != nil {
		return err
	}
	alone.Spec = alone.Observed.DeepCopy()
	alone.Spec.DeletionProtection = c.Spec.DeletionProtection
	return updateUserPool(ctx, &alone)
}

func prepareCreate(c *call, input *sdk.CreateUserPoolInput) error {
	sendOneValidity(c, input.AdminCreateUserConfig, input.Policies)
	return checkTwins(c.Desired)
}

func prepareUpdate(c *call, input *sdk.UpdateUserPoolInput) error {
	input.UserPoolTags = maps.Clone(c.ObservedTags)
	maps.DeleteFunc(input.UserPoolTags, func(key, _ string) bool { return strings.HasPrefix(key, "aws:") })
	sendOneValidity(c, input.AdminCreateUserConfig, input.Policies)
	alignMessages(c, input)
	alignTokenTrigger(c, input.LambdaConfig)
	return checkTwins(c.Desired)
}

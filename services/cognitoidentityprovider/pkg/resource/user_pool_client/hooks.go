package userpoolclient

import (
	"cmp"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/cognitoidentityprovider/apis/v1alpha1"
)

// observeSecret hands the secret to the connection Secret. Only its presence is compared with spec.
func observeSecret(c *call, client *types.UserPoolClientType) error {
	secret, inSecretsManager := convert.Value(client.ClientSecret), convert.Value(client.ClientSecretArn) != ""
	c.Observed.GenerateSecret = new(secret != "" && c.Desired.ClientSecret == nil || inSecretsManager)
	c.Observed.PublishSecretsInAWSSecretsManager = convert.NonZero(inSecretsManager)
	c.SecretDetails = nil
	if secret != "" {
		c.SecretDetails = map[string]string{"clientSecret": secret}
	}
	return nil
}

// dropZeroValidity takes 0 as not set, since AWS answers it with 30 days.
func dropZeroValidity(spec *api.UserPoolClientSpec) {
	spec.RefreshTokenValidity = convert.NonZero(convert.Value(spec.RefreshTokenValidity))
}

// dropRescaledValidities sends none of AWS's numbers back under another unit, which would change their meaning.
func dropRescaledValidities(c *call, input *sdk.UpdateUserPoolClientInput) error {
	before, after := convert.Value(c.Observed.TokenValidityUnits), convert.Value(input.TokenValidityUnits)
	rescaled := func(before *string, after types.TimeUnitsType, usual string) bool {
		return cmp.Or(convert.Value(before), usual) != cmp.Or(string(after), usual)
	}
	if rescaled(before.AccessToken, after.AccessToken, "hours") {
		input.AccessTokenValidity = c.Desired.AccessTokenValidity
	}
	if rescaled(before.IDToken, after.IdToken, "hours") {
		input.IdTokenValidity = c.Desired.IDTokenValidity
	}
	if rescaled(before.RefreshToken, after.RefreshToken, "days") {
		input.RefreshTokenValidity = convert.Value(c.Desired.RefreshTokenValidity)
	}
	return nil
}

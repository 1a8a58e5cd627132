package fakecognitoidentityprovider

import (
	"context"

	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
)

// GetUserPoolMfaConfig shows the factors that were last set.
func (f *Fake) GetUserPoolMfaConfig(
	_ context.Context, in *idp.GetUserPoolMfaConfigInput,
) (*idp.GetUserPoolMfaConfigOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	out, err := byNames[idp.GetUserPoolMfaConfigOutput](&p.factors)
	out.MfaConfiguration = p.MfaConfiguration
	return &out, err
}

// SetUserPoolMfaConfig replaces the factors.
func (f *Fake) SetUserPoolMfaConfig(
	_ context.Context, in *idp.SetUserPoolMfaConfigInput,
) (*idp.SetUserPoolMfaConfigOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	// Reported in aws/aws-sdk-js#4186: the request must name a factor, whatever the pool had.
	if in.MfaConfiguration != types.UserPoolMfaTypeOff && in.SmsMfaConfiguration == nil &&
		in.EmailMfaConfiguration == nil && in.SoftwareTokenMfaConfiguration == nil {
		return nil, invalid("Invalid MFA configuration given, can't disable all MFAs with a required or optional " +
			"configuration.")
	}
	p.factors, p.MfaConfiguration = *in, in.MfaConfiguration
	return &idp.SetUserPoolMfaConfigOutput{}, nil
}

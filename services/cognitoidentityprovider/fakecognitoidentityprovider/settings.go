package fakecognitoidentityprovider

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
)

// settle puts a pool's settings in the form in which AWS reports them.
func settle(p *types.UserPoolType) error {
	p.MfaConfiguration = cmp.Or(p.MfaConfiguration, types.UserPoolMfaTypeOff)
	p.DeletionProtection = cmp.Or(p.DeletionProtection, types.DeletionProtectionTypeInactive)
	// API reference, CreateUserPool: the tier defaults to ESSENTIALS.
	p.UserPoolTier = cmp.Or(p.UserPoolTier, types.UserPoolTierTypeEssentials)
	fill(&p.EmailConfiguration, types.EmailConfigurationType{})
	p.EmailConfiguration.EmailSendingAccount = cmp.Or(p.EmailConfiguration.EmailSendingAccount, "COGNITO_DEFAULT")
	fill(&p.LambdaConfig, types.LambdaConfigType{})
	if p.SmsConfiguration != nil {
		fill(&p.SmsConfiguration.SnsRegion, "us-west-2")
	}
	return cmp.Or(settlePolicy(p), settleMessages(p), settleTokenTrigger(p.LambdaConfig))
}

func settlePolicy(p *types.UserPoolType) error {
	fill(&p.AdminCreateUserConfig, types.AdminCreateUserConfigType{})
	fill(&p.Policies, types.UserPoolPolicyType{})
	fill(&p.Policies.PasswordPolicy, types.PasswordPolicyType{
		RequireLowercase: true, RequireNumbers: true, RequireSymbols: true, RequireUppercase: true,
	})
	fill(&p.Policies.PasswordPolicy.MinimumLength, 8)
	older, newer := &p.AdminCreateUserConfig.UnusedAccountValidityDays,
		&p.Policies.PasswordPolicy.TemporaryPasswordValidityDays
	// Reported in pulumi/pulumi-aws-native#1256: the two are refused together, though a read shows both.
	if *older != 0 && *newer != 0 {
		return invalid("Please use TemporaryPasswordValidityDays in PasswordPolicy instead of UnusedAccountValidityDays")
	}
	*newer = cmp.Or(*newer, *older, 7)
	*older = *newer
	return nil
}

// mirror makes two members of one setting agree.
func mirror(name string, older, newer **string) error {
	if *older != nil && *newer != nil && **older != **newer {
		return invalid("The two values of %s differ.", name)
	}
	*newer = cmp.Or(*newer, *older)
	*older = *newer
	return nil
}

func settleMessages(p *types.UserPoolType) error {
	fill(&p.VerificationMessageTemplate, types.VerificationMessageTemplateType{})
	template := p.VerificationMessageTemplate
	template.DefaultEmailOption = cmp.Or(template.DefaultEmailOption, types.DefaultEmailOptionTypeConfirmWithCode)
	// API reference, CreateUserPool: a message for each way to confirm is an error.
	if cmp.Or(template.EmailMessage, p.EmailVerificationMessage) != nil && template.EmailMessageByLink != nil {
		return invalid("Give EmailMessage or EmailMessageByLink.")
	}
	// Assumed: the older members repeat the template's, and may not differ from them.
	return cmp.Or(
		mirror("EmailMessage", &p.EmailVerificationMessage, &template.EmailMessage),
		mirror("EmailSubject", &p.EmailVerificationSubject, &template.EmailSubject),
		mirror("SmsMessage", &p.SmsVerificationMessage, &template.SmsMessage),
	)
}

func settleTokenTrigger(triggers *types.LambdaConfigType) error {
	if aws.ToString(triggers.PreTokenGeneration) == "" && triggers.PreTokenGenerationConfig == nil {
		return nil
	}
	fill(&triggers.PreTokenGenerationConfig, types.PreTokenGenerationVersionConfigType{LambdaVersion: "V1_0"})
	// API reference, LambdaConfigType: where both are set, they must be the same.
	return mirror("PreTokenGeneration", &triggers.PreTokenGeneration, &triggers.PreTokenGenerationConfig.LambdaArn)
}

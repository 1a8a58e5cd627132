package userpool

import (
	"cmp"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/cognitoidentityprovider/apis/v1alpha1"
)

// Several settings have an older field and a newer one. AWS reports both, and refuses a write in which they differ.

// twins is one such setting, as spec has it.
type twins struct {
	olderPath, newerPath parts.Path
	older, newer         *string
}

func twinsOf(spec *api.UserPoolSpec) (emailMessage, emailSubject, smsMessage, tokenTrigger twins) {
	const inTemplate = "spec.verificationMessageTemplate."
	template, triggers := convert.Value(spec.VerificationMessageTemplate), convert.Value(spec.LambdaConfig)
	emailMessage = twins{
		"spec.emailVerificationMessage", inTemplate + "emailMessage", spec.EmailVerificationMessage, template.EmailMessage,
	}
	emailSubject = twins{
		"spec.emailVerificationSubject", inTemplate + "emailSubject", spec.EmailVerificationSubject, template.EmailSubject,
	}
	smsMessage = twins{
		"spec.smsVerificationMessage", inTemplate + "smsMessage", spec.SmsVerificationMessage, template.SmsMessage,
	}
	tokenTrigger = twins{
		"spec.lambdaConfig.preTokenGeneration", "spec.lambdaConfig.preTokenGenerationConfig.lambdaARN",
		triggers.PreTokenGeneration, convert.Value(triggers.PreTokenGenerationConfig).LambdaARN,
	}
	return emailMessage, emailSubject, smsMessage, tokenTrigger
}

func checkTwins(spec *api.UserPoolSpec) error {
	emailMessage, emailSubject, smsMessage, tokenTrigger := twinsOf(spec)
	return cmp.Or(emailMessage.check(), emailSubject.check(), smsMessage.check(), tokenTrigger.check())
}

func (t twins) check() error {
	if t.older != nil && t.newer != nil && *t.older != *t.newer {
		return parts.Invalidf("%s and %s are one setting, and differ; remove the first", t.olderPath, t.newerPath)
	}
	return nil
}

// choose returns the value for both, given those that a write would send: spec's, or else none if one was removed.
func (t twins) choose(c *call, older, newer *string) *string {
	if wanted := cmp.Or(t.newer, t.older); wanted != nil {
		return wanted
	}
	if slices.Contains(c.Changed, t.olderPath) || slices.Contains(c.Changed, t.newerPath) {
		return nil
	}
	return cmp.Or(newer, older)
}

func alignMessages(c *call, input *sdk.UpdateUserPoolInput) {
	emailMessage, emailSubject, smsMessage, _ := twinsOf(c.Desired)
	template := convert.Value(input.VerificationMessageTemplate)
	template.EmailMessage = emailMessage.choose(c, input.EmailVerificationMessage, template.EmailMessage)
	template.EmailSubject = emailSubject.choose(c, input.EmailVerificationSubject, template.EmailSubject)
	template.SmsMessage = smsMessage.choose(c, input.SmsVerificationMessage, template.SmsMessage)
	// AWS refuses a message for each way to confirm, so the one that is not in use goes unless spec has it.
	switch byLink := template.DefaultEmailOption == types.DefaultEmailOptionTypeConfirmWithLink; {
	case template.EmailMessage == nil || template.EmailMessageByLink == nil:
	case byLink:
		template.EmailMessage = cmp.Or(emailMessage.newer, emailMessage.older)
	default:
		template.EmailMessageByLink = convert.Value(c.Desired.VerificationMessageTemplate).EmailMessageByLink
	}
	input.EmailVerificationMessage, input.EmailVerificationSubject = template.EmailMessage, template.EmailSubject
	input.SmsVerificationMessage, input.VerificationMessageTemplate = template.SmsMessage, convert.NonZero(template)
}

func alignTokenTrigger(c *call, triggers *types.LambdaConfigType) {
	if triggers == nil {
		return
	}
	_, _, _, trigger := twinsOf(c.Desired)
	config := triggers.PreTokenGenerationConfig
	triggers.PreTokenGeneration = trigger.choose(c, triggers.PreTokenGeneration, convert.Value(config).LambdaArn)
	if triggers.PreTokenGeneration == nil {
		triggers.PreTokenGenerationConfig = nil
	} else if config != nil {
		config.LambdaArn = triggers.PreTokenGeneration
	}
}

func wantedValidity(c *call) (older, newer *int32) {
	return convert.Value(c.Desired.AdminCreateUserConfig).UnusedAccountValidityDays,
		convert.Value(convert.Value(c.Desired.Policies).PasswordPolicy).TemporaryPasswordValidityDays
}

// sendOneValidity says how long temporary passwords last in the password policy alone, if there is one.
// AWS refuses the two fields together even when they agree.
func sendOneValidity(c *call, admin *types.AdminCreateUserConfigType, policies *types.UserPoolPolicyType) {
	policy := convert.Value(policies).PasswordPolicy
	if admin == nil || policy == nil {
		return
	}
	if older, newer := wantedValidity(c); newer == nil && convert.Value(older) != 0 {
		policy.TemporaryPasswordValidityDays = *older
	}
	admin.UnusedAccountValidityDays = 0
}

// observeValidity shows the older field only to a spec that has it. Beside the newer one, it has no say.
func observeValidity(c *call) {
	older, newer := wantedValidity(c)
	inPolicy := convert.Value(convert.Value(c.Observed.Policies).PasswordPolicy).TemporaryPasswordValidityDays
	switch {
	case older == nil && c.Observed.AdminCreateUserConfig == nil:
	case older == nil || newer != nil:
		convert.Ensure(&c.Observed.AdminCreateUserConfig).UnusedAccountValidityDays = older
	case convert.Value(convert.Value(c.Observed.AdminCreateUserConfig).UnusedAccountValidityDays) == 0:
		convert.Ensure(&c.Observed.AdminCreateUserConfig).UnusedAccountValidityDays = inPolicy
	}
}

package cognitoidentityprovider_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/services/cognitoidentityprovider/fakecognitoidentityprovider"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const function = "arn:aws:lambda:us-west-2:111122223333:function:"

// directory is a UserPool in a simulation.
type directory struct {
	*suite.Simulation
	client *idp.Client
	o      suite.Object
}

func newDirectory(t *testing.T, more string) directory {
	t.Helper()
	s, client := simulate(t)
	o := s.Apply(manifest("UserPool", "customers", "name: customers, "+more))
	s.WaitReady(o)
	return directory{s, client, o}
}

func (d directory) pool() *types.UserPoolType {
	out, err := d.client.DescribeUserPool(d.T.Context(), &idp.DescribeUserPoolInput{UserPoolId: poolID(d.o)})
	d.Must(err)
	return out.UserPool
}

func (d directory) edit(spec string) *types.UserPoolType {
	d.T.Helper()
	d.Patch(d.o, "spec: {"+spec+"}")
	d.WaitReady(d.o)
	return d.pool()
}

func (d directory) useAuthenticatorApps(mode types.UserPoolMfaType) {
	_, err := d.client.SetUserPoolMfaConfig(d.T.Context(), &idp.SetUserPoolMfaConfigInput{
		UserPoolId: poolID(d.o), MfaConfiguration: mode,
		SoftwareTokenMfaConfiguration: &types.SoftwareTokenMfaConfigType{Enabled: true},
	})
	d.Must(err)
}

func TestMFAIsRequiredOfAPoolThatExists(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	d.Patch(d.o, `spec: {mfaConfiguration: "ON", name: renamed}`)
	d.WaitTerminal(d.o, "", "can't disable all MFAs")
	suite.Want(t, "the name, which nothing holds up", *d.pool().Name, "renamed")
	suite.Want(t, "MFA", d.edit("smsConfiguration: {snsCallerARN: 'arn:aws:iam::111122223333:role/sms'}").MfaConfiguration,
		"ON")

	d.edit("mfaConfiguration: OPTIONAL")
	d.useAuthenticatorApps("OPTIONAL")
	suite.Want(t, "MFA", d.edit(`mfaConfiguration: "ON"`).MfaConfiguration, "ON")
	factors, err := d.client.GetUserPoolMfaConfig(t.Context(), &idp.GetUserPoolMfaConfigInput{UserPoolId: poolID(d.o)})
	d.Must(err)
	suite.Want(t, "that apps are still the only factor",
		factors.SoftwareTokenMfaConfiguration != nil && factors.SmsMfaConfiguration == nil, true)
	d.WantIdle()
}

func TestACustomDomainWaitsForItsParentsRecord(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "")
	moto.Fake(d.AWS, func(f *fakecognitoidentityprovider.Fake) { f.ParentsResolve = f.In(2 * time.Minute) })
	o := d.Make("UserPoolDomain", "login", `domain: login.example.com, userPoolRef: {from: {name: customers}},
  customDomainConfig: {certificateARN: "arn:aws:acm:us-east-1:111122223333:certificate/login"}`)
	d.WaitNotReady(o, "Waiting", "A record")
	d.WaitNotReady(o, "Busy")
}

func TestAnUpdateKeepsWhatSpecOmitsAndTheTags(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "userPoolTags: {old: x}")
	tags := d.pool().UserPoolTags
	tags["theirs"] = "kept"
	d.useAuthenticatorApps("ON")
	_, err := d.client.UpdateUserPool(t.Context(), &idp.UpdateUserPoolInput{
		UserPoolId: poolID(d.o), UserPoolTags: tags, DeletionProtection: "ACTIVE", MfaConfiguration: "ON",
		LambdaConfig: &types.LambdaConfigType{PreSignUp: new(function + "vet")}, EmailVerificationSubject: new("Welcome"),
		Policies: &types.UserPoolPolicyType{PasswordPolicy: &types.PasswordPolicyType{
			MinimumLength: new(int32(20)), TemporaryPasswordValidityDays: 2,
		}},
	})
	d.Must(err)
	p := d.edit("name: renamed, userPoolTags: {old: null}, tags: {new: z}")
	policy := p.Policies.PasswordPolicy
	suite.Want(t, "the pool", fmt.Sprintln(*p.Name, p.DeletionProtection, p.MfaConfiguration, *p.LambdaConfig.PreSignUp,
		*p.EmailVerificationSubject, *policy.MinimumLength, policy.TemporaryPasswordValidityDays),
		"renamed ACTIVE ON "+function+"vet Welcome 20 2\n")
	suite.Want(t, "the tags", p.UserPoolTags["old"]+p.UserPoolTags["new"]+p.UserPoolTags["theirs"], "zkept")
	d.WantCalls(awsproxy.Match{Operation: "TagResource"}, 1)
	d.WantIdle()
}

func TestProtectionsStayAndOtherSettingsReset(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, `deletionProtection: ACTIVE, mfaConfiguration: "ON",
  policies: {passwordPolicy: {minimumLength: 20}},
  smsConfiguration: {snsCallerARN: "arn:aws:iam::111122223333:role/sms"}, autoVerifiedAttributes: [email],
  adminCreateUserConfig: {allowAdminCreateUserOnly: true}, deviceConfiguration: {challengeRequiredOnNewDevice: false},
  emailVerificationSubject: Welcome, lambdaConfig: {preTokenGeneration: "`+function+`claims"}`)
	p := d.edit(`deletionProtection: null, mfaConfiguration: null, policies: null, adminCreateUserConfig: null,
  autoVerifiedAttributes: null, deviceConfiguration: null, emailVerificationSubject: null, lambdaConfig: null`)
	d.WaitAdvisory(d.o, "deletionProtection", "mfaConfiguration", "minimumLength", "allowAdminCreateUserOnly")
	suite.Want(t, "the protections", fmt.Sprintln(p.DeletionProtection, p.MfaConfiguration,
		*p.Policies.PasswordPolicy.MinimumLength,
		p.AdminCreateUserConfig.AllowAdminCreateUserOnly), "ACTIVE ON 20 true\n")
	suite.Want(t, "the rest", fmt.Sprintln(p.AutoVerifiedAttributes, p.DeviceConfiguration,
		p.VerificationMessageTemplate.EmailSubject,
		p.LambdaConfig.PreTokenGenerationConfig), "[] <nil> <nil> <nil>\n")
	suite.Want(t, "the SMS configuration", d.edit(`mfaConfiguration: "OFF", smsConfiguration: null`).SmsConfiguration, nil)
	d.WantIdle()
}

func TestForceDoesNotPassDeletionProtection(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "deletionProtection: ACTIVE")
	d.Destroy(d.o)
	d.WaitNotReady(d.o, "DeletionBlocked", "deletion protection")
	d.WantCalls(awsproxy.Match{Operation: "UpdateUserPool"}, 0)
	d.Patch(d.o, "spec: {deletionProtection: INACTIVE}")
	d.WaitGone(d.o)
}

func TestARefusedEditHoldsUpNoDeletion(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "deletionProtection: ACTIVE")
	d.Patch(d.o, `spec: {verificationMessageTemplate: {emailMessage: "{####}", emailMessageByLink: "{##here##}"}}`)
	d.WaitTerminal(d.o, "", "EmailMessageByLink")
	d.Destroy(d.o)
	d.WaitNotReady(d.o, "DeletionBlocked", "deletion protection")
	d.Patch(d.o, "spec: {deletionProtection: INACTIVE}")
	d.WaitGone(d.o)
}

func TestDeletionProtectionChangesNothingElse(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, `tags: {team: shop}, emailVerificationSubject: Welcome, autoVerifiedAttributes: [email],
  adminCreateUserConfig: {unusedAccountValidityDays: 3}, lambdaConfig: {preTokenGeneration: "`+function+`claims"}`)
	wanted, got := d.pool(), d.edit("deletionProtection: ACTIVE")
	wanted.DeletionProtection, wanted.LastModifiedDate = "ACTIVE", got.LastModifiedDate
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("the pool is %+v, want %+v", got, wanted)
	}
	d.WantCalls(awsproxy.Match{Operation: "UpdateUserPool"}, 1)

	got = d.edit("deletionProtection: INACTIVE, name: renamed")
	suite.Want(t, "both edits", fmt.Sprintln(got.DeletionProtection, *got.Name), "INACTIVE renamed\n")
	d.WantCalls(awsproxy.Match{Operation: "UpdateUserPool"}, 3)
}

func TestRecoveryStaysUntilItIsEmptied(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, "accountRecoverySetting: {recoveryMechanisms: [{name: admin_only, priority: 1}]}")
	recovery := d.edit("name: renamed, accountRecoverySetting: null").AccountRecoverySetting
	d.WaitAdvisory(d.o, "recoveryMechanisms")
	suite.Want(t, "the mechanism", recovery.RecoveryMechanisms[0].Name, "admin_only")
	suite.Want(t, "the setting", d.edit("accountRecoverySetting: {recoveryMechanisms: []}").AccountRecoverySetting, nil)
	d.WantIdle()
}

func TestAnotherEditKeepsTheExternalID(t *testing.T) {
	t.Parallel()
	const role = "arn:aws:iam::111122223333:role/sms"
	d := newDirectory(t, "smsConfiguration: {snsCallerARN: '"+role+"'}")
	_, err := d.client.UpdateUserPool(t.Context(), &idp.UpdateUserPoolInput{
		UserPoolId: poolID(d.o), UserPoolTags: d.pool().UserPoolTags,
		SmsConfiguration: &types.SmsConfigurationType{SnsCallerArn: new(role), ExternalId: new("theirs")},
	})
	d.Must(err)
	suite.Want(t, "the external id", aws.ToString(d.edit("name: renamed").SmsConfiguration.ExternalId), "theirs")
	sms := d.edit("smsConfiguration: {snsRegion: us-east-1}").SmsConfiguration
	suite.Want(t, "the external id after an edit beside it", aws.ToString(sms.ExternalId), "theirs")
	d.edit("smsConfiguration: {externalID: ours}")
	suite.Want(t, "the external id once removed", d.edit("smsConfiguration: {externalID: null}").SmsConfiguration.ExternalId, nil)
}

func TestEitherFieldOfASettingChangesIt(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, `emailVerificationMessage: "a {####}", adminCreateUserConfig: {unusedAccountValidityDays: 3},
  lambdaConfig: {preTokenGeneration: "`+function+`a"}`)
	show := func(p *types.UserPoolType) string {
		return fmt.Sprintln(aws.ToString(p.EmailVerificationMessage),
			p.Policies.PasswordPolicy.TemporaryPasswordValidityDays,
			strings.TrimPrefix(*p.LambdaConfig.PreTokenGeneration, function))
	}
	suite.Want(t, "by the older fields", show(d.edit(`emailVerificationMessage: "b {####}",
  adminCreateUserConfig: {unusedAccountValidityDays: 4}, lambdaConfig: {preTokenGeneration: "`+function+`b"}`)),
		"b {####} 4 b\n")

	d.Patch(d.o, `spec: {verificationMessageTemplate: {emailMessage: "c {####}"}}`)
	d.WaitTerminal(d.o, "InvalidSpec", "spec.emailVerificationMessage", "one setting")
	suite.Want(t, "by the newer fields", show(d.edit(
		`emailVerificationMessage: null, policies: {passwordPolicy: {temporaryPasswordValidityDays: 5}},
  lambdaConfig: {preTokenGeneration: null, preTokenGenerationConfig: {lambdaVersion: V2_0,
  lambdaARN: "`+function+`c"}}`)),
		"c {####} 5 c\n")
	suite.Want(t, "by link", show(d.edit(`verificationMessageTemplate: {defaultEmailOption: CONFIRM_WITH_LINK,
  emailMessage: null,
  emailMessageByLink: "{##here##}"}`)), " 5 c\n")
	d.WantIdle()
}

func TestTheSchemaOnlyGrows(t *testing.T) {
	t.Parallel()
	const first = "{name: email, required: true}, {name: plan, attributeDataType: String, mutable: false}"
	const added = "{name: rank, attributeDataType: Number, developerOnlyAttribute: true}"
	adds := awsproxy.Match{Operation: "AddCustomAttributes"}
	d := newDirectory(t, "schema: ["+first+"]")
	d.AWS.Add(awsproxy.Rule{Match: adds, Times: 1, Effect: awsproxy.LoseReply()})
	schema := d.edit("schema: [" + added + ", " + first + "]").SchemaAttributes
	suite.Want(t, "the last attribute", *schema[len(schema)-1].Name, "dev:custom:rank")
	d.WantIdle()

	for edited, complaint := range map[string]string{
		first + ", {name: grade, attributeDataType: Number}":            `cannot remove the attribute "rank"`,
		added + ", {name: plan, mutable: true}":                         `cannot change the attribute "plan"`,
		added + ", " + first + ", {name: phone_number, required: true}": `cannot change the attribute "phone_number"`,
	} {
		name := strings.Trim(complaint[strings.Index(complaint, `"`):], `"`)
		d.Patch(d.o, "spec: {name: "+name+", schema: ["+edited+"]}")
		d.WaitTerminal(d.o, "InvalidSpec", complaint)
		suite.Want(t, "the name, which nothing holds up", *d.pool().Name, name)
	}
	d.WantCalls(adds, 1)
	d.WantCalls(awsproxy.Match{Operation: "CreateUserPool"}, 1)
}

func TestPoolsOfTheSameNameAreLeftAlone(t *testing.T) {
	t.Parallel()
	s, client := simulate(t)
	for range 3 {
		_, err := client.CreateUserPool(t.Context(), &idp.CreateUserPoolInput{PoolName: new("customers")})
		s.Must(err)
	}
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateUserPool"}, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.Apply(manifest("UserPool", "customers", "name: customers"))
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
	s.Destroy(o)
	s.WaitGone(o)
	left, err := allPools(t.Context(), s.AWS.Config)
	s.Must(err)
	suite.Want(t, "the pools left", len(left), 3)
}

func TestASpecAsACKFillsItCreatesAPoolThatStaysIdle(t *testing.T) {
	t.Parallel()
	d := newDirectory(t, `tags: {team: shop}, userPoolTags: {team: shop}, deletionProtection: INACTIVE,
  mfaConfiguration: "OFF",
  adminCreateUserConfig: {allowAdminCreateUserOnly: false, unusedAccountValidityDays: 7}, lambdaConfig: {},
  emailConfiguration: {emailSendingAccount: COGNITO_DEFAULT}, usernameAttributes: [email],
  emailVerificationSubject: Hello,
  policies: {passwordPolicy: {minimumLength: 8, requireLowercase: true, requireNumbers: true, requireSymbols: true,
    requireUppercase: true, temporaryPasswordValidityDays: 7}},
  userAttributeUpdateSettings: {}, verificationMessageTemplate: {defaultEmailOption: CONFIRM_WITH_CODE,
  emailSubject: Hello}`)
	d.WantIdle()
	d.WantCalls(awsproxy.Match{Writes: true}, 1)
}

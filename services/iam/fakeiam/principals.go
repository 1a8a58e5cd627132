package fakeiam

import (
	"context"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/harness/fake"
)

// Reported in boto/boto3#3206: a policy can name a new role after about ten seconds.
const timeToSpread = 10 * time.Second

// Directory knows the roles of one account. Other principals are taken to exist.
type Directory struct {
	Env fake.Env
	// Lookup returns an empty id if no role has the name.
	Lookup func(name string) (id string, created time.Time)
}

// DirectoryOf is for the fake of another service, within one of its operations.
func DirectoryOf(ctx context.Context, env fake.Env) Directory {
	return Directory{env, func(name string) (string, time.Time) {
		out, err := iam.NewFromConfig(env.AWS).GetRole(ctx, &iam.GetRoleInput{RoleName: &name})
		if err != nil {
			return "", time.Time{}
		}
		return *out.Role.RoleId, *out.Role.CreateDate
	}}
}

// Principal is one that a policy or a grant names.
type Principal struct {
	ARN string
	// ID and Created are only known of the account's own roles.
	ID      string
	Created time.Time
}

// Resolve reports whether the principal can be named yet.
func (d Directory) Resolve(arn string) (Principal, bool) {
	if !strings.HasPrefix(arn, "arn:aws:iam::"+d.Env.Account+":role/") {
		return Principal{ARN: arn}, true
	}
	id, created := d.Lookup(path.Base(arn))
	return Principal{arn, id, created}, id != "" && d.Env.Passed(created.Add(d.Env.Shorten(timeToSpread)))
}

// Show spells a principal as a read does.
func (d Directory) Show(p Principal) string {
	// Reported in terraform-aws-modules/terraform-aws-kms#18: a policy keeps the role's id, which a namesake lacks.
	if now, _ := d.Resolve(p.ARN); now.ID != p.ID {
		return p.ID
	}
	return p.ARN
}

// Policy is a document with principals, as AWS stores it.
type Policy struct {
	text       string
	principals map[string]Principal
}

var (
	awsPrincipals = regexp.MustCompile(`"AWS"\s*:\s*("[^"]*"|\[[^\]]*\])`)
	noPrincipals  = regexp.MustCompile(`"AWS"\s*:\s*\[\s*\]\s*,|,\s*"AWS"\s*:\s*\[\s*\]`)
	principalText = regexp.MustCompile(`arn:[^"]+|\d{12}`)
)

// Store returns the first principal that cannot be named, if there is one.
func (d Directory) Store(document string) (_ Policy, invalid string) {
	policy := Policy{document, map[string]Principal{}}
	for _, list := range awsPrincipals.FindAllString(document, -1) {
		for _, arn := range principalText.FindAllString(list, -1) {
			principal, known := d.Resolve(arn)
			if !known {
				return Policy{}, arn
			}
			policy.principals[arn] = principal
		}
	}
	return policy, ""
}

// Read spells a policy as a read does.
func (d Directory) Read(policy Policy) string {
	// Assumed: an empty list beside other principals is left out. Terraform's comparison of policies passes over one.
	text := noPrincipals.ReplaceAllString(policy.text, "")
	return awsPrincipals.ReplaceAllStringFunc(text, func(list string) string {
		return principalText.ReplaceAllStringFunc(list, func(written string) string {
			if !strings.HasPrefix(written, "arn:") {
				// Reported in hashicorp/terraform-provider-aws#1546: an account's id comes back as the ARN of its root.
				return "arn:aws:iam::" + written + ":root"
			}
			if strings.HasSuffix(written, ":root") {
				// Reported in hashicorp/terraform-provider-aws#39788: some ARNs of STS come back as IAM's.
				// Assumed: those are the ones of an account.
				return strings.Replace(written, ":sts:", ":iam:", 1)
			}
			return d.Show(policy.principals[written])
		})
	})
}

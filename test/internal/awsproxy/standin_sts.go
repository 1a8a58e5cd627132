package awsproxy

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
)

// assumedKey finds the account in the access key of an assumed role: the caller's key, "-in-" and the account.
var assumedKey = regexp.MustCompile(`Credential=[^/]*-in-(\d{12})/`)

// AssumedAccount returns the account of the role that signed a request; empty if no assumed role did.
func AssumedAccount(r *http.Request) string {
	if match := assumedKey.FindStringSubmatch(r.Header.Get("Authorization")); match != nil {
		return match[1]
	}
	return ""
}

// Role returns the ARN of the assumed role that signed the call, which the stand-in gives out as its session token.
func (c *Call) Role() string {
	if token := c.Header.Get("X-Amz-Security-Token"); arn.IsARN(token) {
		return token
	}
	return ""
}

// moto's keys are random. These say whose they are, so that a call can be sent to its account's proxy.
func init() {
	register("sts", func() standIn {
		return standIn{"AssumeRole": func(call *Call, _ Handler) *Reply {
			role, err := arn.Parse(call.Params.Get("RoleArn"))
			if err != nil {
				return call.Fail(Error{Code: "ValidationError", Message: err.Error()})
			}
			seconds, err := strconv.Atoi(call.Params.Get("DurationSeconds"))
			if err != nil {
				seconds = 3600
			}
			return call.Succeed(fmt.Appendf(nil, `<AssumeRoleResponse><AssumeRoleResult><Credentials>
				<AccessKeyId>%s-in-%s</AccessKeyId><SecretAccessKey>dummy</SecretAccessKey><SessionToken>%s</SessionToken>
				<Expiration>%s</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
				call.AccessKey, role.AccountID, role, time.Now().Add(time.Duration(seconds)*time.Second).UTC().Format(time.RFC3339)))
		}}
	})
}

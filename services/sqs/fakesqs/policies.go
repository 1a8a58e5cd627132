package fakesqs

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/ackord/ackord/test/harness/fake"
)

var (
	loneItem      = regexp.MustCompile(`\[("[^"]*")\]`)
	strangeAction = regexp.MustCompile(`"Action":[\s\[]*"((sns|s3):|sqs:\w+Batch)`)
	bareName      = regexp.MustCompile(`"AWS":[\s\[]*"[a-z]+"`)
)

func (f *Fake) storedPolicy(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	var policy map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &policy) != nil || policy["Statement"] == nil {
		return "", invalidValue("Policy")
	}
	// Reported in cloud-custodian/cloud-custodian#1816: a policy whose last statement has gone is refused.
	// Reported in cloudtools/awacs#34: so is an action for a batch.
	// Assumed: that has the same error today, as has another service's action, or a principal that is a bare name.
	if string(policy["Statement"]) == "[]" || strangeAction.MatchString(text) || bareName.MatchString(text) {
		return "", invalidValue("Policy")
	}
	// Reported in hashicorp/terraform-provider-aws#42209: another account cannot be given sqs:ListQueues.
	namesOthers := strings.Count(text, ":iam::") > strings.Count(text, ":iam::"+f.Account)
	if namesOthers && strings.Contains(text, "sqs:ListQueues") {
		return "", invalidValue("Policy")
	}
	// Assumed: a condition's operator must be one of IAM's.
	if strings.Contains(text, `"StringEqual"`) {
		return "", invalidValue("Policy")
	}
	// Reported in go-to-k/cdkd#843: a role that IAM has yet to spread gets the error of a malformed policy.
	for arn, known := range f.newRoles {
		if !f.Passed(known) && strings.Contains(text, arn) {
			return "", invalidValue("Policy")
		}
	}
	// Reported in hashicorp/terraform-provider-aws#24046: a policy with no version gets the old one.
	if policy["Version"] == nil {
		policy["Version"] = json.RawMessage(`"2008-10-17"`)
	}
	// Reported in aws-controllers-k8s/community#2597: members are reordered, and a list of one becomes its item.
	compact, err := json.Marshal(policy)
	return loneItem.ReplaceAllString(string(compact), "$1"), err
}

func (f *Fake) storedRedrive(text, isFIFO string) (string, error) {
	if text == "" {
		return "", nil
	}
	refuse := func(reason string) (string, error) {
		return "", fake.Errorf("InvalidParameterValue",
			"Value %s for parameter RedrivePolicy is invalid. Reason: %s.", text, reason)
	}
	// Assumed: a count in quotes comes back as a number.
	var policy struct {
		Target string      `json:"deadLetterTargetArn"`
		Count  json.Number `json:"maxReceiveCount,omitempty"`
	}
	// Reported in ansible-collections/community.aws#2321: the count is required, so {} takes no policy off.
	if json.Unmarshal([]byte(text), &policy) != nil || policy.Count == "" {
		return refuse("Redrive policy does not contain mandatory attribute: maxReceiveCount")
	}
	// Reported in crossplane-contrib/provider-aws#443: the target is required.
	if policy.Target == "" {
		return refuse("Redrive policy does not contain mandatory attribute: deadLetterTargetArn")
	}
	// Reported in serverless/serverless#5215: the target must exist.
	target, _ := f.named(strings.TrimPrefix(policy.Target, f.ARN("sqs", "")))
	if target == nil {
		return refuse("Dead letter target does not exist")
	}
	// API reference, CreateQueue: both queues are FIFO, or neither is.
	if target.attributes["FifoQueue"] != isFIFO {
		return refuse("Dead-letter queue must be same type of queue as the source")
	}
	compact, err := json.Marshal(policy)
	return string(compact), err
}

func storedRedriveAllow(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	// Reported in hashicorp/terraform-provider-aws#42453: a null in place of the sources is dropped.
	var policy struct {
		Permission string   `json:"redrivePermission"`
		Sources    []string `json:"sourceQueueArns,omitempty"`
	}
	// API reference, CreateQueue: up to ten sources, and only with byQueue.
	err := json.Unmarshal([]byte(text), &policy)
	if err != nil || len(policy.Sources) > 10 || len(policy.Sources) > 0 && policy.Permission != "byQueue" {
		return "", invalidValue("RedriveAllowPolicy")
	}
	compact, err := json.Marshal(policy)
	return string(compact), err
}

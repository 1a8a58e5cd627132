package fakesns

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"
)

type topic struct {
	attributes, tags map[string]string
	dataProtection   string
	isForeign        bool
}

// OfferTopic has a topic of another account let this one subscribe.
func (f *Fake) OfferTopic(arn string) { f.topics[arn] = &topic{isForeign: true} }

func (t *topic) isFIFO() bool { return t.attributes["FifoTopic"] == "true" }

// Recorded by LocalStack, test_create_topic_name_constraints: only a FIFO topic's name ends in .fifo, and it must.
var topicName = regexp.MustCompile(`^[\w-]{1,256}(\.fifo)?$`)

// Recorded by LocalStack, test_create_topic_with_attributes: a new topic has this policy.
const firstPolicy = `{"Version":"2008-10-17","Id":"__default_policy_ID","Statement":[{"Sid":"__default_statement_ID",` +
	`"Effect":"Allow","Principal":{"AWS":"*"},"Action":["SNS:GetTopicAttributes","SNS:SetTopicAttributes",` +
	`"SNS:AddPermission","SNS:RemovePermission","SNS:DeleteTopic","SNS:Subscribe","SNS:ListSubscriptionsByTopic",` +
	`"SNS:Publish"],"Resource":%q,` +
	`"Condition":{"StringEquals":{"AWS:SourceOwner":%q}}}]}`

func (f *Fake) topic(arn *string) (*topic, error) {
	// Reported in localstack/localstack#12673: a call must go to the topic's region.
	if !strings.Contains(*arn, ":sns:"+f.Region+":") {
		return nil, invalid("TopicArn")
	}
	if t := f.topics[*arn]; t != nil {
		return t, nil
	}
	return nil, notFound("Topic")
}

// CreateTopic is the SDK's operation.
func (f *Fake) CreateTopic(_ context.Context, in *sns.CreateTopicInput) (*sns.CreateTopicOutput, error) {
	arn, isFIFO := f.ARN("sns", *in.Name), in.Attributes["FifoTopic"] == "true"
	if !topicName.MatchString(*in.Name) || isFIFO != strings.HasSuffix(*in.Name, ".fifo") {
		return nil, invalid("Topic Name")
	}
	// Recorded by LocalStack, test_create_topic_with_attributes: no scope, tracing or message size is shown unless set.
	t := &topic{tags: map[string]string{}, dataProtection: aws.ToString(in.DataProtectionPolicy)}
	t.attributes = map[string]string{
		"TopicArn": arn, "Owner": f.Account, "DisplayName": "", "Policy": fmt.Sprintf(firstPolicy, arn, f.Account),
	}
	if isFIFO {
		t.attributes["FifoTopic"], t.attributes["ContentBasedDeduplication"] = "true", "false"
	}
	for _, name := range slices.Sorted(maps.Keys(in.Attributes)) {
		if name == "FifoTopic" {
			continue
		}
		if err := f.setOnTopic(t, name, in.Attributes[name]); err != nil {
			return nil, err
		}
	}
	for _, tag := range in.Tags {
		t.tags[*tag.Key] = *tag.Value
	}
	// Recorded by LocalStack, test_create_duplicate_topic_with_more_tags: one that exists is returned, if its tags agree.
	if f.topics[arn] != nil && len(t.tags) > 0 && !maps.Equal(t.tags, f.topics[arn].tags) {
		return nil, invalid("Tags Reason: Topic already exists with different tags")
	}
	f.topics[arn] = cmp.Or(f.topics[arn], t)
	return &sns.CreateTopicOutput{TopicArn: &arn}, nil
}

func (f *Fake) setOnTopic(t *topic, name, value string) (err error) {
	// API reference, SetTopicAttributes: which attributes each type of topic takes, and their values.
	onlyFIFO := slices.Contains([]string{"ArchivePolicy", "ContentBasedDeduplication", "FifoThroughputScope"}, name)
	switch {
	case onlyFIFO && !t.isFIFO():
		return invalid("AttributeName " + name)
	case name == "DisplayName":
		t.attributes[name] = value
		return nil
	case name == "KmsMasterKeyId":
	case name == "ArchivePolicy" && value == "":
		// Reported in hashicorp/terraform-provider-aws#38885: empty text does not end an archive.
		err = invalid(name)
	case name == "ArchivePolicy":
		value, err = reformat(name, value)
	case name == "ContentBasedDeduplication":
		err = checkChoice(name, value, "true", "false")
	case name == "DeliveryPolicy":
		value, err = storedTopicDelivery(value)
	case name == "FifoThroughputScope":
		// Assumed: the way back is an error. Accounts of the feature's launch say only that there is none.
		err = checkChoice(name, value, "MessageGroup", cmp.Or(t.attributes[name], "Topic"))
	case name == "MaximumMessageSize":
		err = checkRange(name, value, 1024, 1048576)
	case name == "Policy":
		value, err = f.storedPolicy(value)
	case name == "SignatureVersion":
		err = checkChoice(name, value, "1", "2")
	case name == "TracingConfig":
		err = checkChoice(name, value, "PassThrough", "Active")
	case strings.Contains(name, "Feedback"):
		err = f.checkFeedback(name, value)
	default:
		// Recorded by LocalStack, test_topic_get_attributes_with_fifo_false: the type cannot be set later.
		return invalid("AttributeName")
	}
	if err == nil {
		put(t.attributes, name, value)
	}
	return err
}

// SetTopicAttributes is the SDK's operation.
func (f *Fake) SetTopicAttributes(
	_ context.Context, in *sns.SetTopicAttributesInput,
) (*sns.SetTopicAttributesOutput, error) {
	t, err := f.topic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	return &sns.SetTopicAttributesOutput{}, f.setOnTopic(t, *in.AttributeName, aws.ToString(in.AttributeValue))
}

// GetTopicAttributes is the SDK's operation.
func (f *Fake) GetTopicAttributes(
	_ context.Context, in *sns.GetTopicAttributesInput,
) (*sns.GetTopicAttributesOutput, error) {
	t, err := f.topic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	return &sns.GetTopicAttributesOutput{Attributes: t.attributes}, nil
}

// ListTopics is the SDK's operation.
func (f *Fake) ListTopics(_ context.Context, in *sns.ListTopicsInput) (*sns.ListTopicsOutput, error) {
	own := slices.DeleteFunc(slices.Sorted(maps.Keys(f.topics)), func(arn string) bool { return f.topics[arn].isForeign })
	arns, next, err := page(own, in.NextToken)
	out := &sns.ListTopicsOutput{NextToken: next}
	for _, arn := range arns {
		out.Topics = append(out.Topics, types.Topic{TopicArn: &arn})
	}
	return out, err
}

// DeleteTopic is the SDK's operation.
func (f *Fake) DeleteTopic(_ context.Context, in *sns.DeleteTopicInput) (*sns.DeleteTopicOutput, error) {
	// Reported in aws/aws-cdk#37113: an archive stops the deletion.
	if t := f.topics[*in.TopicArn]; t != nil && t.attributes["ArchivePolicy"] != "" {
		return nil, &types.InvalidStateException{Message: new("Cannot delete a topic with an ArchivePolicy")}
	}
	// Recorded by LocalStack, test_delete_non_existent_topic: a topic that is not there is no error.
	delete(f.topics, *in.TopicArn)
	return &sns.DeleteTopicOutput{}, nil
}

// Reported in alchemy-run/alchemy#192: a FIFO topic's data protection policy cannot be read.
// Assumed: nor written.
func (f *Fake) standardTopic(arn *string) (*topic, error) {
	t, err := f.topic(arn)
	if err == nil && t.isFIFO() {
		return nil, invalid("ResourceArn Reason: not supported for FIFO topics")
	}
	return t, err
}

// GetDataProtectionPolicy is the SDK's operation.
func (f *Fake) GetDataProtectionPolicy(
	_ context.Context, in *sns.GetDataProtectionPolicyInput,
) (*sns.GetDataProtectionPolicyOutput, error) {
	t, err := f.standardTopic(in.ResourceArn)
	if err != nil || t.dataProtection == "" {
		return &sns.GetDataProtectionPolicyOutput{}, err
	}
	return &sns.GetDataProtectionPolicyOutput{DataProtectionPolicy: &t.dataProtection}, nil
}

// PutDataProtectionPolicy is the SDK's operation.
func (f *Fake) PutDataProtectionPolicy(
	_ context.Context, in *sns.PutDataProtectionPolicyInput,
) (*sns.PutDataProtectionPolicyOutput, error) {
	t, err := f.standardTopic(in.ResourceArn)
	if err != nil {
		return nil, err
	}
	policy, err := reformat("DataProtectionPolicy", *in.DataProtectionPolicy)
	if err == nil {
		t.dataProtection = policy
	}
	return &sns.PutDataProtectionPolicyOutput{}, err
}

func (f *Fake) tagsOf(arn *string) (map[string]string, error) {
	if t := f.topics[*arn]; t != nil {
		return t.tags, nil
	}
	return map[string]string{}, &types.ResourceNotFoundException{Message: new("Resource does not exist")}
}

// ListTagsForResource is the SDK's operation.
func (f *Fake) ListTagsForResource(
	_ context.Context, in *sns.ListTagsForResourceInput,
) (*sns.ListTagsForResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	out := &sns.ListTagsForResourceOutput{}
	for key, value := range tags {
		out.Tags = append(out.Tags, types.Tag{Key: &key, Value: &value})
	}
	return out, err
}

// TagResource is the SDK's operation.
func (f *Fake) TagResource(_ context.Context, in *sns.TagResourceInput) (*sns.TagResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	after := maps.Clone(tags)
	for _, tag := range in.Tags {
		after[*tag.Key] = *tag.Value
	}
	// API reference, TagResource: a topic has at most 50 tags.
	if len(after) > 50 {
		return nil, &types.TagLimitExceededException{Message: new("Can't add more than 50 tags to a topic.")}
	}
	maps.Copy(tags, after)
	return &sns.TagResourceOutput{}, err
}

// UntagResource is the SDK's operation.
func (f *Fake) UntagResource(_ context.Context, in *sns.UntagResourceInput) (*sns.UntagResourceOutput, error) {
	tags, err := f.tagsOf(in.ResourceArn)
	for _, key := range in.TagKeys {
		delete(tags, key)
	}
	return &sns.UntagResourceOutput{}, err
}

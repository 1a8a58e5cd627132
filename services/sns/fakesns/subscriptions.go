package fakesns

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsarn "github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"
)

type subscription struct {
	arn, topicARN, protocol, endpoint string
	// topic is the one that was subscribed to, and no later one of its name.
	topic      *topic
	attributes map[string]string
	// expires is zero once the subscription is confirmed.
	expires time.Time
	// owner is the account of the queue, if that is another.
	owner string
}

func (s *subscription) isPending() bool { return !s.expires.IsZero() }

var notDigit, password = regexp.MustCompile(`\D`), regexp.MustCompile(`(://[^:/]+:)[^@/]+@`)

// Reported in hashicorp/terraform-provider-aws#861: a password in a URL is masked.
func (s *subscription) shownEndpoint() string {
	return password.ReplaceAllString(s.endpoint, "$1****@")
}

// live returns the subscriptions that have not expired.
func (f *Fake) live() []*subscription {
	f.subscriptions = slices.DeleteFunc(f.subscriptions, func(s *subscription) bool {
		return s.isPending() && f.Passed(s.expires)
	})
	return f.subscriptions
}

// Reported in hashicorp/terraform-provider-aws#41984: a subscription is described though its topic has lost it.
func (f *Fake) subscription(arn *string) (*subscription, error) {
	for _, s := range f.live() {
		if s.arn == *arn {
			return s, nil
		}
	}
	return nil, notFound("Subscription")
}

// Reported in ansible-collections/community.aws#1418: a topic's owner cannot read another account's subscription.
// Assumed: nor change it.
func (f *Fake) ownSubscription(arn *string) (*subscription, error) {
	s, err := f.subscription(arn)
	if err != nil {
		return nil, err
	}
	// Reported in hashicorp/terraform-provider-aws#45863: nor can one who subscribes an email address to another's topic.
	if s.owner != "" && !s.isPending() || s.protocol == "email" && s.topic.isForeign {
		return nil, &types.AuthorizationErrorException{Message: new("Not authorized to access this subscription")}
	}
	return s, nil
}

// address checks the endpoint against the protocol, and notes whether its owner must confirm.
func (f *Fake) address(s *subscription) error {
	// API reference, Subscribe: the owner of a URL or of an email address has two days to confirm.
	// They are not shortened, so that a test has the time to.
	inTwoDays := f.Now().Add(48 * time.Hour)
	switch s.protocol {
	case "sqs":
		// Recorded by LocalStack, test_subscribe_unknown_sqs_queue: the queue need not exist, but is named by ARN.
		queue, err := awsarn.Parse(s.endpoint)
		if err != nil {
			return invalid("SQS endpoint ARN")
		}
		// API reference, Subscribe: the owner of an endpoint in another account must confirm too.
		if queue.AccountID != f.Account {
			s.owner, s.expires = queue.AccountID, inTwoDays
		}
	case "sms":
		// Reported in ansible-collections/community.aws#454: a number is stored by E.164, with a plus.
		s.endpoint = "+" + notDigit.ReplaceAllString(s.endpoint, "")
	case "http", "https":
		// Reported in triggermesh/aws-event-sources#290: a URL that does not answer yet is an invalid parameter.
		// Reported in Comcast/cmb#5: the message.
		if f.namesWhatIsMissing(s.endpoint) {
			return invalid("Unreachable endpoint")
		}
		s.expires = inTwoDays
	case "email", "email-json":
		s.expires = inTwoDays
	case "application", "firehose", "lambda":
	default:
		// Recorded by LocalStack, test_subscribe_with_invalid_protocol: the error.
		return invalid("Amazon SNS does not support this protocol string: " + s.protocol)
	}
	return nil
}

// Subscribe is the SDK's operation.
func (f *Fake) Subscribe(_ context.Context, in *sns.SubscribeInput) (*sns.SubscribeOutput, error) {
	t, err := f.topic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	s := &subscription{
		arn: *in.TopicArn + ":" + f.newID(), topicARN: *in.TopicArn, topic: t,
		// Reported in hashicorp/terraform-provider-aws#18475: a protocol is taken in any case, and stored in lower.
		protocol: strings.ToLower(*in.Protocol), endpoint: aws.ToString(in.Endpoint),
		attributes: map[string]string{"RawMessageDelivery": "false", "FilterPolicyScope": "MessageAttributes"},
	}
	if err := f.address(s); err != nil {
		return nil, err
	}
	// Backwards, so that the scope is set before the filter.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(in.Attributes))) {
		if err := s.set(name, new(in.Attributes[name])); err != nil {
			return nil, err
		}
	}
	if s, err = f.keep(s, in.Attributes); err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_http_subscription_response: a pending ARN is given only on request.
	if s.isPending() && !in.ReturnSubscriptionArn {
		return &sns.SubscribeOutput{SubscriptionArn: new("pending confirmation")}, nil
	}
	return &sns.SubscribeOutput{SubscriptionArn: &s.arn}, nil
}

// Recorded by LocalStack, test_subscribe_idempotency: one that exists is returned, if the attributes sent agree.
func (f *Fake) keep(s *subscription, sent map[string]string) (*subscription, error) {
	for _, other := range f.live() {
		if other.topic != s.topic || other.protocol != s.protocol || other.endpoint != s.endpoint {
			continue
		}
		for name := range sent {
			if other.attributes[name] != s.attributes[name] {
				return nil, invalid("Attributes Reason: Subscription already exists with different attributes")
			}
		}
		return other, nil
	}
	f.subscriptions = append(f.subscriptions, s)
	return s, nil
}

func (s *subscription) set(name string, sent *string) (err error) {
	value := aws.ToString(sent)
	switch name {
	case "DeliveryPolicy":
		value, err = storedSubscriptionDelivery(value)
	case "FilterPolicy":
		// Reported in getmoto/moto#7251: empty text takes the filter off.
		if err = checkFilter(value, s.attributes["FilterPolicyScope"]); err == nil {
			value, err = reformat(name, value)
		}
	case "FilterPolicyScope":
		if err = checkChoice(name, value, "MessageBody", "MessageAttributes"); err == nil {
			err = checkFilter(s.attributes["FilterPolicy"], value)
		}
	case "RawMessageDelivery":
		// Reported in aws-cloudformation/cloudformation-coverage-roadmap#399: the other protocols refuse even false.
		if !slices.Contains([]string{"firehose", "http", "https", "sqs"}, s.protocol) {
			return invalid("Delivery protocol [" + s.protocol + "] does not support raw message delivery.")
		}
		// Recorded by LocalStack, test_validate_set_sub_attributes: empty text is refused too.
		err = checkChoice(name, value, "true", "false")
	case "RedrivePolicy":
		// Recorded by LocalStack, test_validate_set_sub_attributes: the target must be an ARN.
		// Assumed: it is taken off by no value, and not by empty text.
		if sent != nil && !strings.Contains(value, `"arn:`) {
			return invalid("RedrivePolicy: deadLetterTargetArn is an invalid arn")
		}
		value, err = reformat(name, value)
	case "SubscriptionRoleArn":
	default:
		return invalid("AttributeName")
	}
	if err == nil {
		put(s.attributes, name, value)
	}
	return err
}

// SetSubscriptionAttributes is the SDK's operation.
func (f *Fake) SetSubscriptionAttributes(
	_ context.Context, in *sns.SetSubscriptionAttributesInput,
) (*sns.SetSubscriptionAttributesOutput, error) {
	s, err := f.ownSubscription(in.SubscriptionArn)
	if err != nil {
		return nil, err
	}
	return &sns.SetSubscriptionAttributesOutput{}, s.set(*in.AttributeName, in.AttributeValue)
}

// GetSubscriptionAttributes is the SDK's operation.
func (f *Fake) GetSubscriptionAttributes(
	_ context.Context, in *sns.GetSubscriptionAttributesInput,
) (*sns.GetSubscriptionAttributesOutput, error) {
	s, err := f.ownSubscription(in.SubscriptionArn)
	if err != nil {
		return nil, err
	}
	all := map[string]string{
		"SubscriptionArn": s.arn, "TopicArn": s.topicARN, "Protocol": s.protocol, "Endpoint": s.shownEndpoint(),
		"Owner": f.Account, "PendingConfirmation": strconv.FormatBool(s.isPending()),
	}
	maps.Copy(all, s.attributes)
	// Recorded by LocalStack, test_set_subscription_filter_policy_scope: with no filter the scope is kept, and not shown.
	if all["FilterPolicy"] == "" {
		delete(all, "FilterPolicyScope")
	}
	return &sns.GetSubscriptionAttributesOutput{Attributes: all}, nil
}

// ConfirmSubscription is the SDK's operation. Its token is the endpoint.
func (f *Fake) ConfirmSubscription(
	_ context.Context, in *sns.ConfirmSubscriptionInput,
) (*sns.ConfirmSubscriptionOutput, error) {
	for _, s := range f.live() {
		if s.topic == f.topics[*in.TopicArn] && s.endpoint == *in.Token {
			s.expires = time.Time{}
			return &sns.ConfirmSubscriptionOutput{SubscriptionArn: &s.arn}, nil
		}
	}
	return nil, invalid("Token")
}

// Unsubscribe is the SDK's operation.
func (f *Fake) Unsubscribe(_ context.Context, in *sns.UnsubscribeInput) (*sns.UnsubscribeOutput, error) {
	// Reported in NixOS/nixops#532: one that is pending cannot be deleted.
	s, _ := f.subscription(in.SubscriptionArn)
	if s != nil && s.isPending() {
		return nil, invalid("SubscriptionArn Reason: Cannot unsubscribe a subscription that is pending confirmation")
	}
	// Recorded by LocalStack, test_unsubscribe_idempotency: one that is not there is no error.
	f.subscriptions = slices.DeleteFunc(f.subscriptions, func(other *subscription) bool { return other == s })
	return &sns.UnsubscribeOutput{}, nil
}

// listed returns the subscriptions of a topic, or of all if it is nil.
func (f *Fake) listed(t *topic) (all []types.Subscription) {
	for _, s := range f.live() {
		if t != nil && s.topic != t {
			continue
		}
		item := types.Subscription{
			SubscriptionArn: &s.arn, TopicArn: &s.topicARN, Protocol: &s.protocol, Endpoint: new(s.shownEndpoint()),
			Owner: new(cmp.Or(s.owner, f.Account)),
		}
		// Assumed: a list has this word in place of a pending ARN.
		if s.isPending() {
			item.SubscriptionArn = new("PendingConfirmation")
		}
		all = append(all, item)
	}
	return all
}

// ListSubscriptions is the SDK's operation.
func (f *Fake) ListSubscriptions(
	_ context.Context, in *sns.ListSubscriptionsInput,
) (*sns.ListSubscriptionsOutput, error) {
	// Assumed: it has all that the account made, also those whose attributes it may not read.
	items, next, err := page(f.listed(nil), in.NextToken)
	return &sns.ListSubscriptionsOutput{Subscriptions: items, NextToken: next}, err
}

// ListSubscriptionsByTopic is the SDK's operation.
func (f *Fake) ListSubscriptionsByTopic(
	_ context.Context, in *sns.ListSubscriptionsByTopicInput,
) (*sns.ListSubscriptionsByTopicOutput, error) {
	t, err := f.topic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	// Reported in hashicorp/terraform-provider-aws#42115: another's topic may allow Subscribe alone.
	if t.isForeign {
		return nil, &types.AuthorizationErrorException{Message: new("No resource-based policy allows the action")}
	}
	// Reported in getmoto/moto#1028: a new topic does not inherit the subscriptions of a deleted one of its name.
	items, next, err := page(f.listed(t), in.NextToken)
	return &sns.ListSubscriptionsByTopicOutput{Subscriptions: items, NextToken: next}, err
}

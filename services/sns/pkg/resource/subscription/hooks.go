package subscription

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/sns/internal/delivery"
)

// listedAsPending is what a list has in place of the ARN of a subscription that is not confirmed.
const listedAsPending = "PendingConfirmation"

var sameDelivery = delivery.Same

// findByEndpoint looks for the subscription that Subscribe would return instead of a new one.
func findByEndpoint(ctx context.Context, c *call) error {
	if topic, err := arn.Parse(convert.Value(c.Spec.TopicARN)); err == nil && topic.Region != c.Region {
		return parts.Invalidf("a subscription must be in its topic's region; create this object anew, "+
			"with the annotation services.k8s.aws/region: %s", topic.Region)
	}
	listed, err := list(ctx, c)
	if err != nil {
		return err
	}
	for _, s := range listed {
		switch id := convert.Value(s.SubscriptionArn); {
		case id == "Deleted", !isOfSpec(c, s):
		case arn.IsARN(id):
			c.ARN = id
			return nil
		default:
			return parts.Waitf("a subscription of this endpoint awaits confirmation, and until then SNS does not show its ARN")
		}
	}
	return parts.ErrNotFound
}

// isOfSpec reports whether a listed subscription has spec's topic, protocol and endpoint.
func isOfSpec(c *call, s types.Subscription) bool {
	return convert.Value(s.TopicArn) == convert.Value(c.Spec.TopicARN) &&
		strings.EqualFold(convert.Value(s.Protocol), convert.Value(c.Spec.Protocol)) &&
		asShown(s.Endpoint) == asShown(c.Spec.Endpoint)
}

var phoneNumber, notDigit = regexp.MustCompile(`^\+?[0-9 ()./-]+$`), regexp.MustCompile(`\D`)

// asShown spells an endpoint as SNS does: a URL without its password, and a phone number by E.164.
func asShown(endpoint *string) string {
	text := convert.Value(endpoint)
	if phoneNumber.MatchString(text) {
		return "+" + notDigit.ReplaceAllString(text, "")
	}
	return parts.MaskPasswords(text)
}

func isOwn(c *call, topic *string) bool {
	return strings.Contains(convert.Value(topic), ":"+c.Account+":")
}

// list asks for the account's own subscriptions if the topic is another's, who may allow no more than Subscribe.
func list(ctx context.Context, c *call) ([]types.Subscription, error) {
	if !isOwn(c, c.Spec.TopicARN) {
		return convert.All(ctx, sdk.NewListSubscriptionsPaginator(c.Client, nil),
			func(page *sdk.ListSubscriptionsOutput) []types.Subscription { return page.Subscriptions })
	}
	return convert.All(ctx, sdk.NewListSubscriptionsByTopicPaginator(c.Client, &sdk.ListSubscriptionsByTopicInput{TopicArn: c.Spec.TopicARN}),
		func(page *sdk.ListSubscriptionsByTopicOutput) []types.Subscription { return page.Subscriptions })
}

func readSubscription(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	switch {
	case parts.HasMessage(err, "AuthorizationError", "access this subscription"):
		return readFromList(ctx, c, err)
	case err != nil:
		return err
	}
	return absentIfOrphaned(ctx, c)
}

// readFromList is for a subscription whose attributes SNS shows only to another account: the one that confirmed it,
// or the topic's. A list alone then says that it is there.
func readFromList(ctx context.Context, c *call, refusal error) error {
	listed, err := list(ctx, c)
	if err != nil {
		return err
	}
	for _, s := range listed {
		pending := convert.OneOf(s.SubscriptionArn, listedAsPending) && isOfSpec(c, s)
		if pending || convert.OneOf(s.SubscriptionArn, c.ARN) {
			c.Observed.TopicARN, c.Observed.Protocol, c.Observed.Endpoint = s.TopicArn, s.Protocol, s.Endpoint
			c.Status.Owner, c.Status.PendingConfirmation = s.Owner, new(strconv.FormatBool(pending))
			awaitConfirmation(c)
			return nil
		}
	}
	// Only the topic's own list is sure to have it.
	if !isOwn(c, c.Spec.TopicARN) {
		return refusal
	}
	return parts.ErrNotFound
}

func observeSubscription(c *call, _ *sdk.GetSubscriptionAttributesOutput) error {
	acceptScope(c)
	awaitConfirmation(c)
	return nil
}

func awaitConfirmation(c *call) {
	if convert.OneOf(c.Status.PendingConfirmation, "true") {
		c.Busy = "waiting for the endpoint's owner to confirm the subscription"
	}
}

func explainPending(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if c.Busy != "" && parts.HasCode(err, "InvalidParameter") {
		return parts.Waitf("the subscription cannot be deleted until it is confirmed or expires; with the deletion policy retain the object goes now: %v", err)
	}
	return err
}

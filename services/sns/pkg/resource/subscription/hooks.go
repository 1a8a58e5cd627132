package subscription

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/sns/internal/delivery"
)

var sameDelivery = delivery.Same

// findByEndpoint looks for the subscription that Subscribe would return instead of a new one.
func findByEndpoint(ctx context.Context, c *call) error {
	listed, err := list(ctx, c)
	if err != nil {
		return err
	}
	endpoint := parts.MaskPasswords(convert.Value(c.Spec.Endpoint)) // As SNS shows it.
	for _, s := range listed {
		switch arn := convert.Value(s.SubscriptionArn); {
		case arn == "Deleted", convert.Value(s.TopicArn) != convert.Value(c.Spec.TopicARN):
		case convert.Value(s.Protocol) != convert.Value(c.Spec.Protocol), parts.MaskPasswords(convert.Value(s.Endpoint)) != endpoint:
		case strings.HasPrefix(arn, "arn:"):
			c.ARN = arn
			return nil
		default:
			return parts.Waitf("a subscription of this endpoint awaits confirmation, and until then SNS does not show its ARN")
		}
	}
	return parts.ErrNotFound
}

// list asks for the account's own subscriptions if the topic is another's, who may allow no more than Subscribe.
func list(ctx context.Context, c *call) ([]types.Subscription, error) {
	if !strings.Contains(convert.Value(c.Spec.TopicARN), ":"+c.Account+":") {
		return convert.All(ctx, sdk.NewListSubscriptionsPaginator(c.Client, nil),
			func(page *sdk.ListSubscriptionsOutput) []types.Subscription { return page.Subscriptions })
	}
	return convert.All(ctx, sdk.NewListSubscriptionsByTopicPaginator(c.Client, &sdk.ListSubscriptionsByTopicInput{TopicArn: c.Spec.TopicARN}),
		func(page *sdk.ListSubscriptionsByTopicOutput) []types.Subscription { return page.Subscriptions })
}

func awaitConfirmation(c *call, _ *sdk.GetSubscriptionAttributesOutput) error {
	if convert.OneOf(c.Status.PendingConfirmation, "true") {
		c.Busy = "waiting for the endpoint's owner to confirm the subscription"
	}
	return nil
}

func explainPending(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if c.Busy != "" && parts.HasCode(err, "InvalidParameter") {
		return parts.Waitf("the subscription cannot be deleted until it is confirmed or expires; with the deletion policy retain the object goes now: %v", err)
	}
	return err
}

// setFilter orders its two writes so that a nested policy never meets the scope MessageAttributes, which refuses it.
func setFilter(ctx context.Context, c *call) error {
	writes := []*sdk.SetSubscriptionAttributesInput{
		{SubscriptionArn: &c.ARN, AttributeName: new("FilterPolicy"), AttributeValue: c.Spec.FilterPolicy},
		{SubscriptionArn: &c.ARN, AttributeName: new("FilterPolicyScope"), AttributeValue: c.Spec.FilterPolicyScope},
	}
	if convert.OneOf(c.Spec.FilterPolicyScope, "MessageBody") {
		slices.Reverse(writes)
	}
	for _, write := range writes {
		if write.AttributeValue != nil {
			if _, err := c.Client.SetSubscriptionAttributes(ctx, write); err != nil {
				return err
			}
		}
	}
	return nil
}

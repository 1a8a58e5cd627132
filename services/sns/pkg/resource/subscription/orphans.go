package subscription

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// mostPages bounds the cost of a check. A topic may have millions of subscriptions, 100 to a page.
	mostPages = 10
	// unlisted stands for the subscriptions of the later pages.
	unlisted = "*"
)

// absentIfOrphaned takes a subscription that its topic does not list for gone. SNS goes on describing those
// of a deleted topic, and a new topic of that name delivers nothing to them.
func absentIfOrphaned(ctx context.Context, c *call) error {
	if c.Busy != "" || !isOwn(c, c.Observed.TopicARN) {
		return nil
	}
	ask := func() (string, error) { return subscribers(ctx, c) }
	isListed := func(lines string) bool {
		return slices.ContainsFunc(strings.Split(lines, "\n"), func(line string) bool {
			return line == c.ARN || line == convert.Value(c.Observed.Endpoint) || line == unlisted
		})
	}
	// Only a new listing may show that it is gone.
	lines, err := parts.Cached(ctx, "the subscriptions of "+*c.Observed.TopicARN, ask)
	if err == nil && !isListed(lines) {
		lines, err = ask()
	}
	if err == nil && !isListed(lines) {
		return parts.ErrNotFound
	}
	// A role or a topic's policy may allow all that a subscription needs, and no listing.
	if parts.HasCode(err, "AuthorizationError") {
		return nil
	}
	return err
}

// subscribers gives a line to each subscription of the topic: its ARN, or its endpoint while it is listed as pending.
func subscribers(ctx context.Context, c *call) (string, error) {
	var lines []string
	input := &sdk.ListSubscriptionsByTopicInput{TopicArn: c.Observed.TopicARN}
	for pages, count := sdk.NewListSubscriptionsByTopicPaginator(c.Client, input), 0; pages.HasMorePages(); count++ {
		if count == mostPages {
			return unlisted, nil
		}
		page, err := pages.NextPage(ctx)
		if err != nil {
			return "", err
		}
		for _, s := range page.Subscriptions {
			line := convert.Value(s.SubscriptionArn)
			if line == listedAsPending {
				line = convert.Value(s.Endpoint)
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), nil
}

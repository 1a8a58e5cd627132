package rule

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// awaitedTag is on a rule while it waits for the priority that is the tag's value.
	awaitedTag = "services.k8s.aws:awaited-priority"
	// mostTagged is how many resources DescribeTags takes.
	mostTagged   = 20
	lastPriority = 50000
)

// sibling is one of a listener's rules.
type sibling struct {
	arn, priority string
	tags          map[string]string
}

// siblings returns the listener's rules, but for the default.
func siblings(ctx context.Context, c *call, listener *string) (all []sibling, err error) {
	pages := sdk.NewDescribeRulesPaginator(c.Client, &sdk.DescribeRulesInput{ListenerArn: listener})
	rules, err := convert.All(ctx, pages, func(page *sdk.DescribeRulesOutput) []types.Rule { return page.Rules })
	if err != nil {
		return nil, err
	}
	rules = slices.DeleteFunc(rules, func(rule types.Rule) bool { return convert.Value(rule.IsDefault) })
	tags := map[string]map[string]string{}
	listed := convert.Pluck(rules, func(rule types.Rule) *string { return rule.RuleArn })
	for arns := range slices.Chunk(listed, mostTagged) {
		tagged, err := c.Client.DescribeTags(ctx, &sdk.DescribeTagsInput{ResourceArns: arns})
		if err != nil {
			return nil, err
		}
		for _, description := range tagged.TagDescriptions {
			tags[convert.Value(description.ResourceArn)] = tagsFromSDK(description.Tags)
		}
	}
	return convert.Slice(rules, func(rule types.Rule) sibling {
		return sibling{convert.Value(rule.RuleArn), convert.Value(rule.Priority), tags[convert.Value(rule.RuleArn)]}
	}), nil
}

func text(priority int32) string { return strconv.Itoa(int(priority)) }

// findByOwnerOrPriority falls back on the rule that has spec's priority, whoever's it is. CreateRule would refuse
// another, or answer with that one.
func findByOwnerOrPriority(ctx context.Context, c *call) error {
	if c.Spec.ListenerARN == nil {
		return parts.ErrNotFound
	}
	all, err := siblings(ctx, c, c.Spec.ListenerARN)
	if err != nil {
		return err
	}
	matches := convert.Where(all, func(s sibling) bool { return c.IsOwner(s.tags[parts.OwnerTag]) })
	if len(matches) == 0 {
		matches = convert.Where(all, func(s sibling) bool { return s.priority == text(convert.Value(c.Spec.Priority)) })
	}
	found, err := parts.Only(matches)
	c.ARN = convert.Value(found).arn
	return err
}

// takeTurns lets rules swap priorities. One that must wait says so in a tag, and makes way for any that waits for it.
func takeTurns(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if refusal == nil && c.ObservedTags[awaitedTag] != "" {
		_, err := c.Client.RemoveTags(
			ctx,
			&sdk.RemoveTagsInput{ResourceArns: []string{c.ARN}, TagKeys: []string{awaitedTag}},
		)
		return err
	}
	if !parts.HasCode(refusal, "PriorityInUse") {
		return refusal
	}
	if wanted := text(*c.Spec.Priority); c.ObservedTags[awaitedTag] != wanted {
		tags := tagsToSDK(map[string]string{awaitedTag: wanted})
		if _, err := c.Client.AddTags(ctx, &sdk.AddTagsInput{ResourceArns: []string{c.ARN}, Tags: tags}); err != nil {
			return err
		}
	}
	return cmp.Or(makeWay(ctx, c, next), parts.Awaiting("another rule to give up the priority", refusal))
}

// makeWay moves only to a priority next to the rule's own, so that the order of the rules stays as it is.
func makeWay(ctx context.Context, c *call, move op) error {
	all, err := siblings(ctx, c, c.Observed.ListenerARN)
	own := convert.Value(c.Observed.Priority)
	if err != nil ||
		!slices.ContainsFunc(all, func(s sibling) bool { return s.arn != c.ARN && s.tags[awaitedTag] == text(own) }) {
		return err
	}
	for _, beside := range []int32{own + 1, own - 1} {
		if beside >= 1 && beside <= lastPriority && !slices.ContainsFunc(all, func(s sibling) bool {
			return s.priority == text(beside) || s.tags[awaitedTag] == text(beside)
		}) {
			c.Spec.Priority = &beside
			return move(ctx, c)
		}
	}
	return nil
}

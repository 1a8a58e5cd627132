package rule

import (
	"context"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/elbv2/internal/actions"
)

// mostTagged is how many resources DescribeTags takes.
const mostTagged = 20

// findByOwnerOrPriority falls back on the rule that has spec's priority, whoever's it is. CreateRule would refuse
// another, or answer with that one.
func findByOwnerOrPriority(ctx context.Context, c *call) error {
	if c.Spec.ListenerARN == nil {
		return parts.ErrNotFound
	}
	pages := sdk.NewDescribeRulesPaginator(c.Client, &sdk.DescribeRulesInput{ListenerArn: c.Spec.ListenerARN})
	rules, err := convert.All(ctx, pages, func(page *sdk.DescribeRulesOutput) []types.Rule { return page.Rules })
	if err != nil {
		return err
	}
	rules = slices.DeleteFunc(rules, func(rule types.Rule) bool { return convert.Value(rule.IsDefault) })
	var found []string
	for arns := range slices.Chunk(convert.Pluck(rules, arnOf), mostTagged) {
		tagged, err := c.Client.DescribeTags(ctx, &sdk.DescribeTagsInput{ResourceArns: arns})
		if err != nil {
			// Even "not found" is about one rule that has just gone, and says nothing of the others.
			return err
		}
		for _, description := range tagged.TagDescriptions {
			if slices.ContainsFunc(description.Tags, func(tag types.Tag) bool {
				return convert.OneOf(tag.Key, parts.OwnerTag) && c.IsOwner(convert.Value(tag.Value))
			}) {
				found = append(found, convert.Value(description.ResourceArn))
			}
		}
	}
	if len(found) == 0 {
		priority := strconv.Itoa(int(convert.Value(c.Spec.Priority)))
		found = convert.Pluck(convert.Where(rules, func(r types.Rule) bool { return convert.OneOf(r.Priority, priority) }), arnOf)
	}
	arn, err := parts.Only(found)
	c.ARN = convert.Value(arn)
	return err
}

func arnOf(rule types.Rule) *string { return rule.RuleArn }

func readAsWritten(c *call, rule *types.Rule) error {
	if convert.Value(rule.IsDefault) {
		return parts.Invalidf("%s is a listener's default rule; set the Listener's spec.defaultActions instead", c.ARN)
	}
	priority, err := strconv.ParseInt(convert.Value(rule.Priority), 10, 32)
	end := strings.LastIndex(c.ARN, "/")
	if err != nil || end < 0 {
		return parts.ErrEmptyReply
	}
	c.Observed.Priority = new(int32(priority))
	// Only the rule's ARN says whose it is.
	c.Observed.ListenerARN = new(strings.Replace(c.ARN[:end], ":listener-rule/", ":listener/", 1))
	actions.AsWritten(c.Observed.Actions, c.Desired.Actions)
	shortenAsWritten(c.Observed.Conditions, c.Desired.Conditions)
	return nil
}

func prepareCreate(_ *call, input *sdk.CreateRuleInput) error {
	actions.SettleSecrets(input.Actions)
	return nil
}

func prepareUpdate(_ *call, input *sdk.ModifyRuleInput) error {
	actions.SettleSecrets(input.Actions)
	return nil
}

package eventbus

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// awaitRules names a rule that is still on the bus. Whether one that a service manages is in the way is left to AWS.
func awaitRules(ctx context.Context, c *call, next op) error {
	if convert.Value(c.Spec.Name) == "default" {
		return parts.Invalidf("the default event bus cannot be deleted; " +
			"set the annotation services.k8s.aws/deletion-policy to retain")
	}
	input := &sdk.ListRulesInput{EventBusName: c.Spec.Name}
	listed, err := convert.Pages(ctx, c.Client.ListRules, input, &input.NextToken,
		func(page *sdk.ListRulesOutput) *string { return page.NextToken },
		func(all, page *sdk.ListRulesOutput) { all.Rules = append(all.Rules, page.Rules...) })
	if err != nil {
		return err
	}
	for _, rule := range listed.Rules {
		if convert.Value(rule.ManagedBy) == "" {
			return parts.Waitf("the bus still has the rule %s", convert.Value(rule.Name))
		}
	}
	return next(ctx, c)
}

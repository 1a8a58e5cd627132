package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// listRules goes through every bus. A list by parent would pass over the default one, which is not imported itself.
func listRules(ctx context.Context, c *call) ([]parts.Listed, error) {
	input := &sdk.ListEventBusesInput{}
	buses, err := convert.Pages(ctx, c.Client.ListEventBuses, input, &input.NextToken,
		func(page *sdk.ListEventBusesOutput) *string { return page.NextToken },
		func(all, page *sdk.ListEventBusesOutput) { all.EventBuses = append(all.EventBuses, page.EventBuses...) })
	if err != nil {
		return nil, err
	}
	var found []parts.Listed
	for _, bus := range buses.EventBuses {
		input := &sdk.ListRulesInput{EventBusName: bus.Name}
		rules, err := convert.Pages(ctx, c.Client.ListRules, input, &input.NextToken,
			func(page *sdk.ListRulesOutput) *string { return page.NextToken },
			func(all, page *sdk.ListRulesOutput) { all.Rules = append(all.Rules, page.Rules...) })
		if err != nil && !parts.HasCode(err, "ResourceNotFoundException") {
			found = append(found, parts.Listed{Fields: fieldsOf(bus, types.Rule{}), Err: err})
		}
		for _, rule := range convert.Value(rules).Rules {
			listed := parts.Listed{Fields: fieldsOf(bus, rule)}
			if service := convert.Value(rule.ManagedBy); service != "" {
				listed.Unfit = "it is managed by " + service
			}
			found = append(found, listed)
		}
	}
	return found, nil
}

func fieldsOf(bus types.EventBus, rule types.Rule) map[parts.Path]string {
	return map[parts.Path]string{"spec.eventBusName": convert.Value(bus.Name), "spec.name": convert.Value(rule.Name)}
}

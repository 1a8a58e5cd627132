package inventory

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// listAliases goes through the state machines, which no field of an alias names.
func listAliases(ctx context.Context, c *call) ([]parts.Listed, error) {
	machines, err := convert.All(ctx, sdk.NewListStateMachinesPaginator(c.Client, nil),
		func(page *sdk.ListStateMachinesOutput) []types.StateMachineListItem { return page.StateMachines })
	if err != nil {
		return nil, err
	}
	var found []parts.Listed
	for _, machine := range machines {
		input := &sdk.ListStateMachineAliasesInput{StateMachineArn: machine.StateMachineArn}
		listed, err := convert.Pages(ctx, c.Client.ListStateMachineAliases, input, &input.NextToken,
			func(page *sdk.ListStateMachineAliasesOutput) *string { return page.NextToken },
			func(all, page *sdk.ListStateMachineAliasesOutput) {
				all.StateMachineAliases = append(all.StateMachineAliases, page.StateMachineAliases...)
			})
		if err != nil && !parts.HasCode(err, "StateMachineDeleting", "StateMachineDoesNotExist") {
			found = append(found, parts.Listed{Fields: byARN(machine.StateMachineArn), Err: err})
		}
		for _, alias := range convert.Value(listed).StateMachineAliases {
			found = append(found, parts.Listed{Fields: byARN(alias.StateMachineAliasArn)})
		}
	}
	return found, nil
}

func byARN(arn *string) map[parts.Path]string {
	return map[parts.Path]string{parts.PathARN: convert.Value(arn)}
}

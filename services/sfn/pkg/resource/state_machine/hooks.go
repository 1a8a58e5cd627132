package statemachine

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/sfn/apis/v1alpha1"
)

// qualifyLogGroups ends each log group's ARN in ":*", without which AWS refuses it.
func qualifyLogGroups(spec *api.StateMachineSpec) {
	for _, destination := range convert.Value(spec.LoggingConfiguration).Destinations {
		group := destination.CloudWatchLogsLogGroup
		if arn := convert.Value(convert.Value(group).LogGroupARN); strings.Contains(arn, ":log-group:") {
			group.LogGroupARN = new(strings.TrimSuffix(arn, ":*") + ":*")
		}
	}
}

// keepExecutions holds a delete, which would end the running executions midway. AWS lists none of an Express workflow.
func keepExecutions(ctx context.Context, c *call, next op) error {
	if c.ForceDelete || convert.OneOf(c.Observed.Type, string(types.StateMachineTypeExpress)) {
		return next(ctx, c)
	}
	input := &sdk.ListExecutionsInput{StateMachineArn: &c.ARN, StatusFilter: types.ExecutionStatusRunning}
	for pages := sdk.NewListExecutionsPaginator(c.Client, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if parts.HasCode(err, doesNotExist) {
			break
		} else if err != nil {
			return err
		}
		if running := convert.Head(page.Executions); running != nil {
			return parts.DataLossf("its execution %s is still running", convert.Value(running.Name))
		}
	}
	return next(ctx, c)
}

package parametergroup

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/memorydb"
	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/memorydb/apis/v1alpha1"
)

func namesOf(parameters []api.ParameterNameValue) []string {
	return convert.Pluck(parameters, func(p api.ParameterNameValue) *string { return p.ParameterName })
}

// readSetParameters keeps the parameters that spec names, and those that differ from the family's default group.
// MemoryDB does not say which someone has set.
func readSetParameters(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	group := "default." + strings.ReplaceAll(convert.Value(c.Observed.Family), "_", "-")
	pages := sdk.NewDescribeParametersPaginator(c.Client, &sdk.DescribeParametersInput{ParameterGroupName: &group})
	defaults, err := convert.All(ctx, pages, func(page *sdk.DescribeParametersOutput) []types.Parameter {
		return page.Parameters
	})
	if err != nil && !parts.HasCode(err, "ParameterGroupNotFoundFault") {
		return err
	}
	named := namesOf(c.Desired.ParameterNameValues)
	c.Status.Parameters = convert.Where(c.Status.Parameters, func(p api.Parameter) bool {
		return convert.OneOf(p.Name, named...) || slices.ContainsFunc(defaults, func(usual types.Parameter) bool {
			return convert.Value(usual.Name) == convert.Value(p.Name) && convert.Value(usual.Value) != convert.Value(p.Value)
		})
	})
	c.Observed.ParameterNameValues = convert.Slice(c.Status.Parameters, func(p api.Parameter) api.ParameterNameValue {
		return api.ParameterNameValue{ParameterName: p.Name, ParameterValue: p.Value}
	})
	return nil
}

func nameParameters(c *call, input *sdk.ResetParameterGroupInput) error {
	input.ParameterNames = namesOf(c.Spec.ParameterNameValues)
	return nil
}

package cacheparametergroup

import (
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
)

// observeParameters keeps the parameters that someone set, and those that spec names: a value
// that equals the default need not count as the user's.
func observeParameters(c *call, _ *sdk.DescribeCacheParametersOutput) error {
	named := convert.Pluck(c.Desired.ParameterNameValues, func(p api.ParameterNameValue) *string { return p.ParameterName })
	c.Status.Parameters = slices.DeleteFunc(c.Status.Parameters, func(p api.Parameter) bool {
		return !convert.OneOf(p.Source, "user") && !convert.OneOf(p.ParameterName, named...)
	})
	c.Observed.ParameterNameValues = convert.Slice(c.Status.Parameters, func(p api.Parameter) api.ParameterNameValue {
		return api.ParameterNameValue{ParameterName: p.ParameterName, ParameterValue: p.ParameterValue}
	})
	return nil
}

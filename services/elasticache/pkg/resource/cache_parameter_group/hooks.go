package cacheparametergroup

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
	"github.com/ackord/ackord/services/elasticache/internal/cache"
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

// displaceReservedMemory ends a parameter that ElastiCache cannot reset, by setting the one that excludes it.
// That one is reset in its turn, unless spec has it.
func displaceReservedMemory(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if !parts.FromAWS(refusal) || !strings.Contains(refusal.Error(), "reserved-memory doesn't exist") {
		return refusal
	}
	percent := types.ParameterNameValue{ParameterName: new("reserved-memory-percent"), ParameterValue: new("25")}
	for _, wanted := range c.Desired.ParameterNameValues {
		if convert.OneOf(wanted.ParameterName, *percent.ParameterName) {
			percent.ParameterValue = wanted.ParameterValue
		}
	}
	_, err := c.Client.ModifyCacheParameterGroup(ctx, &sdk.ModifyCacheParameterGroupInput{
		CacheParameterGroupName: c.Spec.CacheParameterGroupName, ParameterNameValues: []types.ParameterNameValue{percent},
	})
	return err
}

// tryRead is for a read that only informs, so that its refusal keeps nothing from being Ready.
func tryRead(ctx context.Context, c *call, read op) error {
	return cache.Optional(read(ctx, c))
}

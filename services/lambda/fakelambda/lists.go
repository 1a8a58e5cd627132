package fakelambda

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// API reference, ListFunctions: a page has up to 50 items.
const pageSize = 50

// ListAliases implements the operation.
func (f *Fake) ListAliases(_ context.Context, in *lambda.ListAliasesInput) (*lambda.ListAliasesOutput, error) {
	fn, _, err := f.find(in.FunctionName, nil)
	if err != nil {
		return nil, err
	}
	aliases, next := fake.Page(inKeyOrder(fn.aliases), in.Marker, pageSize)
	out := &lambda.ListAliasesOutput{NextMarker: next}
	for _, a := range aliases {
		out.Aliases = append(out.Aliases, a.config)
	}
	return out, nil
}

// ListFunctionUrlConfigs lists the URLs of the function and of its aliases.
func (f *Fake) ListFunctionUrlConfigs( //nolint:revive // The SDK's name.
	_ context.Context, in *lambda.ListFunctionUrlConfigsInput,
) (*lambda.ListFunctionUrlConfigsOutput, error) {
	fn, _, err := f.find(in.FunctionName, nil)
	if err != nil {
		return nil, err
	}
	urls := []types.FunctionUrlConfig{}
	for _, attached := range inKeyOrder(fn.attached) {
		if attached.url != nil {
			urls = append(urls, *attached.url)
		}
	}
	urls, next := fake.Page(urls, in.Marker, pageSize)
	return &lambda.ListFunctionUrlConfigsOutput{FunctionUrlConfigs: urls, NextMarker: next}, nil
}

// ListLayers lists each layer that has a version.
func (f *Fake) ListLayers(_ context.Context, in *lambda.ListLayersInput) (*lambda.ListLayersOutput, error) {
	var arns []string
	for _, version := range f.layers {
		arns = append(arns, *version.LayerArn)
	}
	slices.Sort(arns)
	arns, next := fake.Page(slices.Compact(arns), in.Marker, pageSize)
	out := &lambda.ListLayersOutput{NextMarker: next}
	for _, arn := range arns {
		name := arn[strings.LastIndex(arn, ":")+1:]
		out.Layers = append(out.Layers, types.LayersListItem{LayerArn: &arn, LayerName: &name})
	}
	return out, nil
}

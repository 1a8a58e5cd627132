package inventory

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ignoreLatest leaves out the function itself, which is listed among its versions.
func ignoreLatest(_ context.Context, _ *call, version types.FunctionConfiguration, listed *parts.Listed) {
	listed.Ignored = strings.HasPrefix(convert.Value(version.Version), "$LATEST")
}

// nameQualifier takes the alias from an ARN that ends in function:<name>:<alias>.
func nameQualifier(_ context.Context, _ *call, url types.FunctionUrlConfig, listed *parts.Listed) {
	_, function, _ := strings.Cut(convert.Value(url.FunctionArn), ":function:")
	_, listed.Fields["spec.qualifier"], _ = strings.Cut(function, ":")
}

// listLayerVersions goes through the layers, which are no kind of their own.
func listLayerVersions(ctx context.Context, c *call) ([]parts.Listed, error) {
	layers, err := convert.All(ctx, sdk.NewListLayersPaginator(c.Client, nil),
		func(page *sdk.ListLayersOutput) []types.LayersListItem { return page.Layers })
	if err != nil {
		return nil, err
	}
	var found []parts.Listed
	for _, layer := range layers {
		pages := sdk.NewListLayerVersionsPaginator(c.Client, &sdk.ListLayerVersionsInput{LayerName: layer.LayerName})
		versions, err := convert.All(ctx, pages,
			func(page *sdk.ListLayerVersionsOutput) []types.LayerVersionsListItem { return page.LayerVersions })
		if err != nil {
			found = append(found, parts.Listed{Fields: byARN(layer.LayerArn), Err: err})
		}
		for _, version := range versions {
			found = append(found, parts.Listed{Fields: byARN(version.LayerVersionArn)})
		}
	}
	return found, nil
}

func byARN(arn *string) map[parts.Path]string {
	return map[parts.Path]string{parts.PathARN: convert.Value(arn)}
}

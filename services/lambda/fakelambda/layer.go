package fakelambda

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

func (f *Fake) layerARN(name *string) string {
	if strings.HasPrefix(*name, "arn:") {
		return *name
	}
	return f.ARN("lambda", "layer:"+*name)
}

// PublishLayerVersion always makes a version.
// Recorded by LocalStack, test_layer_lifecycle: the same content gives a new one, and no number is used again.
func (f *Fake) PublishLayerVersion(
	_ context.Context, in *lambda.PublishLayerVersionInput,
) (*lambda.PublishLayerVersionOutput, error) {
	layer := f.layerARN(in.LayerName)
	f.published[layer]++
	arn := fmt.Sprint(layer, ":", f.published[layer])
	sum, size := digestOf(in.Content.ZipFile, in.Content.S3Bucket, in.Content.S3Key, in.Content.S3ObjectVersion)
	f.layers[arn] = &lambda.GetLayerVersionByArnOutput{
		LayerArn: &layer, LayerVersionArn: &arn, Version: f.published[layer], CreatedDate: f.timestamp(),
		Description: cmp.Or(in.Description, new("")), LicenseInfo: in.LicenseInfo,
		CompatibleRuntimes: reordered(in.CompatibleRuntimes), CompatibleArchitectures: in.CompatibleArchitectures,
		Content: &types.LayerVersionContentOutput{CodeSha256: new(base64.StdEncoding.EncodeToString(sum[:])), CodeSize: size},
	}
	return recast[lambda.PublishLayerVersionOutput](f.layers[arn])
}

// GetLayerVersion reads one version.
// API reference, GetLayerVersion: the layer is given by its name or its ARN.
func (f *Fake) GetLayerVersion(
	_ context.Context, in *lambda.GetLayerVersionInput,
) (*lambda.GetLayerVersionOutput, error) {
	version := f.layers[fmt.Sprint(f.layerARN(in.LayerName), ":", *in.VersionNumber)]
	if version == nil {
		return nil, errNoResource
	}
	return recast[lambda.GetLayerVersionOutput](version)
}

// GetLayerVersionByArn does the same, given the version's ARN.
func (f *Fake) GetLayerVersionByArn(
	_ context.Context, in *lambda.GetLayerVersionByArnInput,
) (*lambda.GetLayerVersionByArnOutput, error) {
	if f.layers[*in.Arn] == nil {
		return nil, errNoResource
	}
	return f.layers[*in.Arn], nil
}

// ListLayerVersions has one page.
func (f *Fake) ListLayerVersions(
	_ context.Context, in *lambda.ListLayerVersionsInput,
) (*lambda.ListLayerVersionsOutput, error) {
	out := &lambda.ListLayerVersionsOutput{}
	for _, v := range reordered(inKeyOrder(f.layers)) {
		if *v.LayerArn == f.layerARN(in.LayerName) {
			item := types.LayerVersionsListItem{LayerVersionArn: v.LayerVersionArn, Version: v.Version}
			out.LayerVersions = append(out.LayerVersions, item)
		}
	}
	return out, nil
}

// DeleteLayerVersion is never refused for a function that uses the layer.
// Recorded by LocalStack, test_layer_lifecycle.
func (f *Fake) DeleteLayerVersion(
	_ context.Context, in *lambda.DeleteLayerVersionInput,
) (*lambda.DeleteLayerVersionOutput, error) {
	delete(f.layers, fmt.Sprint(f.layerARN(in.LayerName), ":", *in.VersionNumber))
	return &lambda.DeleteLayerVersionOutput{}, nil
}

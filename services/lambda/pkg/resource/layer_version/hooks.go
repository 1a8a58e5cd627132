package layerversion

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
)

// observeLayerName spells the layer as spec does, which may be by name or by ARN.
func observeLayerName(c *call, layer *sdk.GetLayerVersionByArnOutput) error {
	arn := aws.ToString(layer.LayerArn)
	c.Observed.LayerName = new(arn[strings.LastIndex(arn, ":")+1:])
	if aws.ToString(c.Desired.LayerName) == arn {
		c.Observed.LayerName = &arn
	}
	return nil
}

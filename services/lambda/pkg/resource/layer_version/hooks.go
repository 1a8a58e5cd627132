package layerversion

import (
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// splitARN names the layer and the version's number apart, as the read takes them.
func splitARN(c *call, input *sdk.GetLayerVersionInput) error {
	colon := strings.LastIndex(c.ARN, ":")
	number, err := strconv.ParseInt(c.ARN[colon+1:], 10, 64)
	if colon < 0 || err != nil {
		return parts.Invalidf("%s is not the ARN of a layer's version, which ends in its number", c.ARN)
	}
	input.LayerName, input.VersionNumber = new(c.ARN[:colon]), &number
	return nil
}

// observeLayerName spells the layer as spec does, which may be by name or by ARN.
func observeLayerName(c *call, layer *sdk.GetLayerVersionOutput) error {
	arn := aws.ToString(layer.LayerArn)
	c.Observed.LayerName = new(arn[strings.LastIndex(arn, ":")+1:])
	if aws.ToString(c.Desired.LayerName) == arn {
		c.Observed.LayerName = &arn
	}
	return nil
}

package platformapplication

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// deriveARN saves listing every application. The read that follows shows whether this one exists.
func deriveARN(_ context.Context, c *call) error {
	c.ARN = fmt.Sprintf("arn:%s:sns:%s:%s:app/%s/%s", c.Partition, c.Region, c.Account, convert.Value(c.Spec.Platform), convert.Value(c.Spec.Name))
	return nil
}

// readName takes from the ARN what the reply leaves out.
func readName(c *call, _ *sdk.GetPlatformApplicationAttributesOutput) error {
	if segments := strings.Split(c.ARN, "/"); len(segments) == 3 {
		c.Observed.Platform, c.Observed.Name = &segments[1], &segments[2]
	}
	return nil
}

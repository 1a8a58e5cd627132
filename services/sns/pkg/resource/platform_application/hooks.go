package platformapplication

import (
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
)

// readName takes from the ARN what the reply leaves out.
func readName(c *call, _ *sdk.GetPlatformApplicationAttributesOutput) error {
	if segments := strings.Split(c.ARN, "/"); len(segments) == 3 {
		c.Observed.Platform, c.Observed.Name = &segments[1], &segments[2]
	}
	return nil
}

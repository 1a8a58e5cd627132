package platformendpoint

import (
	"context"
	"path"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// findByToken keeps one page at a time, as an application may have very many devices.
func findByToken(ctx context.Context, c *call) error {
	input := &sdk.ListEndpointsByPlatformApplicationInput{PlatformApplicationArn: c.Spec.PlatformApplicationARN}
	for pages := sdk.NewListEndpointsByPlatformApplicationPaginator(c.Client, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, endpoint := range page.Endpoints {
			if strings.EqualFold(endpoint.Attributes["Token"], convert.Value(c.Spec.Token)) {
				c.ARN = convert.Value(endpoint.EndpointArn)
				return nil
			}
		}
	}
	return parts.ErrNotFound
}

// readApplication takes from the ARN, which ends in endpoint/<platform>/<name>/<id>, what the reply leaves out.
func readApplication(c *call, _ *sdk.GetEndpointAttributesOutput) error {
	c.Status.EndpointARN = new(c.ARN)
	c.Observed.PlatformApplicationARN = new(strings.Replace(path.Dir(c.ARN), ":endpoint/", ":app/", 1))
	return nil
}

package openidconnectprovider

import (
	"context"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func buildARN(_ context.Context, c *call) error {
	issuer := strings.TrimPrefix(convert.Value(c.Spec.URL), "https://")
	c.ARN = fmt.Sprintf("arn:%s:iam::%s:oidc-provider/%s", c.Partition, c.Account, issuer)
	return nil
}

package alias

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// withPrefix lets spec leave out the prefix that KMS requires.
func withPrefix(ctx context.Context, c *call, next op) error {
	written := c.Spec.Name
	c.Spec.Name = aws.String("alias/" + strings.TrimPrefix(aws.ToString(written), "alias/"))
	err := next(ctx, c)
	c.Observed.Name = written
	return err
}

package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeVPCOrigin passes over those that other accounts share with this one.
func judgeVPCOrigin(_ context.Context, c *call, origin types.VpcOriginSummary, listed *parts.Listed) {
	listed.Ignored = origin.Arn != nil && !strings.Contains(*origin.Arn, ":"+c.Account+":")
}

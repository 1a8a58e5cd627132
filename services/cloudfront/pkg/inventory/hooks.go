package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// judgeVPCOrigin passes over those that other accounts share with this one.
func judgeVPCOrigin(_ context.Context, c *call, origin types.VpcOriginSummary, listed *parts.Listed) {
	listed.Ignored = origin.Arn != nil && !strings.Contains(*origin.Arn, ":"+c.Account+":")
}

func judgeConnectionGroup(_ context.Context, _ *call, group types.ConnectionGroupSummary, listed *parts.Listed) {
	if convert.Value(group.IsDefault) {
		listed.Unfit = "it is the account's default group, which CloudFront made"
	}
}

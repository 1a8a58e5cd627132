package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func judgeSubscription(_ context.Context, _ *call, subscription types.Subscription, listed *parts.Listed) {
	switch id := convert.Value(subscription.SubscriptionArn); {
	case id == "Deleted":
		listed.Ignored = true
	case !arn.IsARN(id):
		listed.Unfit = "it awaits confirmation"
	}
}

// nameApplication takes the identity from the ARN, which ends in app/<platform>/<name>.
func nameApplication(_ context.Context, _ *call, application types.PlatformApplication, listed *parts.Listed) {
	_, rest, _ := strings.Cut(convert.Value(application.PlatformApplicationArn), ":app/")
	listed.Fields["spec.platform"], listed.Fields["spec.name"], _ = strings.Cut(rest, "/")
}

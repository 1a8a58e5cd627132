package bucket

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// noneIfEmpty reports no setting where S3 answers with an empty one, as for a bucket that was never versioned.
func noneIfEmpty(ctx context.Context, c *call, next op) error {
	err := noneOnDirectory(ctx, c, next)
	dropIfZero(&c.Observed.Abac)
	dropIfZero(&c.Observed.Accelerate)
	dropIfZero(&c.Observed.ObjectLockConfiguration)
	dropIfZero(&c.Observed.Versioning)
	return err
}

// completeLogging adds the prefix, which S3 needs even if it is empty. It drops an empty list of grants, since a
// target with ACLs disabled takes no grants.
func completeLogging(_ *call, input *sdk.PutBucketLoggingInput) error {
	if logs := convert.Value(input.BucketLoggingStatus).LoggingEnabled; logs != nil {
		convert.Ensure(&logs.TargetPrefix)
		if len(logs.TargetGrants) == 0 {
			logs.TargetGrants = nil
		}
	}
	return nil
}

// dropEmptyRoutingRules leaves out an empty list, which S3 refuses.
func dropEmptyRoutingRules(_ *call, input *sdk.PutBucketWebsiteInput) error {
	if website := input.WebsiteConfiguration; website != nil && len(website.RoutingRules) == 0 {
		website.RoutingRules = nil
	}
	return nil
}

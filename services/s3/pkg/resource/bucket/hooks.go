package bucket

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// place names the region, which S3 needs everywhere but in us-east-1, where it refuses it.
// A directory bucket takes a zone instead.
func place(c *call, input *sdk.CreateBucketInput) error {
	config := convert.Ensure(&input.CreateBucketConfiguration)
	if len(config.Tags) == 0 {
		config.Tags = nil
	}
	asked := config.LocationConstraint
	if asked == types.BucketLocationConstraintEu {
		asked = types.BucketLocationConstraintEuWest1
	}
	switch {
	case asked != "" && string(asked) != c.Region:
		return parts.Invalidf("%s.locationConstraint is %s, and this object's region is %s",
			specCreateBucketConfiguration, asked, c.Region)
	case isDirectory(c):
		return placeInZone(c, input)
	case config.Bucket != nil || config.Location != nil:
		return parts.Invalidf("%s.bucket and .location describe a directory bucket, whose name must be %s",
			specCreateBucketConfiguration, directoryForm)
	case c.Region == "us-east-1" && len(config.Tags) == 0:
		// S3 refuses an empty configuration.
		input.CreateBucketConfiguration = nil
	case c.Region == "us-east-1":
		config.LocationConstraint = ""
	default:
		config.LocationConstraint = types.BucketLocationConstraint(c.Region)
	}
	return nil
}

// tagLaterIfRefused makes a bucket without tags where a create may have none. They follow as any missing tag does.
func tagLaterIfRefused(ctx context.Context, c *call, next op) error {
	err := forEitherType(ctx, c, next)
	if isDirectory(c) || len(c.Tags) == 0 || !refusesTags(err) {
		return err
	}
	return parts.ErrTagsRefused
}

// refusesTags knows the answers of a region without tags at create, of a server that copies an older S3, and of a
// policy that allows only PutBucketTagging.
func refusesTags(err error) bool {
	return parts.HasCode(err, "UnsupportedArgument", "MalformedXML") ||
		parts.HasCode(err, "AccessDenied") && strings.Contains(err.Error(), "s3:TagResource")
}

// locate reads a bucket of either type.
func locate(ctx context.Context, c *call, next op) error {
	if !isDirectory(c) {
		return explainUnreachable(c, next(ctx, c), "s3:ListBucket")
	}
	if _, err := zoneOf(c); err != nil {
		return err
	}
	if err := forEitherType(ctx, c, next); err != nil {
		return explainUnreachable(c, err, "s3express:CreateSession")
	}
	c.ARN = directoryARN(c)
	return nil
}

// explainUnreachable puts words to HeadBucket's errors, which have no body. None of them is absence.
func explainUnreachable(c *call, err error, action string) error {
	name := convert.Value(c.Spec.Name)
	reply, ok := errors.AsType[*awshttp.ResponseError](err)
	switch {
	case !ok, !parts.FromAWS(err):
	case reply.HTTPStatusCode() == http.StatusMovedPermanently:
		return parts.Invalidf("the bucket %s exists in the region %s, and this object's region is %s: %v",
			name, reply.Response.Header.Get("X-Amz-Bucket-Region"), c.Region, err)
	case reply.HTTPStatusCode() == http.StatusForbidden && c.ARN == "":
		return parts.Invalidf("another account has the bucket name %s, or the controller lacks %s on it: %v",
			name, action, err)
	case reply.HTTPStatusCode() == http.StatusForbidden:
		// It was ours, so a policy is the likelier cause, and that may pass.
		return fmt.Errorf("the controller has lost %s on %s, or another account has taken the name: %w", action, name, err)
	}
	return err
}

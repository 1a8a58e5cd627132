package bucket

import (
	"context"
	"errors"
	"fmt"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// pagesPerRun keeps a large bucket from holding a worker, and lets the user call the emptying off.
const pagesPerRun = 200

var errStillEmptying = errors.New("the bucket is being emptied, and has more in it; the next attempt carries on")

// emptyIfForced deletes a bucket's contents before the bucket, if the user asked for that.
// Each page is the first of what is left, so an interrupted run needs no marker.
func emptyIfForced(ctx context.Context, c *call, next op) error {
	if !c.ForceDelete {
		return next(ctx, c)
	}
	for range pagesPerRun {
		moreUploads, err := abortUploads(ctx, c)
		if err != nil {
			return err
		}
		moreVersions, err := deleteVersions(ctx, c)
		if err != nil {
			return err
		}
		if !moreUploads && !moreVersions {
			return next(ctx, c)
		}
	}
	return errStillEmptying
}

func abortUploads(ctx context.Context, c *call) (more bool, err error) {
	page, err := c.Client.ListMultipartUploads(ctx, &sdk.ListMultipartUploadsInput{Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account})
	if err != nil {
		return false, err
	}
	for _, upload := range page.Uploads {
		_, err := c.Client.AbortMultipartUpload(ctx, &sdk.AbortMultipartUploadInput{
			Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account, Key: upload.Key, UploadId: upload.UploadId,
		})
		if err != nil && !parts.HasCode(err, "NoSuchUpload") {
			return false, err
		}
	}
	return convert.Value(page.IsTruncated), nil
}

// deleteVersions covers unversioned objects too: S3 lists each with the version "null".
func deleteVersions(ctx context.Context, c *call) (more bool, err error) {
	page, err := c.Client.ListObjectVersions(ctx, &sdk.ListObjectVersionsInput{Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account})
	if err != nil {
		return false, err
	}
	var objects []types.ObjectIdentifier
	for _, version := range page.Versions {
		objects = append(objects, types.ObjectIdentifier{Key: version.Key, VersionId: version.VersionId})
	}
	for _, marker := range page.DeleteMarkers {
		objects = append(objects, types.ObjectIdentifier{Key: marker.Key, VersionId: marker.VersionId})
	}
	if len(objects) == 0 {
		return convert.Value(page.IsTruncated), nil
	}
	result, err := c.Client.DeleteObjects(ctx, &sdk.DeleteObjectsInput{
		Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account, Delete: &types.Delete{Objects: objects, Quiet: new(true)},
	})
	if err != nil {
		return false, err
	}
	// The call succeeds even if S3 refuses every object, as it does under Object Lock.
	if refused := convert.Head(result.Errors); refused != nil {
		return false, fmt.Errorf("S3 refused to delete %d object versions, such as %q: %s: %s",
			len(result.Errors), convert.Value(refused.Key), convert.Value(refused.Code), convert.Value(refused.Message))
	}
	return convert.Value(page.IsTruncated), nil
}

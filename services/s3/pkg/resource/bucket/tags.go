package bucket

import (
	"context"
	"maps"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/s3control"
	controltypes "github.com/aws/aws-sdk-go-v2/service/s3control/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// changeTags adds c.Tags and removes c.TagKeys. S3 only replaces the whole set, so every other
// tag is sent back: it refuses a set that lacks one of AWS's own "aws:" tags.
func changeTags(ctx context.Context, c *call) error {
	if convert.OneOf(convert.Value(c.Observed.Abac).Status, string(types.BucketAbacStatusEnabled)) {
		return changeTagsUnderABAC(ctx, c)
	}
	// An earlier write of this run may have changed what was observed.
	c.ObservedTags = nil
	if err := getBucketTagging(ctx, c); err != nil && !parts.HasCode(err, "NoSuchTagSet") {
		return err
	}
	tags := map[string]string{}
	maps.Copy(tags, c.ObservedTags)
	maps.Copy(tags, c.Tags)
	for _, key := range c.TagKeys {
		delete(tags, key)
	}
	if len(tags) == 0 {
		_, err := c.Client.DeleteBucketTagging(ctx, &sdk.DeleteBucketTaggingInput{Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account})
		return err
	}
	_, err := c.Client.PutBucketTagging(ctx, &sdk.PutBucketTaggingInput{
		Bucket: c.Spec.Name, ExpectedBucketOwner: &c.Account, Tagging: &types.Tagging{TagSet: tagsToSDK(tags)},
	})
	return err
}

// changeTagsUnderABAC uses S3 Control, the only way to write tags once they control access.
func changeTagsUnderABAC(ctx context.Context, c *call) error {
	client := s3control.NewFromConfig(c.Config)
	if len(c.TagKeys) > 0 {
		_, err := client.UntagResource(ctx, &s3control.UntagResourceInput{AccountId: &c.Account, ResourceArn: &c.ARN, TagKeys: c.TagKeys})
		return err
	}
	tags := convert.FromEntries(c.Tags, func(key, value string) controltypes.Tag { return controltypes.Tag{Key: &key, Value: &value} })
	_, err := client.TagResource(ctx, &s3control.TagResourceInput{AccountId: &c.Account, ResourceArn: &c.ARN, Tags: tags})
	return err
}

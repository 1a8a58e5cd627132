package fakes3

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// GetBucketTagging implements the operation.
func (f *Fake) GetBucketTagging(_ context.Context, in *s3.GetBucketTaggingInput) (*s3.GetBucketTaggingOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.GetBucketTaggingOutput) error {
		// API reference, GetBucketTagging: no tags is an error.
		if len(b.tags) == 0 {
			return absent("NoSuchTagSet", "The TagSet does not exist")
		}
		for _, key := range slices.Sorted(maps.Keys(b.tags)) {
			out.TagSet = append(out.TagSet, types.Tag{Key: &key, Value: new(b.tags[key])})
		}
		return nil
	})
}

// PutBucketTagging implements the operation.
func (f *Fake) PutBucketTagging(_ context.Context, in *s3.PutBucketTaggingInput) (*s3.PutBucketTaggingOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketTaggingOutput) error {
		return b.replaceTags(in.Tagging.TagSet)
	})
}

// DeleteBucketTagging implements the operation.
func (f *Fake) DeleteBucketTagging(
	_ context.Context, in *s3.DeleteBucketTaggingInput,
) (*s3.DeleteBucketTaggingOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketTaggingOutput) error {
		return b.replaceTags(nil)
	})
}

func (b *bucket) replaceTags(set []types.Tag) error {
	// API reference, PutBucketAbac: with ABAC enabled, only S3 Control changes tags. The code is assumed.
	if b.abac == types.BucketAbacStatusEnabled {
		return fake.Errorf("BadRequest", "This bucket has ABAC enabled; use TagResource and UntagResource")
	}
	tags := map[string]string{}
	for _, tag := range set {
		tags[*tag.Key] = *tag.Value
	}
	for key := range b.tags {
		// Reported in aws-controllers-k8s/community#2248: a set must keep the tags that CloudFormation put there.
		if _, kept := tags[key]; !kept && strings.HasPrefix(key, "aws:") {
			return fake.Errorf("InvalidTag", "System tags cannot be removed by requester")
		}
	}
	return b.setTags(tags)
}

// API reference, TagResource of S3 Control: a resource has 50 tags at most. The code is assumed.
func (b *bucket) setTags(tags map[string]string) error {
	if len(tags) > 50 {
		return fake.Errorf("BadRequest", "Bucket tag count cannot be greater than 50")
	}
	b.tags = tags
	return nil
}

// GetBucketAbac implements the operation.
func (f *Fake) GetBucketAbac(_ context.Context, in *s3.GetBucketAbacInput) (*s3.GetBucketAbacOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.GetBucketAbacOutput) error {
		out.AbacStatus = &types.AbacStatus{Status: b.abac}
		return nil
	})
}

// PutBucketAbac implements the operation.
func (f *Fake) PutBucketAbac(_ context.Context, in *s3.PutBucketAbacInput) (*s3.PutBucketAbacOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketAbacOutput) error {
		if in.AbacStatus.Status == "" {
			return errMalformed
		}
		b.abac = in.AbacStatus.Status
		return nil
	})
}

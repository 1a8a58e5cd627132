package fakes3

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// ListBuckets lists the general purpose buckets of every region.
func (f *Fake) ListBuckets(_ context.Context, in *s3.ListBucketsInput) (*s3.ListBucketsOutput, error) {
	var all []types.Bucket
	for _, name := range slices.Sorted(maps.Keys(f.buckets)) {
		b := f.buckets[name]
		if isDirectory(name) || in.BucketRegion != nil && *in.BucketRegion != b.region {
			continue
		}
		listed := types.Bucket{Name: &name}
		// API reference, Bucket: the region is given only if the request has a parameter.
		if in.MaxBuckets != nil || in.BucketRegion != nil {
			listed.BucketRegion = &b.region
		}
		all = append(all, listed)
	}
	buckets, next := fake.Page(all, in.ContinuationToken, cmp.Or(int(aws.ToInt32(in.MaxBuckets)), 10000))
	return &s3.ListBucketsOutput{Buckets: buckets, ContinuationToken: next}, nil
}

// ListDirectoryBuckets lists those of the call's region.
func (f *Fake) ListDirectoryBuckets(
	ctx context.Context, _ *s3.ListDirectoryBucketsInput,
) (*s3.ListDirectoryBucketsOutput, error) {
	out := &s3.ListDirectoryBucketsOutput{}
	for _, name := range slices.Sorted(maps.Keys(f.buckets)) {
		if isDirectory(name) && f.buckets[name].region == fake.CallOf(ctx).Region {
			out.Buckets = append(out.Buckets, types.Bucket{Name: &name})
		}
	}
	return out, nil
}

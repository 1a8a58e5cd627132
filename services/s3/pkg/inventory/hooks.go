package inventory

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// listBuckets lists both types of bucket. The list of general purpose ones spans all regions.
func listBuckets(ctx context.Context, c *call) ([]parts.Listed, error) {
	// Only a request with a parameter is paged, and told each bucket's region.
	pages := sdk.NewListBucketsPaginator(c.Client, &sdk.ListBucketsInput{MaxBuckets: new(int32(1000))})
	buckets, err := convert.All(ctx, pages, func(page *sdk.ListBucketsOutput) []types.Bucket { return page.Buckets })
	if err != nil {
		return nil, err
	}
	var found []parts.Listed
	for _, bucket := range buckets {
		listed := named(bucket)
		if region := convert.Value(bucket.BucketRegion); region != "" && region != c.Region {
			listed.Unfit = "it is in the region " + region
		}
		found = append(found, listed)
	}
	return append(found, listDirectoryBuckets(ctx, c)...), nil
}

func listDirectoryBuckets(ctx context.Context, c *call) []parts.Listed {
	// A session is for one bucket. Given an endpoint, the SDK would ask for one here too.
	client := sdk.New(c.Client.Options(), func(o *sdk.Options) { o.DisableS3ExpressSessionAuth = new(true) })
	buckets, err := convert.All(ctx, sdk.NewListDirectoryBucketsPaginator(client, nil),
		func(page *sdk.ListDirectoryBucketsOutput) []types.Bucket { return page.Buckets })
	// A region without directory buckets has no endpoint for them.
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return nil
	} else if err != nil {
		return []parts.Listed{{Err: fmt.Errorf("listing the directory buckets: %w", err)}}
	}
	var found []parts.Listed
	for _, bucket := range buckets {
		if strings.HasSuffix(convert.Value(bucket.Name), "--x-s3") {
			found = append(found, named(bucket))
		}
	}
	return found
}

func named(bucket types.Bucket) parts.Listed {
	return parts.Listed{Fields: map[parts.Path]string{"spec.name": convert.Value(bucket.Name)}}
}

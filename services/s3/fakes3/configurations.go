package fakes3

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// byID holds the configurations of one sort that a bucket has several of.
type byID[T any] map[string]T

// Recorded by LocalStack, test_overwrite_bucket_metrics_configuration: a put replaces the one of its id.
func (all *byID[T]) put(id *string, configuration *T, quota int) error {
	if *all == nil {
		*all = byID[T]{}
	}
	// API reference, PutBucketMetricsConfiguration: a bucket has room for only so many of each sort.
	if _, exists := (*all)[*id]; !exists && len(*all) >= quota {
		return fake.Errorf("TooManyConfigurations", "You have reached the limit of %d configurations.", quota)
	}
	(*all)[*id] = *configuration
	return nil
}

// Recorded by LocalStack, test_delete_metrics_configuration_twice: deleting none is an error.
func (all *byID[T]) remove(id *string) error {
	if _, exists := (*all)[*id]; !exists {
		return absent("NoSuchConfiguration", "The specified configuration does not exist.")
	}
	delete(*all, *id)
	return nil
}

// page gives one configuration, so that a test with two needs paging.
func (all *byID[T]) page(token *string) (items []T, next *string, truncated *bool) {
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(*all)), func(id string) bool { return id < aws.ToString(token) })
	if len(ids) > 0 {
		items = []T{(*all)[ids[0]]}
	}
	if len(ids) > 1 {
		next = &ids[1]
	}
	return items, next, new(next != nil)
}

// PutBucketAnalyticsConfiguration implements the operation.
func (f *Fake) PutBucketAnalyticsConfiguration(
	_ context.Context, in *s3.PutBucketAnalyticsConfigurationInput,
) (*s3.PutBucketAnalyticsConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketAnalyticsConfigurationOutput) error {
		// API reference, AnalyticsAndOperator: it has two conditions or more.
		if all, ok := in.AnalyticsConfiguration.Filter.(*types.AnalyticsFilterMemberAnd); ok &&
			len(all.Value.Tags)+count(all.Value.Prefix != nil) < 2 {
			return errMalformed
		}
		return b.analytics.put(in.Id, in.AnalyticsConfiguration, f.ConfigurationQuota)
	})
}

// DeleteBucketAnalyticsConfiguration implements the operation.
func (f *Fake) DeleteBucketAnalyticsConfiguration(
	_ context.Context, in *s3.DeleteBucketAnalyticsConfigurationInput,
) (*s3.DeleteBucketAnalyticsConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketAnalyticsConfigurationOutput) error {
		return b.analytics.remove(in.Id)
	})
}

// ListBucketAnalyticsConfigurations implements the operation.
func (f *Fake) ListBucketAnalyticsConfigurations(
	_ context.Context, in *s3.ListBucketAnalyticsConfigurationsInput,
) (*s3.ListBucketAnalyticsConfigurationsOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.ListBucketAnalyticsConfigurationsOutput) error {
		out.AnalyticsConfigurationList, out.NextContinuationToken, out.IsTruncated =
			b.analytics.page(in.ContinuationToken)
		return nil
	})
}

// PutBucketIntelligentTieringConfiguration implements the operation.
func (f *Fake) PutBucketIntelligentTieringConfiguration(
	_ context.Context, in *s3.PutBucketIntelligentTieringConfigurationInput,
) (*s3.PutBucketIntelligentTieringConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketIntelligentTieringConfigurationOutput) error {
		if filter := in.IntelligentTieringConfiguration.Filter; filter != nil {
			// Assumed: this filter has one member, as the others have.
			if count(filter.And != nil, filter.Prefix != nil, filter.Tag != nil) != 1 {
				return errMalformed
			}
			// API reference, IntelligentTieringFilter: And has two conditions or more.
			if all := filter.And; all != nil && len(all.Tags)+count(all.Prefix != nil) < 2 {
				return errMalformed
			}
		}
		return b.tiering.put(in.Id, in.IntelligentTieringConfiguration, f.ConfigurationQuota)
	})
}

// DeleteBucketIntelligentTieringConfiguration implements the operation.
func (f *Fake) DeleteBucketIntelligentTieringConfiguration(
	_ context.Context, in *s3.DeleteBucketIntelligentTieringConfigurationInput,
) (*s3.DeleteBucketIntelligentTieringConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketIntelligentTieringConfigurationOutput) error {
		return b.tiering.remove(in.Id)
	})
}

// ListBucketIntelligentTieringConfigurations implements the operation.
func (f *Fake) ListBucketIntelligentTieringConfigurations(
	_ context.Context, in *s3.ListBucketIntelligentTieringConfigurationsInput,
) (*s3.ListBucketIntelligentTieringConfigurationsOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.ListBucketIntelligentTieringConfigurationsOutput) error {
		out.IntelligentTieringConfigurationList, out.NextContinuationToken, out.IsTruncated =
			b.tiering.page(in.ContinuationToken)
		return nil
	})
}

// PutBucketInventoryConfiguration implements the operation.
func (f *Fake) PutBucketInventoryConfiguration(
	_ context.Context, in *s3.PutBucketInventoryConfigurationInput,
) (*s3.PutBucketInventoryConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketInventoryConfigurationOutput) error {
		return b.inventory.put(in.Id, in.InventoryConfiguration, f.ConfigurationQuota)
	})
}

// DeleteBucketInventoryConfiguration implements the operation.
func (f *Fake) DeleteBucketInventoryConfiguration(
	_ context.Context, in *s3.DeleteBucketInventoryConfigurationInput,
) (*s3.DeleteBucketInventoryConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketInventoryConfigurationOutput) error {
		return b.inventory.remove(in.Id)
	})
}

// ListBucketInventoryConfigurations implements the operation.
func (f *Fake) ListBucketInventoryConfigurations(
	_ context.Context, in *s3.ListBucketInventoryConfigurationsInput,
) (*s3.ListBucketInventoryConfigurationsOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.ListBucketInventoryConfigurationsOutput) error {
		out.InventoryConfigurationList, out.NextContinuationToken, out.IsTruncated =
			b.inventory.page(in.ContinuationToken)
		return nil
	})
}

// PutBucketMetricsConfiguration implements the operation.
func (f *Fake) PutBucketMetricsConfiguration(
	_ context.Context, in *s3.PutBucketMetricsConfigurationInput,
) (*s3.PutBucketMetricsConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketMetricsConfigurationOutput) error {
		// API reference, MetricsAndOperator: it has two conditions or more.
		if all, ok := in.MetricsConfiguration.Filter.(*types.MetricsFilterMemberAnd); ok &&
			len(all.Value.Tags)+count(all.Value.Prefix != nil, all.Value.AccessPointArn != nil) < 2 {
			return errMalformed
		}
		return b.metrics.put(in.Id, in.MetricsConfiguration, f.ConfigurationQuota)
	})
}

// DeleteBucketMetricsConfiguration implements the operation.
func (f *Fake) DeleteBucketMetricsConfiguration(
	_ context.Context, in *s3.DeleteBucketMetricsConfigurationInput,
) (*s3.DeleteBucketMetricsConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketMetricsConfigurationOutput) error {
		return b.metrics.remove(in.Id)
	})
}

// ListBucketMetricsConfigurations implements the operation.
func (f *Fake) ListBucketMetricsConfigurations(
	_ context.Context, in *s3.ListBucketMetricsConfigurationsInput,
) (*s3.ListBucketMetricsConfigurationsOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.ListBucketMetricsConfigurationsOutput) error {
		out.MetricsConfigurationList, out.NextContinuationToken, out.IsTruncated =
			b.metrics.page(in.ContinuationToken)
		return nil
	})
}

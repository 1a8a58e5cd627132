package fakes3

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// lagging is a setting whose reads show the earlier value for a while.
type lagging[T any] struct {
	earlier, latest T
	shownFrom       time.Time
}

func (l *lagging[T]) get(clock fake.Clock) T {
	if clock.Passed(l.shownFrom) {
		return l.latest
	}
	return l.earlier
}

// Assumed: 20 seconds. The user guide says only that a bucket's configuration is eventually consistent.
func (l *lagging[T]) set(clock fake.Clock, value T) {
	l.earlier, l.latest, l.shownFrom = l.get(clock), value, clock.In(20*time.Second)
}

// GetBucketLifecycleConfiguration implements the operation.
func (f *Fake) GetBucketLifecycleConfiguration(
	_ context.Context, in *s3.GetBucketLifecycleConfigurationInput,
) (*s3.GetBucketLifecycleConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, out *s3.GetBucketLifecycleConfigurationOutput) error {
		// API reference, GetBucketLifecycleConfiguration: no configuration is an error.
		if *out = b.lifecycle.get(f.Clock); len(out.Rules) == 0 {
			return absent("NoSuchLifecycleConfiguration", "The lifecycle configuration does not exist")
		}
		return nil
	})
}

// PutBucketLifecycleConfiguration implements the operation.
func (f *Fake) PutBucketLifecycleConfiguration(
	_ context.Context, in *s3.PutBucketLifecycleConfigurationInput,
) (*s3.PutBucketLifecycleConfigurationOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.PutBucketLifecycleConfigurationOutput) error {
		if in.LifecycleConfiguration == nil || len(in.LifecycleConfiguration.Rules) == 0 {
			return errMalformed
		}
		rules, size := in.LifecycleConfiguration.Rules, in.TransitionDefaultMinimumObjectSize
		for i, rule := range rules {
			if err := checkLifecycleRule(rule); err != nil {
				return err
			}
			// Reported in go-to-k/cdkd#936: rules with a prefix and rules with a filter do not mix.
			if (rule.Filter == nil) != (rules[0].Filter == nil) {
				return fake.Errorf("InvalidRequest", "Filter element can only be used in Lifecycle V2.")
			}
			// API reference, PutBucketLifecycleConfiguration: a directory bucket has no transitions, and no minimum size.
			if isDirectory(b.name) && (size != "" || len(rule.Transitions) > 0) {
				return errNotForDirectories
			}
			// Assumed: a rule without an id gets one.
			rules[i].ID = cmp.Or(rule.ID, new(fmt.Sprintf("generated-%d", i)))
		}
		if !isDirectory(b.name) {
			size = cmp.Or(size, types.TransitionDefaultMinimumObjectSizeAllStorageClasses128k)
		}
		b.lifecycle.set(f.Clock, s3.GetBucketLifecycleConfigurationOutput{
			Rules: rules, TransitionDefaultMinimumObjectSize: size,
		})
		return nil
	})
}

func checkLifecycleRule(rule types.LifecycleRule) error {
	// Reported in aws-controllers-k8s/community#2722: a rule needs a filter, or else a prefix.
	if count(rule.Prefix != nil, rule.Filter != nil) != 1 { //nolint:staticcheck // S3 still takes the older prefix.
		return errMalformed
	}
	// API reference, LifecycleExpiration: the delete marker goes with neither days nor a date.
	if e := rule.Expiration; e != nil && count(e.Date != nil, e.Days != nil, e.ExpiredObjectDeleteMarker != nil) > 1 {
		return errMalformed
	}
	// Reported in hashicorp/terraform-provider-aws#952: a transition needs days or a date.
	// Reported in hashicorp/terraform-provider-aws#23117: it may not have both, even if the days are 0.
	for _, transition := range rule.Transitions {
		if count(transition.Date != nil, transition.Days != nil) != 1 {
			return errMalformed
		}
	}
	filter := rule.Filter
	if filter == nil {
		return nil
	}
	// API reference, LifecycleRuleFilter: a filter has one member at most, and And has two or more.
	if count(filter.And != nil, filter.Prefix != nil, filter.Tag != nil,
		filter.ObjectSizeGreaterThan != nil, filter.ObjectSizeLessThan != nil) > 1 {
		return errMalformed
	}
	if all := filter.And; all != nil &&
		len(all.Tags)+count(all.Prefix != nil, all.ObjectSizeGreaterThan != nil, all.ObjectSizeLessThan != nil) < 2 {
		return errMalformed
	}
	return nil
}

// DeleteBucketLifecycle implements the operation.
func (f *Fake) DeleteBucketLifecycle(
	_ context.Context, in *s3.DeleteBucketLifecycleInput,
) (*s3.DeleteBucketLifecycleOutput, error) {
	return on(f, in.Bucket, func(b *bucket, _ *s3.DeleteBucketLifecycleOutput) error {
		b.lifecycle.set(f.Clock, s3.GetBucketLifecycleConfigurationOutput{})
		return nil
	})
}

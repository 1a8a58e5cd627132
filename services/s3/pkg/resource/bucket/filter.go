package bucket

import (
	"cmp"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/s3/apis/v1alpha1"
)

// conditions is what every sort of filter can ask of an object. S3 takes a filter in one form only: several conditions
// under "and", and one by itself. The functions below return that form, or the filter as it is if it contradicts itself.
type conditions struct {
	prefix *string
	tags   []api.Tag
}

// gather collects conditions from each place that may hold them. An empty prefix matches every object, so it is none.
func gather(tag *api.Tag, tags []api.Tag, prefixes ...*string) (all conditions, consistent bool) {
	prefixes = slices.DeleteFunc(prefixes, func(prefix *string) bool { return convert.Value(prefix) == "" })
	prefixes = slices.CompactFunc(prefixes, func(a, b *string) bool { return *a == *b })
	tags = slices.Concat(tags, convert.ListOf(tag))
	// A key alone matches a tag with no value, and the SDK sends no tag without one.
	for i := range tags {
		convert.Ensure(&tags[i].Value)
	}
	return conditions{cmp.Or(prefixes...), tags}, len(prefixes) <= 1
}

func (c conditions) count() int { return len(c.tags) + countOf(c.prefix) }

func countOf[T any](condition *T) int { return len(convert.ListOf(condition)) }

func analyticsFilter(written *api.AnalyticsFilter) *api.AnalyticsFilter {
	filter := convert.Value(written)
	and := convert.Value(filter.And)
	switch all, ok := gather(filter.Tag, and.Tags, filter.Prefix, and.Prefix); {
	case !ok:
		return written
	case all.count() == 0:
		return nil
	case all.count() == 1:
		return &api.AnalyticsFilter{Prefix: all.prefix, Tag: convert.Head(all.tags)}
	default:
		return &api.AnalyticsFilter{And: &api.AnalyticsAndOperator{Prefix: all.prefix, Tags: all.tags}}
	}
}

func tieringFilter(written *api.IntelligentTieringFilter) *api.IntelligentTieringFilter {
	filter := convert.Value(written)
	and := convert.Value(filter.And)
	switch all, ok := gather(filter.Tag, and.Tags, filter.Prefix, and.Prefix); {
	case !ok:
		return written
	case all.count() == 0:
		return nil
	case all.count() == 1:
		return &api.IntelligentTieringFilter{Prefix: all.prefix, Tag: convert.Head(all.tags)}
	default:
		return &api.IntelligentTieringFilter{And: &api.IntelligentTieringAndOperator{Prefix: all.prefix, Tags: all.tags}}
	}
}

func metricsFilter(written *api.MetricsFilter) *api.MetricsFilter {
	filter := convert.Value(written)
	and := convert.Value(filter.And)
	all, ok := gather(filter.Tag, and.Tags, filter.Prefix, and.Prefix)
	point := cmp.Or(filter.AccessPointARN, and.AccessPointARN)
	switch count := all.count() + countOf(point); {
	case !ok, filter.AccessPointARN != nil && and.AccessPointARN != nil:
		return written
	case count == 0:
		return nil
	case count == 1:
		return &api.MetricsFilter{AccessPointARN: point, Prefix: all.prefix, Tag: convert.Head(all.tags)}
	default:
		return &api.MetricsFilter{And: &api.MetricsAndOperator{AccessPointARN: point, Prefix: all.prefix, Tags: all.tags}}
	}
}

// replicationFilter never returns nil, since the filter also says which schema a rule has.
func replicationFilter(written *api.ReplicationRuleFilter) *api.ReplicationRuleFilter {
	filter := convert.Value(written)
	and := convert.Value(filter.And)
	all, ok := gather(filter.Tag, and.Tags, filter.Prefix, and.Prefix)
	not := cmp.Or(filter.Not, and.Not)
	switch count := all.count() + countOf(not); {
	case !ok, filter.Not != nil && and.Not != nil:
		return written
	case count == 0:
		return &api.ReplicationRuleFilter{Prefix: new("")}
	case count == 1:
		return &api.ReplicationRuleFilter{Not: not, Prefix: all.prefix, Tag: convert.Head(all.tags)}
	default:
		return &api.ReplicationRuleFilter{And: &api.ReplicationRuleAndOperator{Not: not, Prefix: all.prefix, Tags: all.tags}}
	}
}

// lifecycleFilter takes in the rule's older prefix too. It returns nil only for a contradiction, since S3 refuses a
// rule with no filter.
func lifecycleFilter(rulePrefix *string, filter api.LifecycleRuleFilter) *api.LifecycleRuleFilter {
	and := convert.Value(filter.And)
	all, ok := gather(filter.Tag, and.Tags, rulePrefix, filter.Prefix, and.Prefix)
	above := cmp.Or(filter.ObjectSizeGreaterThan, and.ObjectSizeGreaterThan)
	below := cmp.Or(filter.ObjectSizeLessThan, and.ObjectSizeLessThan)
	switch count := all.count() + countOf(above) + countOf(below); {
	case !ok, filter.ObjectSizeGreaterThan != nil && and.ObjectSizeGreaterThan != nil,
		filter.ObjectSizeLessThan != nil && and.ObjectSizeLessThan != nil:
		return nil
	case count == 0:
		return &api.LifecycleRuleFilter{Prefix: new("")}
	case count == 1:
		return &api.LifecycleRuleFilter{
			Prefix: all.prefix, Tag: convert.Head(all.tags), ObjectSizeGreaterThan: above, ObjectSizeLessThan: below,
		}
	default:
		return &api.LifecycleRuleFilter{And: &api.LifecycleRuleAndOperator{
			Prefix: all.prefix, Tags: all.tags, ObjectSizeGreaterThan: above, ObjectSizeLessThan: below,
		}}
	}
}

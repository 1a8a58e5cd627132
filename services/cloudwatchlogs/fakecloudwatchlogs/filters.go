package fakecloudwatchlogs

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

// MostSubscriptions is how many subscription filters a group may have.
// API reference, PutSubscriptionFilter: five.
const MostSubscriptions = 5

// withStandard is with, for the operations on filters.
func (f *Fake) withStandard(name *string, use func(*group) error) error {
	return f.with(name, func(g *group) error {
		// Reported in turbot/steampipe-plugin-aws#2758: even a list is refused.
		if g.LogGroupClass != types.LogGroupClassStandard {
			return &types.ValidationException{Message: new("This operation is only supported on the Standard log class.")}
		}
		return use(g)
	})
}

func (f *Fake) PutSubscriptionFilter(
	_ context.Context, in *logs.PutSubscriptionFilterInput,
) (*logs.PutSubscriptionFilterOutput, error) {
	return &logs.PutSubscriptionFilterOutput{}, f.withStandard(in.LogGroupName, func(g *group) error {
		_, exists := g.subscriptions[*in.FilterName]
		switch destination := aws.ToString(in.DestinationArn); {
		// Recorded by LocalStack, test_put_subscription_filter_limit_exceeded.
		case !exists && len(g.subscriptions) == MostSubscriptions:
			return &types.LimitExceededException{Message: new("Resource limit exceeded.")}
		// Recorded by LocalStack, test_put_subscription_filter_errors.
		case strings.Contains(destination, ":kinesis:") && in.RoleArn == nil:
			return invalid("destinationArn for vendor kinesis cannot be used without roleArn")
		// Reported in hashicorp/terraform-provider-aws#48088: a new role is refused with another code.
		case !f.Passed(f.reachable[aws.ToString(in.RoleArn)]):
			return &types.ValidationException{
				Message: new("Make sure you have given CloudWatch Logs permission to assume the provided role."),
			}
		// Reported in localstack/localstack#2653: the destination is tried at once.
		case !f.Passed(f.reachable[destination]):
			return invalid("Could not execute the lambda function. " +
				"Make sure you have given CloudWatch Logs permission to execute your function.")
		}
		// Recorded by LocalStack, test_put_subscription_filter_update: it replaces, and distribution is filled in.
		g.subscriptions[*in.FilterName] = types.SubscriptionFilter{
			FilterName: in.FilterName, LogGroupName: in.LogGroupName, FilterPattern: in.FilterPattern,
			DestinationArn: in.DestinationArn, RoleArn: in.RoleArn, OtlpDestination: in.OtlpDestination,
			Distribution:           cmp.Or(in.Distribution, types.DistributionByLogStream),
			ApplyOnTransformedLogs: in.ApplyOnTransformedLogs, EmitSystemFields: in.EmitSystemFields,
			FieldSelectionCriteria: in.FieldSelectionCriteria, CreationTime: f.creationTime(),
		}
		return nil
	})
}

func (f *Fake) DescribeSubscriptionFilters(
	_ context.Context, in *logs.DescribeSubscriptionFiltersInput,
) (*logs.DescribeSubscriptionFiltersOutput, error) {
	// Recorded by LocalStack, test_describe_subscription_filters_empty.
	out := &logs.DescribeSubscriptionFiltersOutput{SubscriptionFilters: []types.SubscriptionFilter{}}
	return out, f.withStandard(in.LogGroupName, func(g *group) error {
		found := withPrefix(g.subscriptions, aws.ToString(in.FilterNamePrefix))
		out.SubscriptionFilters = append(out.SubscriptionFilters, found...)
		return nil
	})
}

func (f *Fake) DeleteSubscriptionFilter(
	_ context.Context, in *logs.DeleteSubscriptionFilterInput,
) (*logs.DeleteSubscriptionFilterOutput, error) {
	return &logs.DeleteSubscriptionFilterOutput{}, f.withStandard(in.LogGroupName, func(g *group) error {
		return remove(g.subscriptions, *in.FilterName, "subscription filter")
	})
}

func (f *Fake) PutMetricFilter(_ context.Context, in *logs.PutMetricFilterInput) (*logs.PutMetricFilterOutput, error) {
	return &logs.PutMetricFilterOutput{}, f.withStandard(in.LogGroupName, func(g *group) error {
		// API reference, PutMetricFilter: it creates or updates.
		// Assumed: an update restarts the creation time, and an empty pattern is not shown.
		g.metricFilters[*in.FilterName] = types.MetricFilter{
			FilterName: in.FilterName, LogGroupName: in.LogGroupName, FilterPattern: convert.NonZero(*in.FilterPattern),
			MetricTransformations: in.MetricTransformations, ApplyOnTransformedLogs: in.ApplyOnTransformedLogs,
			EmitSystemFieldDimensions: in.EmitSystemFieldDimensions, FieldSelectionCriteria: in.FieldSelectionCriteria,
			CreationTime: f.creationTime(),
		}
		return nil
	})
}

func (f *Fake) DescribeMetricFilters(
	_ context.Context, in *logs.DescribeMetricFiltersInput,
) (*logs.DescribeMetricFiltersOutput, error) {
	out := &logs.DescribeMetricFiltersOutput{}
	return out, f.withStandard(in.LogGroupName, func(g *group) error {
		page, next := fake.Page(withPrefix(g.metricFilters, aws.ToString(in.FilterNamePrefix)), in.NextToken, pageSize)
		out.MetricFilters, out.NextToken = append([]types.MetricFilter{}, page...), next
		return nil
	})
}

func (f *Fake) DeleteMetricFilter(
	_ context.Context, in *logs.DeleteMetricFilterInput,
) (*logs.DeleteMetricFilterOutput, error) {
	return &logs.DeleteMetricFilterOutput{}, f.withStandard(in.LogGroupName, func(g *group) error {
		return remove(g.metricFilters, *in.FilterName, "metric filter")
	})
}

func remove[T any](filters map[string]T, name, what string) error {
	if _, exists := filters[name]; !exists {
		return missing(what)
	}
	delete(filters, name)
	return nil
}

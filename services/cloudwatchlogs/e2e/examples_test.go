package cloudwatchlogs_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

const (
	groupName  = "/shop/orders"
	filterName = "errors"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "cloudwatchlogs", suite.Probes{
		"log-group.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				group, err := readGroup(ctx, cfg)
				return fmt.Sprint(aws.ToInt32(group.RetentionInDays)), err
			},
			Created: "30", Edit: "spec: {retentionDays: 90}", Edited: "90",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				input := &logs.DeleteRetentionPolicyInput{LogGroupName: new(groupName)}
				_, err := logs.NewFromConfig(cfg).DeleteRetentionPolicy(ctx, input)
				return err
			},
			Delete: deleteGroup,
		},
		"metric-filter.yaml": {
			Read: readPattern, Created: "ERROR", Edit: "spec: {filterPattern: FATAL}", Edited: "FATAL", Drift: putOtherFilter,
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				input := &logs.DeleteMetricFilterInput{LogGroupName: new(groupName), FilterName: new(filterName)}
				_, err := logs.NewFromConfig(cfg).DeleteMetricFilter(ctx, input)
				return err
			},
			CaughtUp: func(objects []suite.Object) bool { return objects[0].Field("status.metricFilterCount") == "1" },
		},
	})
}

func readGroup(ctx context.Context, cfg aws.Config) (types.LogGroup, error) {
	input := &logs.DescribeLogGroupsInput{LogGroupNamePrefix: new(groupName)}
	out, err := logs.NewFromConfig(cfg).DescribeLogGroups(ctx, input)
	if err != nil {
		return types.LogGroup{}, err
	}
	if len(out.LogGroups) == 0 || *out.LogGroups[0].LogGroupName != groupName {
		return types.LogGroup{}, suite.ErrAbsent
	}
	return out.LogGroups[0], nil
}

func deleteGroup(ctx context.Context, cfg aws.Config, _ suite.Object) error {
	_, err := logs.NewFromConfig(cfg).DeleteLogGroup(ctx, &logs.DeleteLogGroupInput{LogGroupName: new(groupName)})
	return err
}

func readPattern(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
	input := &logs.DescribeMetricFiltersInput{LogGroupName: new(groupName)}
	out, err := logs.NewFromConfig(cfg).DescribeMetricFilters(ctx, input)
	if err != nil {
		return "", suite.AbsentIf(err, "ResourceNotFoundException")
	}
	if len(out.MetricFilters) == 0 {
		return "", suite.ErrAbsent
	}
	return aws.ToString(out.MetricFilters[0].FilterPattern), nil
}

func putOtherFilter(ctx context.Context, cfg aws.Config, _ suite.Object) error {
	_, err := logs.NewFromConfig(cfg).PutMetricFilter(ctx, &logs.PutMetricFilterInput{
		LogGroupName: new(groupName), FilterName: new(filterName), FilterPattern: new("OTHER"),
		FieldSelectionCriteria: new(`@aws.region = "us-west-2"`),
		MetricTransformations: []types.MetricTransformation{
			{MetricNamespace: new("Other"), MetricName: new("Other"), MetricValue: new("1")},
		},
	})
	return err
}

package cloudwatch_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/cloudwatch/fakecloudwatch"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "cloudwatch", suite.Probes{
		"metric-alarm.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				alarm, err := readAlarm(ctx, cfg, o.Field("spec.name"))
				return fmt.Sprint(aws.ToFloat64(alarm.Threshold), len(alarm.AlarmActions)), err
			},
			Created: "10 1", Edit: "spec: {threshold: 0.5}", Edited: "0.5 1", Drift: putOther, Delete: remove,
		},
		"composite-alarm.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				alarm, err := readComposite(ctx, cfg, o.Field("spec.name"))
				return aws.ToString(alarm.AlarmDescription), err
			},
			Created: "The shop is down", Edit: "spec: {alarmDescription: Down}", Edited: "Down",
			Drift: putOther, Delete: remove,
		},
		"dashboard.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				input := &cloudwatch.GetDashboardInput{DashboardName: new("shop")}
				out, err := fakecloudwatch.NewClient(cfg).GetDashboard(ctx, input)
				return aws.ToString(convert.Value(out).DashboardBody), suite.AbsentIf(err, "ResourceNotFound")
			},
			Created: `{"widgets":[{"type":"text","width":6,"height":2,"properties":{"markdown":"Orders"}}]}`,
			Edit:    `spec: {dashboardBody: '{"widgets": []}'}`, Edited: `{"widgets":[]}`, Drift: putOther, Delete: remove,
		},
		"metric-stream.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				stream, err := readStream(ctx, cfg)
				return string(stream.OutputFormat), err
			},
			Created: "json", Edit: "spec: {outputFormat: opentelemetry1.0}", Edited: "opentelemetry1.0",
			Drift: putOther, Delete: remove,
		},
	})
}

func describe(ctx context.Context, cfg aws.Config, name string) (cloudwatch.DescribeAlarmsOutput, error) {
	input := &cloudwatch.DescribeAlarmsInput{AlarmNames: []string{name}, AlarmTypes: types.AlarmType("").Values()}
	out, err := fakecloudwatch.NewClient(cfg).DescribeAlarms(ctx, input)
	return convert.Value(out), err
}

func first[T any](items []T, err error) (T, error) {
	if err == nil && len(items) == 0 {
		err = suite.ErrAbsent
	}
	return convert.Value(convert.Head(items)), err
}

func readAlarm(ctx context.Context, cfg aws.Config, name string) (types.MetricAlarm, error) {
	out, err := describe(ctx, cfg, name)
	return first(out.MetricAlarms, err)
}

func readComposite(ctx context.Context, cfg aws.Config, name string) (types.CompositeAlarm, error) {
	out, err := describe(ctx, cfg, name)
	return first(out.CompositeAlarms, err)
}

func readStream(ctx context.Context, cfg aws.Config) (cloudwatch.GetMetricStreamOutput, error) {
	out, err := fakecloudwatch.NewClient(cfg).GetMetricStream(ctx, &cloudwatch.GetMetricStreamInput{Name: new("shop")})
	return convert.Value(out), suite.AbsentIf(err, "ResourceNotFoundException")
}

func putOther(ctx context.Context, cfg aws.Config, o suite.Object) error {
	return put(ctx, cfg, o.GetKind(), o.Field("spec.name")+o.Field("spec.dashboardName"))
}

// put creates or overwrites a resource as someone else would.
func put(ctx context.Context, cfg aws.Config, kind, name string) (err error) {
	switch client := fakecloudwatch.NewClient(cfg); kind {
	case "MetricAlarm":
		_, err = client.PutMetricAlarm(ctx, &cloudwatch.PutMetricAlarmInput{
			AlarmName: &name, Namespace: new("Other"), MetricName: new("Other"), ExtendedStatistic: new("p99"),
			EvaluateLowSampleCountPercentile: new("ignore"), Period: new(int32(60)), EvaluationPeriods: new(int32(1)),
			ComparisonOperator: types.ComparisonOperatorLessThanThreshold, Threshold: new(99.0),
			OKActions: []string{topic}, ActionsEnabled: new(false),
		})
	case "CompositeAlarm":
		_, err = client.PutCompositeAlarm(ctx, &cloudwatch.PutCompositeAlarmInput{AlarmName: &name, AlarmRule: new("FALSE")})
	case "Dashboard":
		_, err = client.PutDashboard(ctx, &cloudwatch.PutDashboardInput{DashboardName: &name, DashboardBody: new("{}")})
	default:
		_, err = client.PutMetricStream(ctx, &cloudwatch.PutMetricStreamInput{
			Name: &name, FirehoseArn: new("other"), RoleArn: new("other"), OutputFormat: types.MetricStreamOutputFormatJson,
			ExcludeFilters: []types.MetricStreamFilter{{Namespace: new("Other")}},
		})
	}
	return err
}

func remove(ctx context.Context, cfg aws.Config, o suite.Object) (err error) {
	switch client := fakecloudwatch.NewClient(cfg); o.GetKind() {
	case "Dashboard":
		_, err = client.DeleteDashboards(ctx, &cloudwatch.DeleteDashboardsInput{DashboardNames: []string{"shop"}})
	case "MetricStream":
		_, err = client.DeleteMetricStream(ctx, &cloudwatch.DeleteMetricStreamInput{Name: new("shop")})
	default:
		_, err = client.DeleteAlarms(ctx, &cloudwatch.DeleteAlarmsInput{AlarmNames: []string{o.Field("spec.name")}})
	}
	return err
}

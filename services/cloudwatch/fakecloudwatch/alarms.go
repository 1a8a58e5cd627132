package fakecloudwatch

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/test/harness/fake"
)

func (f *Fake) alarmARN(name string) string { return f.ARN("cloudwatch", "alarm:"+name) }

func (f *Fake) PutMetricAlarm(
	ctx context.Context, in *cloudwatch.PutMetricAlarmInput,
) (*cloudwatch.PutMetricAlarmOutput, error) {
	if err := readUnions(ctx, in); err != nil {
		return nil, err
	}
	if err := checkAlarm(in); err != nil {
		return nil, err
	}
	// API reference, PutMetricAlarm: a name is unique in its region, and an update overwrites all.
	// Assumed: the worst, that an alarm of the other type is overwritten too.
	delete(f.composites, *in.AlarmName)
	// Recorded by LocalStack, test_describe_minimal_metric_alarm: what is filled in.
	f.alarms[*in.AlarmName] = types.MetricAlarm{
		AlarmName: in.AlarmName, AlarmArn: new(f.alarmARN(*in.AlarmName)), AlarmDescription: in.AlarmDescription,
		AlarmConfigurationUpdatedTimestamp: new(f.Now()), StateValue: types.StateValueInsufficientData,
		ActionsEnabled: cmp.Or(in.ActionsEnabled, new(true)), ActionConfiguration: in.ActionConfiguration,
		AlarmActions: reordered(in.AlarmActions), OKActions: reordered(in.OKActions),
		InsufficientDataActions: reordered(in.InsufficientDataActions),

		Namespace: in.Namespace, MetricName: in.MetricName, Dimensions: reordered(in.Dimensions), Period: in.Period,
		Unit: in.Unit, Statistic: in.Statistic, ExtendedStatistic: in.ExtendedStatistic, Metrics: in.Metrics,
		// Assumed: it is shown as empty when it is not set, as it is in an alarm's notifications.
		EvaluateLowSampleCountPercentile: cmp.Or(in.EvaluateLowSampleCountPercentile, new("")),

		ComparisonOperator: in.ComparisonOperator, Threshold: in.Threshold, ThresholdMetricId: in.ThresholdMetricId,
		EvaluationPeriods: in.EvaluationPeriods, DatapointsToAlarm: in.DatapointsToAlarm,
		EvaluationCriteria: in.EvaluationCriteria, EvaluationInterval: in.EvaluationInterval,
		EvaluationWindow: in.EvaluationWindow, TreatMissingData: in.TreatMissingData,
		WarmUpConfiguration: in.WarmUpConfiguration,
	}
	f.tagIfNew(f.alarmARN(*in.AlarmName), in.Tags)
	return &cloudwatch.PutMetricAlarmOutput{}, nil
}

// Assumed: lists of actions and dimensions do not keep their order.
func reordered[T any](items []T) []T {
	shown := append([]T{}, items...)
	slices.Reverse(shown)
	return shown
}

// readUnions fills the members that the harness cannot decode.
func readUnions(ctx context.Context, in *cloudwatch.PutMetricAlarmInput) error {
	var body struct {
		EvaluationCriteria struct{ PromQLCriteria *types.AlarmPromQLCriteria }
		EvaluationWindow   struct {
			SlidingWindow   *types.SlidingWindow
			WallClockWindow *types.WallClockWindow
		}
	}
	err := json.Unmarshal(fake.CallOf(ctx).Body, &body)
	if criteria := body.EvaluationCriteria.PromQLCriteria; criteria != nil {
		in.EvaluationCriteria = &types.EvaluationCriteriaMemberPromQLCriteria{Value: *criteria}
	}
	if window := body.EvaluationWindow; window.WallClockWindow != nil {
		in.EvaluationWindow = &types.EvaluationWindowMemberWallClockWindow{Value: *window.WallClockWindow}
	} else if window.SlidingWindow != nil {
		in.EvaluationWindow = &types.EvaluationWindowMemberSlidingWindow{}
	}
	return err
}

// API reference, PutMetricAlarm: which settings exclude each other.
func checkAlarm(in *cloudwatch.PutMetricAlarmInput) error {
	ofOneMetric := in.MetricName != nil || in.Namespace != nil || in.Dimensions != nil || in.Period != nil ||
		in.Unit != "" || in.Statistic != "" || in.ExtendedStatistic != nil
	ofThreshold := in.Threshold != nil || in.ThresholdMetricId != nil || in.ComparisonOperator != "" ||
		in.EvaluationPeriods != nil || in.DatapointsToAlarm != nil
	switch promQL := in.EvaluationCriteria != nil; {
	case promQL != (in.EvaluationInterval != nil):
		return invalid("EvaluationInterval is for, and required by, EvaluationCriteria.")
	case promQL && (ofOneMetric || ofThreshold || in.Metrics != nil || in.EvaluationWindow != nil):
		return invalid("EvaluationCriteria excludes the settings of a metric and its threshold.")
	case promQL:
	case ofOneMetric == (in.Metrics != nil):
		return invalid("Exactly one of Metrics and the settings of a single metric must be given.")
	case ofOneMetric && (in.Statistic != "") == (in.ExtendedStatistic != nil):
		return invalid("Exactly one of Statistic and ExtendedStatistic must be given.")
	case (in.Threshold != nil) == (in.ThresholdMetricId != nil):
		return invalid("Exactly one of Threshold and ThresholdMetricId must be given.")
	// Reported in hashicorp/terraform#24070.
	case aws.ToInt32(in.DatapointsToAlarm) > aws.ToInt32(in.EvaluationPeriods):
		return invalid("DatapointsToAlarm must be less than or equal to EvaluationPeriods")
	}
	return nil
}

var child = regexp.MustCompile(`(?:ALARM|OK|INSUFFICIENT_DATA)\("?([^")]+)"?\)`)

// children returns the names in a rule.
func (f *Fake) children(rule string) (found []string) {
	for _, match := range child.FindAllStringSubmatch(rule, -1) {
		found = append(found, strings.TrimPrefix(match[1], f.alarmARN("")))
	}
	return found
}

func (f *Fake) PutCompositeAlarm(
	_ context.Context, in *cloudwatch.PutCompositeAlarmInput,
) (*cloudwatch.PutCompositeAlarmOutput, error) {
	// Reported in hashicorp/terraform-provider-aws#19575.
	if *in.AlarmRule != strings.TrimSpace(*in.AlarmRule) {
		return nil, invalid("AlarmRule must not contain leading or trailing whitespace")
	}
	for _, name := range f.children(*in.AlarmRule) {
		// Reported in awsdocs/aws-cloudformation-user-guide#911.
		if f.tags[f.alarmARN(name)] == nil {
			return nil, invalid("Could not save the composite alarm as alarms [%s] in the alarm rule do not exist", name)
		}
	}
	// API reference, PutCompositeAlarm: a suppressor needs both periods.
	// Assumed: they are refused without one.
	if suppressed := in.ActionsSuppressor != nil; suppressed != (in.ActionsSuppressorWaitPeriod != nil) ||
		suppressed != (in.ActionsSuppressorExtensionPeriod != nil) {
		return nil, invalid("ActionsSuppressor and its two periods must be given together.")
	}
	delete(f.alarms, *in.AlarmName)
	// Recorded by LocalStack, test_trigger_composite_alarm: the rule comes back as it was sent.
	f.composites[*in.AlarmName] = types.CompositeAlarm{
		AlarmName: in.AlarmName, AlarmArn: new(f.alarmARN(*in.AlarmName)), AlarmDescription: in.AlarmDescription,
		AlarmConfigurationUpdatedTimestamp: new(f.Now()), StateValue: types.StateValueOk, AlarmRule: in.AlarmRule,
		ActionsEnabled: cmp.Or(in.ActionsEnabled, new(true)), ActionConfiguration: in.ActionConfiguration,
		AlarmActions: reordered(in.AlarmActions), OKActions: reordered(in.OKActions),
		InsufficientDataActions: reordered(in.InsufficientDataActions), ActionsSuppressor: in.ActionsSuppressor,
		ActionsSuppressorWaitPeriod:      in.ActionsSuppressorWaitPeriod,
		ActionsSuppressorExtensionPeriod: in.ActionsSuppressorExtensionPeriod,
	}
	f.tagIfNew(f.alarmARN(*in.AlarmName), in.Tags)
	return &cloudwatch.PutCompositeAlarmOutput{}, nil
}

func (f *Fake) DescribeAlarms(
	_ context.Context, in *cloudwatch.DescribeAlarmsInput,
) (*cloudwatch.DescribeAlarmsOutput, error) {
	// API reference, DescribeAlarms: only metric alarms are listed unless AlarmTypes says otherwise.
	var found []string
	if len(in.AlarmTypes) == 0 || slices.Contains(in.AlarmTypes, types.AlarmTypeMetricAlarm) {
		found = names(f.alarms)
	}
	if slices.Contains(in.AlarmTypes, types.AlarmTypeCompositeAlarm) {
		found = append(found, names(f.composites)...)
	}
	found = slices.DeleteFunc(found, func(name string) bool {
		return in.AlarmNames != nil && !slices.Contains(in.AlarmNames, name)
	})
	page, next := fake.Page(found, in.NextToken, int(cmp.Or(aws.ToInt32(in.MaxRecords), 50)))
	// Recorded by LocalStack, test_delete_alarm: a name that is missing gives empty lists.
	out := &cloudwatch.DescribeAlarmsOutput{
		MetricAlarms: []types.MetricAlarm{}, CompositeAlarms: []types.CompositeAlarm{}, NextToken: next,
	}
	for _, name := range page {
		if alarm, isMetric := f.alarms[name]; isMetric {
			out.MetricAlarms = append(out.MetricAlarms, alarm)
		} else {
			out.CompositeAlarms = append(out.CompositeAlarms, f.composites[name])
		}
	}
	return out, nil
}

func (f *Fake) DeleteAlarms(
	_ context.Context, in *cloudwatch.DeleteAlarmsInput,
) (*cloudwatch.DeleteAlarmsOutput, error) {
	for _, name := range in.AlarmNames {
		for _, parent := range f.composites {
			// Reported in ekristen/aws-nuke#462.
			if slices.Contains(f.children(*parent.AlarmRule), name) {
				return nil, invalid("Cannot delete %s as there are composite alarm(s) depending on it.", name)
			}
		}
		delete(f.alarms, name)
		delete(f.composites, name)
		delete(f.tags, f.alarmARN(name))
	}
	return &cloudwatch.DeleteAlarmsOutput{}, nil
}

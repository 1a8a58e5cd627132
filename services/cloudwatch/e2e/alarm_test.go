package cloudwatch_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const query = "{id: m, metricStat: {period: 60, stat: Sum, metric: {namespace: Shop, metricName: Errors}}}"

// ways are the sorts of metric alarm. Each has settings that another refuses.
var ways = map[string]string{
	"statistic": errorSum + ", unit: Count, dimensions: [{name: a, value: b}, {name: c, value: d}]",
	"percentile": "namespace: Shop, metricName: Time, extendedStatistic: p99, period: 60, " + exceeds +
		", evaluateLowSampleCountPercentile: ignore, evaluationWindow: {slidingWindow: {}}",
	"math": "metrics: [" + query + "], evaluationWindow: {wallClockWindow: {timezone: UTC}}, " + exceeds,
	"anomaly": "metrics: [" + query + ", {id: band, expression: ANOMALY_DETECTION_BAND(m)}], thresholdMetricID: band, " +
		"evaluationPeriods: 2, datapointsToAlarm: 1, comparisonOperator: GreaterThanUpperThreshold",
	"promql": "evaluationCriteria: {promQLCriteria: {query: up == 0}}, evaluationInterval: 60",
}

func alarm(s *suite.Simulation) types.MetricAlarm {
	s.T.Helper()
	found, err := readAlarm(s.T.Context(), s.AWS.Config, "shop")
	s.Must(err)
	return found
}

func TestAnAlarmOfAnySortBecomesAnyOther(t *testing.T) {
	s := simulate(t)
	for _, from := range ways {
		for _, to := range ways {
			// A new object has set nothing that it could remove, so all that AWS has would be sent back.
			for _, way := range []string{from, to} {
				o := s.Make("MetricAlarm", "shop", "name: shop, "+way, adopt, "deletion-policy: retain")
				s.WaitReady(o)
				s.Delete(o)
				s.WaitGone(o)
			}
		}
	}
}

func TestAnEditCarriesWhatSpecOmitsAndResetsWhatItRemoves(t *testing.T) {
	s := simulate(t)
	s.Must(put(t.Context(), s.AWS.Config, "MetricAlarm", "shop"))
	o := s.Make("MetricAlarm", "shop", "name: shop, "+ways["statistic"]+
		", alarmDescription: Errors, treatMissingData: breaching, datapointsToAlarm: 1, alarmActions: ['"+topic+"', other]",
		adopt)
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, `spec: {alarmDescription: null, treatMissingData: null, datapointsToAlarm: null, alarmActions: null,
		unit: null, dimensions: null}`)
	s.WaitReady(o)
	got := alarm(s)
	suite.Want(s.T, "another's action", strings.Join(got.OKActions, " "), topic)
	suite.Want(s.T, "another's switch", *got.ActionsEnabled, false)
	suite.Want(s.T, "the description", aws.ToString(got.AlarmDescription), "")
	suite.Want(s.T, "the treatment of missing data", *got.TreatMissingData, "missing")
	suite.Want(s.T, "the number of datapoints", got.DatapointsToAlarm, nil)
	suite.Want(s.T, "the unit", got.Unit, "")
	suite.Want(s.T, "the number of actions and dimensions", len(got.AlarmActions)+len(got.Dimensions), 0)
	s.WantIdle()
}

func TestSettingsInSpecThatExcludeEachOtherAreRefused(t *testing.T) {
	s := simulate(t)
	o := s.Make("MetricAlarm", "shop", specs["MetricAlarm"])
	s.WaitReady(o)
	s.Patch(o, "spec: {extendedStatistic: p99}")
	s.WaitTerminal(o, "AWSError", "ExtendedStatistic")
	suite.Want(s.T, "the statistic", alarm(s).Statistic, types.StatisticSum)
}

func TestAnAlarmOfTheOtherTypeIsNeitherOverwrittenNorDeleted(t *testing.T) {
	for kind, other := range map[string]string{"MetricAlarm": "CompositeAlarm", "CompositeAlarm": "MetricAlarm"} {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.Must(put(t.Context(), s.AWS.Config, other, "shop"))
			o := s.Make(kind, "shop", specs[kind], adopt)
			s.WaitTerminal(o, "InvalidSpec", "a "+other+` is already named "shop"`)
			s.Delete(o)
			s.WaitGone(o)
			s.WantCalls(writes, 0)
		})
	}
}

func TestACompositeAlarmAndItsChildWaitForEachOther(t *testing.T) {
	s := simulate(t)
	parent := s.Make("CompositeAlarm", "down", "name: down, alarmRule: ALARM(shop)")
	s.WaitNotReady(parent, "Waiting", "the alarms that the rule names")
	child := s.Make("MetricAlarm", "shop", specs["MetricAlarm"])
	s.WaitReady(child, parent)
	s.Delete(child)
	s.WaitNotReady(child, "DeletionBlocked", "composite alarm")
	s.Delete(parent)
	s.WaitGone(parent, child)
}

func TestARuleMayBeAYAMLBlock(t *testing.T) {
	s := simulate(t)
	o := s.Make("CompositeAlarm", "down", `name: down, alarmRule: "TRUE\n"`)
	s.WaitReady(o)
	s.Patch(o, `spec: {alarmRule: "TRUE\nOR FALSE\n"}`)
	s.WaitReady(o)
	s.WantIdle()
}

func TestASuppressorGoesWithItsPeriods(t *testing.T) {
	s := simulate(t)
	o := s.Make("CompositeAlarm", "down", `name: down, alarmRule: "TRUE", actionsSuppressorRef: {from: {name: deploy}},
		actionsSuppressorWaitPeriod: 60, actionsSuppressorExtensionPeriod: 60`)
	s.WaitReady(s.Make("MetricAlarm", "deploy", specs["MetricAlarm"]), o)
	s.WantCalls(awsproxy.Match{Operation: "PutCompositeAlarm", Contains: `"ActionsSuppressor":"shop"`}, 1)
	s.Patch(o, `spec: {actionsSuppressorRef: null,
		actionsSuppressorWaitPeriod: null, actionsSuppressorExtensionPeriod: null}`)
	s.WaitReady(o)
	got, err := readComposite(t.Context(), s.AWS.Config, "down")
	s.Must(err)
	suite.Want(s.T, "the suppressor", got.ActionsSuppressor, nil)
}

func TestImportPassesOverTheAlarmsOfTargetTracking(t *testing.T) {
	s := simulate(t)
	for _, name := range []string{"TargetTracking-table/orders-AlarmHigh-1", "shop"} {
		s.Must(put(t.Context(), s.AWS.Config, "MetricAlarm", name))
	}
	imported := s.AdoptImported(s.MustAckord("import", "cloudwatch").Stdout)
	suite.Want(s.T, "the number of objects", len(imported), 1)
	suite.Want(s.T, "the name", imported[0].Field("spec.name"), "shop")
}

func TestDatapointsThatSpecOmitsFollowThePeriods(t *testing.T) {
	for name, c := range map[string]struct {
		had           string
		periods, want int32
	}{
		"some stay some": {"2", 4, 2}, "too many become all": {"2", 1, 1}, "all stay all": {"3", 5, 5},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			spec := strings.Replace(specs["MetricAlarm"], "evaluationPeriods: 1", "evaluationPeriods: 3", 1)
			s.DeleteAndWait(s.MakeReady("MetricAlarm", "old", spec+", datapointsToAlarm: "+c.had, "deletion-policy: retain"))
			s.Edit(s.MakeReady("MetricAlarm", "shop", spec, adopt), fmt.Sprint("evaluationPeriods: ", c.periods))
			got := alarm(s)
			suite.Want(t, "the datapoints", *cmp.Or(got.DatapointsToAlarm, got.EvaluationPeriods), c.want)
		})
	}
}

package cloudwatch_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	topic    = "arn:aws:sns:us-west-2:111122223333:on-call"
	adopt    = "adoption-policy: adopt-or-create"
	exceeds  = "evaluationPeriods: 1, comparisonOperator: GreaterThanThreshold, threshold: 1"
	errorSum = "namespace: Shop, metricName: Errors, statistic: Sum, period: 60, " + exceeds
	stream   = "name: shop, firehoseARN: metrics, roleARN: streamer, outputFormat: json"
)

var (
	writes = awsproxy.Match{Writes: true}
	// specs each name a resource "shop".
	specs = map[string]string{
		"MetricAlarm":    "name: shop, " + errorSum,
		"CompositeAlarm": `name: shop, alarmRule: "TRUE"`,
		"Dashboard":      `dashboardName: shop, dashboardBody: '{"widgets": []}'`,
		"MetricStream":   stream,
	}
)

// strangerPuts returns a function that makes the resource "shop", and that a rule's effect may run.
func strangerPuts(s *suite.Simulation, kind string) func() {
	return func() {
		if err := put(s.T.Context(), s.AWS.Config, kind, "shop"); err != nil {
			s.T.Error(err)
		}
	}
}

func TestWhatExistsIsLeftAloneThoughItsPutWouldSucceed(t *testing.T) {
	for kind, spec := range specs {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.Must(put(t.Context(), s.AWS.Config, kind, "shop"))
			o := s.Make(kind, "shop", spec)
			s.WaitTerminal(o, "NotOwned")
			s.Delete(o)
			s.WaitGone(o)
			s.WantCalls(writes, 0)
		})
	}
}

func TestWhatAppearsWhileIntentIsStoredIsLeftAlone(t *testing.T) {
	for kind, spec := range specs {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			// The controller's first call is the read that shows the name to be free.
			s.AWS.Add(awsproxy.Rule{Times: 1, Effect: awsproxy.After(strangerPuts(s, kind))})
			o := s.Make(kind, "shop", spec)
			s.WaitTerminal(o, "NotOwned")
			s.DeleteAndWait(o)
			s.WantCalls(writes, 0)
		})
	}
}

func TestAnAlarmThatAppearsAtTheLastInstantIsNotClaimed(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: writes, Times: 1, Effect: awsproxy.Before(strangerPuts(s, "MetricAlarm"))})
	o := s.Make("MetricAlarm", "shop", specs["MetricAlarm"])
	s.WaitTerminal(o, "NotOwned")
	s.DeleteAndWait(o)
	s.WantCalls(writes, 1)
}

func TestAnAdoptedDashboardIsTaggedOnceSpecHasTags(t *testing.T) {
	s := simulate(t)
	strangerPuts(s, "Dashboard")()
	o := s.MakeReady("Dashboard", "shop", specs["Dashboard"], adopt)
	s.WantCalls(awsproxy.Operation("TagResource"), 0)
	s.Edit(o, "tags: {team: shop}")
	s.Edit(o, "tags: null")
	s.WantCalls(awsproxy.Match{Operation: "UntagResource", Contains: "team"}, 1)
}

func TestACreateThatLostItsReplyIsOurs(t *testing.T) {
	for kind, spec := range specs {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.AWS.Add(awsproxy.Rule{Match: writes, Times: 1, Effect: awsproxy.LoseReply()})
			o := s.Make(kind, "shop", spec)
			s.WaitReady(o)
			s.WantCalls(writes, 1)
			s.Delete(o)
			s.WaitGone(o)
			s.WantCalls(writes, 2)
		})
	}
}

func TestObjectsAsACKFillsThem(t *testing.T) {
	for kind, more := range map[string]string{
		"MetricAlarm": `actionsEnabled: true, alarmActions: [], oKActions: [], insufficientDataActions: [], dimensions: [],
			treatMissingData: missing, tags: [{key: team, value: shop}]`,
		"MetricStream": "includeLinkedAccountsMetrics: false, includeFilters: [{namespace: Shop, metricNames: []}]",
		"Dashboard":    "",
	} {
		t.Run(kind, func(t *testing.T) {
			simulate(t).CreateThenAdopt("cloudwatch", kind, specs[kind]+", "+more, "TagResource")
		})
	}
}

func TestObjectsThatACKStoredWithNoARNCarryOn(t *testing.T) {
	for _, kind := range []string{"MetricAlarm", "Dashboard", "MetricStream"} {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.Must(put(t.Context(), s.AWS.Config, kind, "shop"))
			s.WaitReady(s.Apply(`{apiVersion: cloudwatch.services.k8s.aws/v1alpha1, kind: ` + kind + `,
				metadata: {name: shop, finalizers: [finalizers.cloudwatch.services.k8s.aws/` + kind + `]},
				spec: {` + specs[kind] + `},
				status: {ackResourceMetadata: {ownerAccountID: "${account}", region: us-west-2},
					conditions: [{type: ACK.ResourceSynced, status: "True"}]}}`))
			s.WantIdle()
		})
	}
}

func TestADashboardsWarningsAreInStatusUntilTheyAreMended(t *testing.T) {
	s := simulate(t)
	o := s.Make("Dashboard", "shop", `dashboardName: shop, dashboardBody: '{"widgets": [], "titel": "Shop"}'`)
	warned := func() bool { return strings.Contains(o.Field("status.dashboardValidationMessages"), "/titel") }
	s.WaitReady(o)
	suite.Want(s.T, "the warning's presence", warned(), true)
	s.Patch(o, `spec: {dashboardBody: '{"widgets": []}'}`)
	s.WaitReady(o)
	suite.Want(s.T, "the warning's presence", warned(), false)
	s.Patch(o, `spec: {dashboardBody: '{"widgets": ['}`)
	s.WaitTerminal(o, "AWSError", "valid JSON")
}

func TestAStreamKeepsItsFiltersUnlessOthersOrNoneAreAskedFor(t *testing.T) {
	s := simulate(t)
	o := s.Make("MetricStream", "shop", stream+", includeFilters: [{namespace: Shop}]")
	s.WaitReady(o)
	for _, c := range []struct {
		patch  string
		counts [2]int
	}{
		{"includeFilters: null, outputFormat: opentelemetry1.0", [2]int{1, 0}},
		{"excludeFilters: [{namespace: Other}]", [2]int{0, 1}},
		{"excludeFilters: []", [2]int{0, 0}},
	} {
		s.Patch(o, "spec: {"+c.patch+"}")
		s.WaitReady(o)
		got, err := readStream(t.Context(), s.AWS.Config)
		s.Must(err)
		suite.Want(s.T, "the count of filters after "+c.patch, [2]int{len(got.IncludeFilters), len(got.ExcludeFilters)}, c.counts)
	}
	s.WantIdle()
}

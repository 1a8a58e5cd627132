package cloudwatchlogs_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func filterSpec(name, pattern string) string {
	return "logGroupName: " + groupName + ", filterName: " + name + ", filterPattern: '" + pattern + `',
		metricTransformations: [{metricNamespace: Shop, metricName: Errors, metricValue: "1", unit: None}]`
}

func withOthersFilter(t *testing.T) *suite.Simulation {
	s := simulate(t)
	createGroup(s, groupName)
	s.Must(putOtherFilter(t.Context(), s.AWS.Config, suite.Object{}))
	return s
}

func TestSomeoneElsesFilterIsNeitherOverwrittenNorDeleted(t *testing.T) {
	s := withOthersFilter(t)
	o := s.Make("MetricFilter", "errors", filterSpec(filterName, "ERROR"))
	s.WaitTerminal(o, "NotOwned")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(writes, 0)

	s.WaitReady(s.Make("MetricFilter", "shorter", filterSpec("error", "ERROR")))
	s.WantCalls(awsproxy.Match{Writes: true, Contains: `"errors"`}, 0)
}

func TestAnEditOfAFilterCarriesWhatSpecOmits(t *testing.T) {
	s := withOthersFilter(t)
	const adopt = "adoption-policy: adopt-or-create"
	s.MakeReady("MetricFilter", "errors", filterSpec(filterName, "ERROR"), adopt)
	s.WantCalls(awsproxy.Match{Operation: "PutMetricFilter", Contains: "@aws.region"}, 1)
}

func TestAFilterMayMatchEverythingAndComeBeforeItsGroup(t *testing.T) {
	s := simulate(t)
	o := s.Make("MetricFilter", "all", filterSpec("all", ""))
	s.WaitNotReady(o, "AWSError", "log group does not exist")
	createGroup(s, groupName)
	s.WaitReady(o)
	s.WantIdle()
}

func TestAFilterWhoseCreateLostItsReplyIsOurs(t *testing.T) {
	s := simulate(t)
	createGroup(s, groupName)
	s.AWS.Add(awsproxy.Rule{Match: writes, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.Make("MetricFilter", "errors", filterSpec(filterName, "ERROR"))
	s.WaitReady(o)
	s.Delete(o)
	s.WaitGone(o)
	_, err := readPattern(t.Context(), s.AWS.Config, o)
	suite.Want(s.T, "the read", err, suite.ErrAbsent)
}

package elasticache_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/elasticache/fakeelasticache"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// eachCache runs a test on a ready group, and on a ready cluster.
func eachCache(t *testing.T, spec string, test func(s *suite.Simulation, cache suite.Object)) {
	t.Helper()
	for name, create := range map[string]func(*suite.Simulation, string, string) suite.Object{"group": group, "cluster": cluster} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			cache := create(s, "sessions", spec)
			s.WaitReady(cache)
			test(s, cache)
		})
	}
}

func TestScalingThatFailsLaterIsReportedAndSentOnce(t *testing.T) {
	t.Parallel()
	eachCache(t, "engine: redis", func(s *suite.Simulation, cache suite.Object) {
		moto.Fake(s.AWS, func(f *fakeelasticache.Fake) { f.TooSmall = "cache.t4g.micro" })
		s.Patch(cache, "spec: {cacheNodeType: cache.t4g.micro}")
		s.WaitTerminal(cache, "Failed", "spec.cacheNodeType", "insufficient memory")
		throttled := awsproxy.Rule{Match: awsproxy.Match{Operation: "DescribeEvents"}, Effect: awsproxy.Throttle()}
		unread := s.AWS.Add(throttled)
		s.Restart()
		s.WaitHits(unread, 1)
		s.WaitTerminal(cache, "Failed", "insufficient memory")
		unread.Remove()
		s.Run(2 * time.Hour)
		s.WantCalls(awsproxy.Match{Writes: true, Contains: "cache.t4g.micro"}, 1)
		s.Patch(cache, "spec: {cacheNodeType: cache.t4g.medium}")
		s.WaitReady(cache)
	})
}

func TestLogThatCannotBeDeliveredIsNotReady(t *testing.T) {
	t.Parallel()
	logTo := func(name string) string {
		return `spec: {logDeliveryConfigurations: [{logType: slow-log, logFormat: json, destinationType: cloudwatch-logs,
  destinationDetails: {cloudWatchLogsDetails: {logGroup: ` + name + `}}}]}`
	}
	eachCache(t, "engine: redis", func(s *suite.Simulation, cache suite.Object) {
		moto.Fake(s.AWS, func(f *fakeelasticache.Fake) { f.MissingLogGroup = "missing" })
		s.Patch(cache, logTo("missing"))
		s.WaitTerminal(cache, "DifferencePersists", "spec.logDeliveryConfigurations", "log group does not exist")
		s.Patch(cache, logTo("slow"))
		s.WaitReady(cache)
		wantSettled(s)
	})
}

func TestReadsThatOnlyInformMayFail(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]awsproxy.Effect{
		"denied":  awsproxy.Fail(awsproxy.Error{Status: 403, Code: "AccessDenied", Message: "not authorized"}),
		"unknown": awsproxy.Foreign(500, "Internal Server Error"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			for _, operation := range []string{"DescribeEvents", "ListAllowedNodeTypeModifications"} {
				s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Effect: failure})
			}
			s.WaitReady(group(s, "sessions", "engine: redis"), cluster(s, "pages", "engine: redis"),
				s.Make("CacheParameterGroup", "tuned",
					"cacheParameterGroupName: tuned, cacheParameterGroupFamily: redis7, description: Test"),
				s.Make("CacheSubnetGroup", "private",
					"cacheSubnetGroupName: private, cacheSubnetGroupDescription: Test, subnetIDs: [subnet-a]"))
		})
	}
}

func TestRefusedSettingHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	eachCache(t, "engine: redis", func(s *suite.Simulation, cache suite.Object) {
		s.Patch(cache, "spec: {snapshotRetentionLimit: 99, securityGroupIDs: [sg-tight]}")
		s.Run(30 * time.Minute)
		s.WaitTerminal(cache, "AWSError", "retention")
		since := time.Now()
		s.Patch(cache, "spec: {snapshotRetentionLimit: 9}")
		s.WaitReady(cache)
		s.WantCalls(awsproxy.Match{Writes: true, Since: since, Contains: "sg-tight"}, 0)
	})
}

func TestGroupWaitsForANodeThatIsStillComing(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", "")
	s.WaitReady(g)
	s.Patch(g, "spec: {replicasPerNodeGroup: 1, automaticFailoverEnabled: true}")
	s.WaitNotReady(g, "Busy", "sessions-002 is creating")
	s.WaitReady(g)
	wantSettled(s)
}

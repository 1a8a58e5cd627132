package elasticache_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func parameters(s *suite.Simulation, name, items string) suite.Object {
	s.T.Helper()
	return s.Make("CacheParameterGroup", name,
		"cacheParameterGroupName: "+name+", cacheParameterGroupFamily: redis7, description: Test, parameterNameValues: ["+items+"]")
}

func TestReservedMemoryCanBeRemovedOrReplaced(t *testing.T) {
	t.Parallel()
	const bytes = `{parameterName: reserved-memory, parameterValue: "1000"}`
	for name, c := range map[string]struct{ items, want string }{
		"removed": {"", "[]"},
		"replaced": {
			`{parameterName: reserved-memory-percent, parameterValue: "40"}`,
			`[{"parameterName":"reserved-memory-percent","parameterValue":"40","source":"user"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			g := parameters(s, "tuned", bytes)
			s.WaitReady(g)
			s.Patch(g, "spec: {parameterNameValues: ["+c.items+"]}")
			s.WaitReady(g)
			wantField(s, g, "status.parameters", c.want)
			s.WantIdle()
		})
	}
}

// cluster-enabled is fixed once a cache has the group, so it must be there first, whatever else is refused.
func TestCacheThatComesWithItsParameterGroupGetsClusterMode(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", "cacheParameterGroupRef: {from: {name: sharded}}, automaticFailoverEnabled: true")
	sharded := parameters(s, "sharded", `{parameterName: a-slip, parameterValue: "1"}, {parameterName: cluster-enabled, parameterValue: "yes"}`)
	s.WaitTerminal(sharded, "AWSError", "a-slip")
	s.WaitReady(g)
	wantField(s, g, "status.clusterEnabled", "true")
}

func TestShardsWaitForTheParameterGroupThatIsNamed(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	sharded := parameters(s, "sharded", "")
	s.WaitReady(sharded)
	g := group(s, "sessions", "cacheParameterGroupName: sharded, numNodeGroups: 2, automaticFailoverEnabled: true")
	s.WaitNotReady(g, "Waiting", "cluster-enabled")
	s.Edit(sharded, `parameterNameValues: [{parameterName: cluster-enabled, parameterValue: "yes"}]`)
	s.WaitReady(g)
}

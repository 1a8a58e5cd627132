package elasticache_test

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/services/elasticache/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const annotation = "elasticache.services.k8s.aws/"

func simulate(t *testing.T) *suite.Simulation { return suite.Simulate(t, resource.Service()) }

func group(s *suite.Simulation, name, spec string) suite.Object {
	s.T.Helper()
	return s.Make("ReplicationGroup", name, "replicationGroupID: "+name+", description: Test, cacheNodeType: cache.t4g.small, "+spec)
}

func cluster(s *suite.Simulation, name, spec string) suite.Object {
	s.T.Helper()
	return s.Make("CacheCluster", name, "cacheClusterID: "+name+", cacheNodeType: cache.t4g.small, "+spec)
}

func setSecret(s *suite.Simulation, value string) suite.Object {
	return s.Apply("apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {token: " + value + "}")
}

// show edits what an operation replies.
func show(s *suite.Simulation, operation, pattern, replacement string) *awsproxy.ActiveRule {
	return s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Effect: awsproxy.Rewrite(pattern, replacement)})
}

// wantWrites requires exactly these writes since a time, each as its operation and its parameters
// in order, leaving out the resource's name and ApplyImmediately=true.
func wantWrites(s *suite.Simulation, since time.Time, want ...string) {
	s.T.Helper()
	var got []string
	for _, call := range s.AWS.Calls(awsproxy.Match{Writes: true, Since: since}) {
		params := maps.Clone(call.Params)
		if scheduled := strings.Contains(call.Operation, "Repl") || strings.Contains(call.Operation, "CacheCluster"); scheduled &&
			!strings.HasPrefix(call.Operation, "Delete") && params.Get("ApplyImmediately") != "true" {
			s.T.Errorf("%s waits for the maintenance window", call.Operation)
		}
		for _, name := range []string{"Action", "Version", "ApplyImmediately", "ReplicationGroupId", "CacheClusterId", "ServerlessCacheName", "UserId"} {
			params.Del(name)
		}
		text, err := url.QueryUnescape(params.Encode())
		s.Must(err)
		got = append(got, strings.TrimSpace(call.Operation+" "+text))
	}
	if !slices.Equal(got, want) {
		s.T.Fatalf("AWS got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// edit patches spec, and requires these writes and no others on the way to Ready.
func edit(s *suite.Simulation, o suite.Object, spec string, want ...string) {
	s.T.Helper()
	since := time.Now()
	s.Patch(o, "spec: {"+spec+"}")
	s.WaitReady(o)
	wantWrites(s, since, want...)
}

// wantSettled requires that ElastiCache has refused no write, and gets no further one.
func wantSettled(s *suite.Simulation) {
	s.T.Helper()
	s.WantIdle()
	for _, write := range s.AWS.Calls(awsproxy.Match{Writes: true}) {
		if write.Reply != nil && !write.Reply.OK() {
			s.T.Errorf("ElastiCache refused %s: %s", write, write.Reply.Body)
		}
	}
}

func wantField(s *suite.Simulation, o suite.Object, path, want string) {
	s.T.Helper()
	if got := o.Field(path); got != want {
		s.T.Errorf("%s is %q, want %q", path, got, want)
	}
}

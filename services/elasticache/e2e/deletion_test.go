package elasticache_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/services/elasticache/fakeelasticache"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestFinalSnapshots(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	skipped, named := group(s, "skipped", ""), group(s, "named", "")
	s.Annotate(skipped, annotation+"skip-final-snapshot", "true")
	memcached := cluster(s, "pages", "engine: memcached")
	s.Annotate(memcached, annotation+"skip-final-snapshot", "true")
	s.Annotate(named, annotation+"final-snapshot-identifier", "farewell")
	s.WaitReady(group(s, "elsewhere", ""))
	cases := []struct {
		object suite.Object
		// snapshot is how the snapshot's name starts.
		snapshot string
	}{
		{group(s, "sessions", ""), "sessions-final-"},
		{cluster(s, "scores", "engine: redis"), "scores-final-"},
		{s.Make("ServerlessCache", "carts", "serverlessCacheName: carts, engine: memcached"), "carts-final-"},
		{named, "farewell"},
		{skipped, ""},
		{memcached, ""},
		{cluster(s, "replica", "replicationGroupID: elsewhere"), ""},
	}
	for _, c := range cases {
		s.WaitReady(c.object)
	}
	for _, c := range cases {
		since := time.Now()
		s.Delete(c.object)
		s.WaitGone(c.object)
		calls := s.AWS.Calls(awsproxy.Match{Writes: true, Since: since})
		if len(calls) != 1 {
			t.Fatalf("deleting %s took %v", c.object.GetName(), calls)
		}
		got := calls[0].Params.Get("FinalSnapshotIdentifier") + calls[0].Params.Get("FinalSnapshotName")
		if !strings.HasPrefix(got, c.snapshot) || c.snapshot == "" && got != "" {
			t.Errorf("the final snapshot of %s is %q, want %q", c.object.GetName(), got, c.snapshot)
		}
	}
}

// ElastiCache shows tags only while a cache is available, which this one never was.
func TestGroupThatFailedToComeUpCanBeDeleted(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakeelasticache.Fake) { f.SoldOut = "cache.t4g.small" })
	owner := group(s, "sessions", "")
	s.WaitTerminal(owner, "Failed", "create-failed", "insufficient capacity")

	since := time.Now()
	rival := s.Make("ReplicationGroup", "rival", "replicationGroupID: sessions, description: Rival")
	s.WaitTerminal(rival, "Failed", "create-failed")
	s.Delete(rival)
	s.Run(30 * time.Minute)
	wantWrites(s, since)

	s.Delete(owner)
	s.WaitGone(owner, rival)
	wantWrites(s, since, "DeleteReplicationGroup")
}

package rds_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/rds/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// An object of another service may have the same name, and so have set the same owner tag.
func TestWhatIsDocumentDBsIsLeftAlone(t *testing.T) {
	t.Parallel()
	asDocumentDB := awsproxy.Rewrite(`<Engine>[^<]*<`, "<Engine>docdb<")
	for name, c := range map[string]struct {
		apply  func(*suite.Simulation) suite.Object
		effect awsproxy.Effect
	}{
		"cluster": {func(s *suite.Simulation) suite.Object { return cluster(s, "shop", ownLogin) }, asDocumentDB},
		"instance": {func(s *suite.Simulation) suite.Object {
			return instance(s, "shop", postgres+ownLogin+"allocatedStorage: 20")
		}, asDocumentDB},
		"subnet group": {func(s *suite.Simulation) suite.Object {
			return s.Make("DBSubnetGroup", "shop", "name: shop, description: d, subnetIDs: [subnet-1, subnet-2]")
		}, awsproxy.Rewrite(`<Value>rds-`, "<Value>documentdb-")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite.Simulate(t, inventory.Service())
			o := c.apply(s)
			s.WaitReady(o)
			s.Abandon(o)
			s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Reads: true}, Effect: c.effect})
			since := time.Now()
			suite.Equal(s, s.MustAckord("import", "rds").Stdout+s.MustAckord("orphans", "rds").Stdout, "")
			o = c.apply(s)
			s.WaitTerminal(o, "", "is taken by", "documentdb")
			s.Delete(o)
			s.WaitGone(o)
			s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
		})
	}
}

package sfn_test

import (
	"testing"

	"github.com/ackord/ackord/services/sfn/fakesfn"
	"github.com/ackord/ackord/services/sfn/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakesfn.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

var manifest = suite.Manifests("sfn")

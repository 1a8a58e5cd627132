package kinesis_test

import (
	"testing"

	"github.com/ackord/ackord/services/kinesis/fakekinesis"
	"github.com/ackord/ackord/services/kinesis/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakekinesis.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

var manifest = suite.Manifests("kinesis")

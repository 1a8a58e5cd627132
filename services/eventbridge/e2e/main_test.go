package eventbridge_test

import (
	"testing"

	"github.com/ackord/ackord/services/cloudwatchlogs/fakecloudwatchlogs"
	logs "github.com/ackord/ackord/services/cloudwatchlogs/pkg/inventory"
	"github.com/ackord/ackord/services/eventbridge/fakeeventbridge"
	"github.com/ackord/ackord/services/eventbridge/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), logs.Service())
	suite.Main(m, fakeeventbridge.Service, fakecloudwatchlogs.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

var manifest = suite.Manifests("eventbridge")

package cloudwatchlogs_test

import (
	"testing"

	"github.com/ackord/ackord/services/cloudwatchlogs/fakecloudwatchlogs"
	"github.com/ackord/ackord/services/cloudwatchlogs/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakecloudwatchlogs.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

package cloudwatch_test

import (
	"testing"

	"github.com/ackord/ackord/services/cloudwatch/fakecloudwatch"
	"github.com/ackord/ackord/services/cloudwatch/pkg/inventory"
	"github.com/ackord/ackord/services/sns/fakesns"
	sns "github.com/ackord/ackord/services/sns/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), sns.Service())
	suite.Main(m, fakecloudwatch.Service, fakesns.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

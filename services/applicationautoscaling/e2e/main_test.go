package applicationautoscaling_test

import (
	"testing"

	"github.com/ackord/ackord/services/applicationautoscaling/fakeapplicationautoscaling"
	"github.com/ackord/ackord/services/applicationautoscaling/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeapplicationautoscaling.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

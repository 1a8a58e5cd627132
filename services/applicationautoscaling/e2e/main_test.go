package applicationautoscaling_test

import (
	"fmt"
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

func apply(s *suite.Simulation, kind, name, spec string) suite.Object {
	s.T.Helper()
	return applyWith(s, kind, name, "", spec)
}

func applyWith(s *suite.Simulation, kind, name, annotations, spec string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1, kind: %s,
		metadata: {name: %s, annotations: {%s}}, spec: {%s}}`, kind, name, annotations, spec))
}

func want[T comparable](s *suite.Simulation, what string, got, wanted T) {
	s.T.Helper()
	if got != wanted {
		s.T.Errorf("%s is %v, want %v", what, got, wanted)
	}
}

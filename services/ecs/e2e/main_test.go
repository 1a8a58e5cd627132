package ecs_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/ecs/fakeecs"
	"github.com/ackord/ackord/services/ecs/pkg/inventory"
	"github.com/ackord/ackord/services/ecs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeecs.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

func apply(s *suite.Simulation, kind, name, spec string) suite.Object {
	return s.Apply(fmt.Sprintf(
		"{apiVersion: ecs.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec))
}

func want[T comparable](s *suite.Simulation, what string, got, wanted T) {
	s.T.Helper()
	if got != wanted {
		s.T.Errorf("%s is %v, want %v", what, got, wanted)
	}
}

package opensearchservice_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/opensearchservice/fakeopensearchservice"
	"github.com/ackord/ackord/services/opensearchservice/pkg/inventory"
	"github.com/ackord/ackord/services/opensearchservice/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeopensearchservice.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

func manifest(kind, name, spec string) string {
	return fmt.Sprintf(
		"{apiVersion: opensearchservice.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}",
		kind, name, spec)
}

func ready(s *suite.Simulation, kind, name, spec string) suite.Object {
	s.T.Helper()
	o := s.Apply(manifest(kind, name, spec))
	s.WaitReady(o)
	return o
}

func edit(s *suite.Simulation, o suite.Object, spec string) {
	s.T.Helper()
	s.Patch(o, "spec: {"+spec+"}")
	s.WaitReady(o)
}

func calls(operation string) awsproxy.Match { return awsproxy.Match{Operation: operation} }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, want %v", what, got, wanted)
	}
}

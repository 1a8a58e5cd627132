package eventbridge_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/cloudwatchlogs/fakecloudwatchlogs"
	logs "github.com/ackord/ackord/services/cloudwatchlogs/pkg/inventory"
	"github.com/ackord/ackord/services/eventbridge/fakeeventbridge"
	"github.com/ackord/ackord/services/eventbridge/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), logs.Service())
	suite.Main(m, fakeeventbridge.Service, fakecloudwatchlogs.Service)
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

func manifest(kind, name, spec string) string {
	return fmt.Sprintf(
		"{apiVersion: eventbridge.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}",
		kind, name, spec)
}

func calls(operation string) awsproxy.Match { return awsproxy.Match{Operation: operation} }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, want %v", what, got, wanted)
	}
}

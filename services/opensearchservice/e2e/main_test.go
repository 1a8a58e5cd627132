package opensearchservice_test

import (
	"testing"

	"github.com/ackord/ackord/services/opensearchservice/fakeopensearchservice"
	"github.com/ackord/ackord/services/opensearchservice/pkg/inventory"
	"github.com/ackord/ackord/services/opensearchservice/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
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

var manifest = suite.Manifests("opensearchservice")

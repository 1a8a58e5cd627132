package efs_test

import (
	"testing"

	"github.com/ackord/ackord/services/efs/fakeefs"
	"github.com/ackord/ackord/services/efs/pkg/inventory"
	"github.com/ackord/ackord/services/efs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeefs.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T) *suite.Simulation {
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

var manifest = suite.Manifests("efs")

package ecr_test

import (
	"testing"

	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/ecr/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeecr.Service)
}

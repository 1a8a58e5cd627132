package s3_test

import (
	"testing"

	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/s3/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakes3.Service)
}

package ec2_test

import (
	"testing"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/services/s3/fakes3"
	s3inventory "github.com/ackord/ackord/services/s3/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), s3inventory.Service())
	suite.Main(m, fakeec2.Service, fakes3.Service)
}

package sns_test

import (
	"testing"

	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/services/sns/pkg/inventory"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	sqsinventory "github.com/ackord/ackord/services/sqs/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), sqsinventory.Service())
	suite.Main(m, fakesns.Service, fakesqs.Service)
}

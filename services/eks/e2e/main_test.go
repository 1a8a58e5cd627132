package eks_test

import (
	"testing"

	"github.com/ackord/ackord/services/eks/fakeeks"
	"github.com/ackord/ackord/services/eks/pkg/inventory"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iaminventory "github.com/ackord/ackord/services/iam/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), iaminventory.Service())
	suite.Main(m, fakeeks.Service, fakeiam.Service)
}

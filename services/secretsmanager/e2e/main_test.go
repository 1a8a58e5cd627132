package secretsmanager_test

import (
	"testing"

	"github.com/ackord/ackord/services/secretsmanager/fakesecretsmanager"
	"github.com/ackord/ackord/services/secretsmanager/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakesecretsmanager.Service)
}

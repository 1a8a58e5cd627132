package dynamodb_test

import (
	"testing"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/dynamodb/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakedynamodb.Service)
}

package documentdb_test

import (
	"testing"

	"github.com/ackord/ackord/services/documentdb/fakedocumentdb"
	"github.com/ackord/ackord/services/documentdb/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakedocumentdb.Service)
}

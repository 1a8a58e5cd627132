package memorydb_test

import (
	"testing"

	"github.com/ackord/ackord/services/memorydb/fakememorydb"
	"github.com/ackord/ackord/services/memorydb/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakememorydb.Service)
}

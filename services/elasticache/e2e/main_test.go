package elasticache_test

import (
	"testing"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2inventory "github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/services/elasticache/fakeelasticache"
	"github.com/ackord/ackord/services/elasticache/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(ec2inventory.Service(), inventory.Service())
	suite.Main(m, fakeec2.Service, fakeelasticache.Service)
}

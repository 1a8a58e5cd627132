// Package accounts_test covers the choice of an account, a role and a region, and that tenants stay apart.
package accounts_test

import (
	"testing"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("rds", "DBCluster", "DBInstance", "DBSnapshot")
	suite.Main(m, fakeiam.Service, fakerds.Service, fakes3.Service, fakesqs.Service)
}

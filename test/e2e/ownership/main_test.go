// Package ownership_test covers how an object comes by a resource and lets go of it: adoption, what ACK left, the
// slips that a team makes with default settings, and the wait of a deletion for what refers to the resource.
package ownership_test

import (
	"testing"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/kms/fakekms"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("dynamodb", "Table")
	world.LimitKinds("ec2", "SecurityGroup", "Subnet", "VPC")
	world.LimitKinds("rds", "DBCluster", "DBInstance")
	suite.Main(m, fakedynamodb.Service, fakeec2.Service, fakeecr.Service, fakeiam.Service, fakekms.Service,
		fakerds.Service, fakes3.Service, fakesqs.Service)
}

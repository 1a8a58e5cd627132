// Package scale_test runs a controller on many objects, and two instances of it on the same ones.
package scale_test

import (
	"testing"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("apigatewayv2", "API")
	world.LimitKinds("ec2", "RouteTable", "SecurityGroup", "Subnet", "VPC")
	world.LimitKinds("rds", "DBParameterGroup")
	suite.Main(m, fakeapigatewayv2.Service, fakeec2.Service, fakeecr.Service, fakerds.Service, fakesqs.Service)
}

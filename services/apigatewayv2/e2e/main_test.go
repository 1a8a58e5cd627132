package apigatewayv2_test

import (
	"testing"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/apigatewayv2/pkg/inventory"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2inventory "github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), ec2inventory.Service())
	suite.Main(m, fakeapigatewayv2.Service, fakeec2.Service)
}

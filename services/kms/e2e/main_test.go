package kms_test

import (
	"testing"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/kms/fakekms"
	"github.com/ackord/ackord/services/kms/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeapigatewayv2.Service, fakeecr.Service, fakeiam.Service, fakekms.Service)
}

package lambda_test

import (
	"testing"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iaminventory "github.com/ackord/ackord/services/iam/pkg/inventory"
	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/services/lambda/pkg/inventory"
	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(iaminventory.Service(), inventory.Service())
	suite.Main(m, fakeiam.Service, fakelambda.Service,
		fakeapigatewayv2.Service, fakedynamodb.Service, fakesns.Service, fakesqs.Service)
}

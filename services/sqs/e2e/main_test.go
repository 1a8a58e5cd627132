package sqs_test

import (
	"testing"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/kms/fakekms"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/services/sqs/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeiam.Service, fakekms.Service, fakesqs.Service)
}

package iam_test

import (
	"testing"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/iam/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakeiam.Service)
}

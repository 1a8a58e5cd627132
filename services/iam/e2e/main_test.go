package iam_test

import (
	"testing"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(resource.Service())
	suite.Main(m, fakeiam.Service)
}

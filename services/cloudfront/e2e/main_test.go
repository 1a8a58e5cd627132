package cloudfront_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/cloudfront"

	"github.com/ackord/ackord/services/cloudfront/fakecloudfront"
	"github.com/ackord/ackord/services/cloudfront/pkg/inventory"
	"github.com/ackord/ackord/services/cloudfront/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakecloudfront.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T) (*suite.Simulation, *cloudfront.Client) {
	t.Helper()
	s := suite.Simulate(t, resource.Service())
	return s, cloudfront.NewFromConfig(s.AWS.Config)
}

var manifest = suite.Manifests("cloudfront")

func id(o suite.Object) *string { return new(o.Field("status.id")) }

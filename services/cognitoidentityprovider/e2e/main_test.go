package cognitoidentityprovider_test

import (
	"testing"

	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"

	"github.com/ackord/ackord/services/cognitoidentityprovider/fakecognitoidentityprovider"
	"github.com/ackord/ackord/services/cognitoidentityprovider/pkg/inventory"
	"github.com/ackord/ackord/services/cognitoidentityprovider/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakecognitoidentityprovider.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T) (*suite.Simulation, *idp.Client) {
	t.Helper()
	s := suite.SimulateWith(t, []string{"--export-targets=configmaps,secrets"}, resource.Service())
	return s, idp.NewFromConfig(s.AWS.Config)
}

var manifest = suite.Manifests("cognitoidentityprovider")

package ssm_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/ssm/fakessm"
	"github.com/ackord/ackord/services/ssm/pkg/inventory"
	"github.com/ackord/ackord/services/ssm/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakessm.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T, flags ...string) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.SimulateWith(t, flags, resource.Service())
}

var manifest = suite.Manifests("ssm")

// storedByACK adds the finalizer and the status of an object that ACK has synced.
func storedByACK(kind, spec, arn, status string) string {
	return fmt.Sprintf(`{apiVersion: ssm.services.k8s.aws/v1alpha1, kind: %s, spec: {%s},
  metadata: {name: inherited, finalizers: [finalizers.ssm.services.k8s.aws/%[1]s]},
  status: {%[4]s, ackResourceMetadata: {arn: "%[3]s", ownerAccountID: "${account}", region: %[5]s},
    conditions: [{type: ACK.ResourceSynced, status: "True"}]}}`, kind, spec, arn, status, moto.Region)
}

package acm_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/acm/fakeacm"
	"github.com/ackord/ackord/services/acm/pkg/inventory"
	"github.com/ackord/ackord/services/acm/pkg/resource"
	"github.com/ackord/ackord/services/route53/fakeroute53"
	route53inventory "github.com/ackord/ackord/services/route53/pkg/inventory"
	route53resource "github.com/ackord/ackord/services/route53/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/cloudformation"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service(), route53inventory.Service())
	suite.Main(m, fakeacm.Service, fakeroute53.Service)
}

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}

func simulate(t *testing.T, flags ...string) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.SimulateWith(t, flags, resource.Service(), route53resource.Service())
}

var manifest = suite.Manifests("acm")

// storedByACK adds the finalizer and the status of an object that ACK has synced.
func storedByACK(kind, spec, arn, status string) string {
	return fmt.Sprintf(`{apiVersion: acm.services.k8s.aws/v1alpha1, kind: %s, spec: {%s},
  metadata: {name: inherited, finalizers: [finalizers.acm.services.k8s.aws/%[1]s]},
  status: {%[4]s, ackResourceMetadata: {arn: "%[3]s", ownerAccountID: "${account}", region: %[5]s},
    conditions: [{type: ACK.ResourceSynced, status: "True"}]}}`, kind, spec, arn, status, moto.Region)
}

package wafv2_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"

	"github.com/ackord/ackord/services/wafv2/fakewafv2"
	"github.com/ackord/ackord/services/wafv2/pkg/inventory"
	"github.com/ackord/ackord/services/wafv2/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Simulates(inventory.Service())
	suite.Main(m, fakewafv2.Service)
}

type simulation struct {
	*suite.Simulation
	client *wafv2.Client
}

func simulate(t *testing.T) simulation {
	t.Helper()
	t.Parallel()
	s := suite.Simulate(t, resource.Service())
	return simulation{s, wafv2.NewFromConfig(s.AWS.Config)}
}

func (s simulation) apply(kind, metadata, spec string) suite.Object {
	s.T.Helper()
	return s.Apply(
		fmt.Sprintf("{apiVersion: wafv2.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}",
			kind, metadata, spec),
	)
}

const visible = "visibilityConfig: {metricName: m, cloudWatchMetricsEnabled: false, sampledRequestsEnabled: false}"

func (s simulation) webACL(name, more string) suite.Object {
	s.T.Helper()
	o := s.apply("WebACL", name, "name: "+name+", scope: REGIONAL, defaultAction: {allow: {}}, "+visible+", "+more)
	s.WaitReady(o)
	return o
}

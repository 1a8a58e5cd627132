package eks_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/services/eks/fakeeks"
	"github.com/ackord/ackord/services/eks/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func simulate(t *testing.T) *suite.Simulation { return suite.Simulate(t, resource.Service()) }

func apply(s *suite.Simulation, kind, spec string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf("apiVersion: eks.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: shop}\nspec: {%s}", kind, spec))
}

const clusterSpec = `name: shop, version: "1.31", roleARN: "arn:aws:iam::111122223333:role/control", resourcesVPCConfig: {subnetIDs: [subnet-a, subnet-b]}`

func withCluster(t *testing.T) (*suite.Simulation, suite.Object) {
	t.Helper()
	s := simulate(t)
	cluster := apply(s, "Cluster", clusterSpec)
	s.WaitReady(cluster)
	return s, cluster
}

// setOutcome decides how the updates of the resource with a name end.
func setOutcome(s *suite.Simulation, name string, status types.UpdateStatus) {
	moto.Fake(s.AWS, func(f *fakeeks.Fake) { f.Outcomes[name] = status })
}

// post matches the calls to a path below the cluster that hold a text.
func post(path, text string) awsproxy.Match {
	return awsproxy.Match{Operation: "POST /clusters/shop/" + path, Contains: text}
}

func wantNoRefusal(s *suite.Simulation) {
	s.T.Helper()
	for _, write := range s.AWS.Calls(awsproxy.Match{Writes: true}) {
		if write.Reply != nil && !write.Reply.OK() {
			s.T.Errorf("EKS refused %s: %s", write, write.Reply.Body)
		}
	}
}

// withEntries is withCluster for one that takes access entries.
func withEntries(t *testing.T) (*suite.Simulation, suite.Object) {
	t.Helper()
	s := simulate(t)
	cluster := apply(s, "Cluster", clusterSpec+", accessConfig: {authenticationMode: API}")
	s.WaitReady(cluster)
	return s, cluster
}

// wantSettled requires that EKS has refused nothing, and gets no further write.
func wantSettled(s *suite.Simulation) {
	s.T.Helper()
	s.WantIdle()
	wantNoRefusal(s)
}

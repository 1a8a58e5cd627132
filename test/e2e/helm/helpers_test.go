package helm_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

const published = "ConnectionPublished"

func TestMain(m *testing.M) {
	suite.Main(m, fakeecr.Service, fakeiam.Service, fakerds.Service, fakes3.Service, fakesqs.Service)
}

// inOwnNamespace is a release that sees only the scenario's objects, so it can share a cluster.
func inOwnNamespace(s *suite.Scenario, service, values string) world.Release {
	return world.Release{Service: service, Namespace: s.Namespace, Values: "installScope: namespace\n" + values}
}

func applyQueue(s *suite.Scenario, name, more string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %s}, spec: {queueName: %[1]s, %s}}`, name, more))
}

// applyExport exports an object's ARN to the key arn of a configmap or a secret with the export's name.
func applyExport(s *suite.Scenario, name string, from suite.Object, to string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: FieldExport, metadata: {name: %s}, spec: {
  from: {resource: {group: %s, kind: %s, name: %s}, path: .status.ackResourceMetadata.arn}, to: {kind: %s, name: %[1]s, key: arn}}}`,
		name, from.GroupVersionKind().Group, from.GetKind(), from.GetName(), to))
}

func applyCluster(s *suite.Scenario, more string) suite.Object {
	s.T.Helper()
	return s.Apply(`{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBCluster, metadata: {name: shop, annotations: {
  rds.services.k8s.aws/skip-final-snapshot: "true"}}, spec: {dbClusterIdentifier: shop, engine: aurora-postgresql, masterUsername: app, ` + more + `}}`)
}

func target(s *suite.Scenario, kind, name string) suite.Object {
	return suite.Object{Unstructured: &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"namespace": s.Namespace, "name": name},
	}}}
}

func waitCondition(s *suite.Scenario, o suite.Object, condition, reason, text string) {
	s.T.Helper()
	s.WaitFor(o, func() error {
		if c := o.Condition(condition); c.Reason != reason || !strings.Contains(c.Message, text) {
			return fmt.Errorf("want %s with the reason %s and %q", condition, reason, text)
		}
		return nil
	})
}

func waitCalls(s *suite.Scenario, match awsproxy.Match, least int) {
	s.T.Helper()
	s.Eventually(func() error {
		if calls := s.AWS.Calls(match); len(calls) < least {
			return fmt.Errorf("%d calls match %+v, want %d", len(calls), match, least)
		}
		return nil
	})
}

// follow runs the commands under a heading of a page in docs, word for word, and returns what they print.
func follow(s *suite.Scenario, page, heading string, env ...string) string {
	s.T.Helper()
	output, err := s.World.Shell(s.T.Context(), s.Commands(page, "## "+heading), env...)
	s.Must(err)
	return output
}

// canI returns kubectl's yes or no.
func canI(s *suite.Scenario, request string) string {
	s.T.Helper()
	// A no is an exit code too.
	answer, err := s.World.Shell(s.T.Context(), "kubectl auth can-i "+request+" || true")
	s.Must(err)
	return strings.TrimSpace(answer)
}

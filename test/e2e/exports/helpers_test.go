package exports_test

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("rds", "DBCluster")
	suite.Main(m, fakeiam.Service, fakerds.Service, fakes3.Service, fakesqs.Service)
}

// named refers to a core object that may not exist yet.
func named(s *suite.Scenario, kind, name string) suite.Object {
	o := suite.Object{Unstructured: &unstructured.Unstructured{}}
	o.SetAPIVersion("v1")
	o.SetKind(kind)
	o.SetNamespace(s.Namespace)
	o.SetName(name)
	return o
}

func waitField(s *suite.Scenario, o suite.Object, path, want string) {
	s.T.Helper()
	s.Eventually(func() error {
		if err := s.Refresh(o); err != nil {
			return err
		}
		if got := o.Field(path); got != want {
			return fmt.Errorf("%s of %s is %q, want %q", path, o, got, want)
		}
		return nil
	})
}

func applyQueue(s *suite.Scenario, name, more string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %s}, spec: {queueName: %[1]s, %s}}`, name, more))
}

func applyConfigMap(s *suite.Scenario, name, data string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: %s}`, name, data))
}

func wantNothingForbidden(s *suite.Scenario) {
	s.T.Helper()
	for _, controller := range s.Controllers() {
		if forbidden := controller.Kube.Forbidden(); len(forbidden) > 0 {
			s.T.Errorf("the chart of %s does not allow %q", controller.Service, forbidden)
		}
	}
}

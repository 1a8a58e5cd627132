// Package upgrade_test starts today's controllers on what a release left in Kubernetes and in AWS.
package upgrade_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/secretsmanager/fakesecretsmanager"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/world"
)

func TestMain(m *testing.M) {
	world.LimitKinds("ec2", "NetworkACL", "VPC")
	world.LimitKinds("iam", "Group", "Role")
	suite.Main(m, fakeec2.Service, fakeiam.Service, fakesecretsmanager.Service, fakesqs.Service)
}

// namespace is fixed, since the owner tag and some digests depend on it.
const namespace = "shop"

var services = []string{"sqs", "iam", "secretsmanager", "ec2"}

// fixture is all that one release left behind.
type fixture struct {
	// Version is what the release's controllers called themselves.
	Version  string    `json:"version"`
	Captured time.Time `json:"captured"`
	Account  string    `json:"account"`
	Endpoint string    `json:"endpoint"`
	Objects  []object  `json:"objects"`
	// Writes are the requests that made Resources, in order.
	Writes    []write    `json:"writes"`
	Resources []resource `json:"resources"`
}

// object is one as the user applied it, and as it was stored when the controllers were killed.
type object struct {
	// Interrupted is set if a write for it was under way.
	Interrupted bool                       `json:"interrupted,omitempty"`
	Manifest    *unstructured.Unstructured `json:"manifest"`
	Stored      *unstructured.Unstructured `json:"stored"`
}

// eachRelease runs a test in parallel on each fixture.
func eachRelease(t *testing.T, test func(*testing.T, fixture)) {
	t.Parallel()
	files, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var f fixture
			if err := yaml.UnmarshalStrict(text, &f); err != nil {
				t.Fatal(err)
			}
			test(t, f)
		})
	}
}

// prepare returns a scenario whose account and namespace are the same each time, as it has a cluster
// and a moto of its own. Its controllers have not started.
func prepare(t *testing.T) *suite.Scenario {
	s := suite.PrepareFirst(t, services...)
	s.Namespace = namespace
	s.Must(s.World.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	for _, controller := range s.Controllers() {
		s.Must(s.World.Install(t.Context(), controller.Service))
		controller.Flags["watch-namespace"], controller.Flags["enable-defaults"] = namespace, "true"
	}
	return s
}

func ownerOf(name string) string { return world.ClusterID + "/" + namespace + "/" + name }

// Package combined_test runs SQS and ECR in one process, from what `ack-generate combine` writes.
package combined_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

const (
	queue      = "{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: orders}, spec: {queueName: orders}}"
	repository = "{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, metadata: {name: images}, spec: {name: images}}"
)

func TestOneProcessWithARolePerService(t *testing.T) {
	s := suite.PrepareAlone(t)
	registries := s.World.Moto.NewAccount()
	t.Cleanup(registries.Close)
	release := world.Release{
		Service: "combined", Name: "ack", Chart: filepath.Join(build(s), "helm"),
		Values: "services: {ecr: {roleARN: '" + registries.RoleARN("ecr") + "'}}",
	}
	s.Must(s.World.InstallRelease(t.Context(), release, s.AWS))
	controller := newController(s, release)

	// With its own role unbound, ECR cannot borrow that of SQS, and SQS does not wait for it.
	binding := &rbacv1.ClusterRoleBinding{}
	s.Must(s.World.Client.Get(t.Context(), client.ObjectKey{Name: world.SystemNamespace + ":ack-combined-chart-ecr:cluster"}, binding))
	s.Must(s.World.Client.Delete(t.Context(), binding))
	s.Must(controller.Launch())
	orders, images := s.Apply(queue), s.Apply(repository)
	s.WaitReady(orders)
	if status := readiness(s, controller); !strings.HasPrefix(status, "ecr is waiting for Kubernetes") {
		t.Errorf("/readyz says %q", status)
	}
	if calls := registries.Calls(awsproxy.Match{Service: "ecr"}); len(calls) > 0 {
		t.Errorf("ECR worked without its role: %v", calls)
	}

	binding.ResourceVersion, binding.UID = "", ""
	s.Must(s.World.Client.Create(t.Context(), binding))
	s.Must(controller.WaitFor(t.Context(), "/readyz"))
	s.WaitReady(images)

	// ECR acts as its IAM role, which is in another account, and SQS as the pod.
	for object, want := range map[suite.Object]string{orders: s.AWS.ID, images: registries.ID} {
		if got := object.Field("status.ackResourceMetadata.ownerAccountID"); got != want {
			t.Errorf("%s is in the account %s, want %s", object, got, want)
		}
	}
	s.Delete(orders, images)
	s.WaitGone(orders, images)
	s.WantCalls(awsproxy.Match{Operation: "DeleteQueue"}, 1)
	s.WantCalls(awsproxy.Match{Service: "ecr"}, 0)
	if calls := registries.Calls(awsproxy.Match{Service: "ecr", Operation: "DeleteRepository"}); len(calls) != 1 {
		t.Errorf("the role's deletes: %v", calls)
	}
	s.Must(controller.Stop())
}

// build writes the module and builds it with its own Makefile.
func build(s *suite.Scenario) (folder string) {
	t, folder := s.T, s.T.TempDir()
	if testing.Short() {
		// The checkout's runtime is in the build cache already. make test-full compiles the module's own copy.
		root, err := process.RepoRoot()
		s.Must(err)
		goMod := fmt.Appendf(nil, "module combined-controller\n\nreplace github.com/ackord/ackord => %q\n", root)
		s.Must(os.WriteFile(filepath.Join(folder, "go.mod"), goMod, 0o644))
	}
	_, err := generate.Combine(t.Context(), generate.CombineOptions{Services: []string{"sqs", "ecr"}, Output: folder})
	s.Must(err)
	again, err := generate.Combine(t.Context(), generate.CombineOptions{Output: folder})
	if err != nil || again.Written+again.Removed > 0 || !slices.Contains(again.Kinds, "Queue") {
		t.Fatalf("writing it again: %+v, %v", again, err)
	}
	_, err = generate.Run(t.Context(), generate.Options{Service: "sqs", Output: folder, Controller: true})
	if err == nil || !strings.Contains(err.Error(), "is a combined controller") {
		t.Fatalf("writing one service over it: %v", err)
	}
	if out, err := exec.CommandContext(t.Context(), "make", "-C", folder).CombinedOutput(); err != nil {
		t.Fatalf("make: %v\n%s", err, out)
	}
	world.UseBinary("combined", filepath.Join(folder, "bin", "combined-controller"))
	return folder
}

func newController(s *suite.Scenario, release world.Release) *world.Controller {
	controller, err := s.World.NewCombinedController(s.T.Context(), release, s.AWS)
	s.Must(err)
	s.T.Cleanup(func() {
		controller.Close()
		if s.T.Failed() {
			s.T.Log(process.Tail(controller.LogFile, 25))
		}
	})
	return controller
}

func readiness(s *suite.Scenario, controller *world.Controller) string {
	reply, err := http.Get(controller.HealthURL() + "/readyz")
	s.Must(err)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	s.Must(err)
	return string(text)
}

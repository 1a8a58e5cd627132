// Package combined_test runs SQS and ECR in one process, from what `ack-generate combine` writes.
package combined_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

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
	services := []string{"sqs", "ecr"}
	shipped := handWritten(s, services)
	_, err := generate.Combine(t.Context(), generate.CombineOptions{Services: services, Output: folder, Shipped: shipped})
	s.Must(err)
	again, err := generate.Combine(t.Context(), generate.CombineOptions{Output: folder, Shipped: shipped})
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

// handWritten stands in for services.Files, with which the test would run again after a change to any service.
func handWritten(s *suite.Scenario, services []string) fs.FS {
	root, err := process.RepoRoot()
	s.Must(err)
	checkout, files := os.DirFS(filepath.Join(root, "services")), fstest.MapFS{}
	for _, service := range services {
		s.Must(fs.WalkDir(checkout, service, func(name string, entry fs.DirEntry, err error) error {
			if name == service+"/e2e" || name == service+"/fake"+service || name == service+"/helm" {
				return fs.SkipDir
			}
			if err != nil || entry.IsDir() || path.Ext(name) != ".go" && path.Ext(name) != ".yaml" {
				return err
			}
			text, err := fs.ReadFile(checkout, name)
			if !bytes.Contains(text, []byte("DO NOT EDIT.")) {
				files[name] = &fstest.MapFile{Data: text}
			}
			return err
		}))
	}
	return files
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

package world

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

// SystemNamespace is where charts are installed.
const SystemNamespace = "ack-system"

// Image is the repository that charts are given. Nothing pulls it.
const Image = "registry.test/controller"

// chart is a service's rendered Helm chart.
type chart struct {
	objects []*unstructured.Unstructured
	// user has the name of the Deployment's service account, and so the rights that the chart gives it.
	user      *rest.Config
	installed bool
}

// ServiceDir returns the folder of a service that has a controller.
func ServiceDir(service string) (string, error) {
	dir, err := process.ServiceDir(service)
	if err != nil || !process.IsShipped(service) {
		return dir, err
	}
	if _, err := os.Stat(filepath.Join(dir, "cmd", "controller")); err != nil {
		return "", fmt.Errorf("no generated controller for the service %q: %w", service, err)
	}
	return dir, nil
}

// Install installs a service's CRDs and its chart, once.
func (w *World) Install(ctx context.Context, service string) error {
	if err := w.InstallCRDs(service); err != nil {
		return err
	}
	return w.InstallChart(ctx, service)
}

// InstallCRDs installs a service's CRDs, once, and waits until they are served.
func (w *World) InstallCRDs(service string) error {
	dir, err := ServiceDir(service)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.crds[service] {
		return nil
	}
	paths, err := crdPaths(service, filepath.Join(dir, "helm", "crds"))
	if err != nil {
		return err
	}
	_, err = envtest.InstallCRDs(w.cluster.Config, envtest.CRDInstallOptions{
		Paths: paths, ErrorIfPathMissing: true, MaxTime: time.Minute,
	})
	if err != nil {
		return fmt.Errorf("installing the CRDs of %s: %w", service, err)
	}
	w.crds[service] = true
	w.installs.Add(1)
	return nil
}

// InstallChart applies, once, what `helm template` renders. Nothing runs the Deployment, but the
// API server validates it, and the RBAC rules bind the controller.
func (w *World) InstallChart(ctx context.Context, service string) error {
	rendered, err := w.chart(ctx, service)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if rendered.installed {
		return nil
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: SystemNamespace}}
	if err := w.Client.Create(ctx, namespace); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	for _, object := range rendered.objects {
		if err := w.Apply(ctx, SystemNamespace, object.DeepCopy()); err != nil {
			return fmt.Errorf("installing the chart of %s: %w", service, err)
		}
	}
	rendered.installed = true
	return nil
}

func (w *World) chart(ctx context.Context, service string) (*chart, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.charts[service] == nil {
		rendered, err := w.renderChart(ctx, service)
		if err != nil {
			return nil, fmt.Errorf("rendering the chart of %s: %w", service, err)
		}
		w.charts[service] = rendered
	}
	return w.charts[service], nil
}

func (w *World) renderChart(ctx context.Context, service string) (*chart, error) {
	dir, err := ServiceDir(service)
	if err != nil {
		return nil, err
	}
	if err := visit(filepath.Join(dir, "helm")); err != nil {
		return nil, err
	}
	text, err := process.OncePerRun("render "+dir, func() ([]byte, error) {
		text, err := w.run(ctx, "helm", "template", "ack-"+service, filepath.Join(dir, "helm"),
			"--namespace", SystemNamespace, "--set", "image.repository="+Image+",aws.region="+moto.Region,
			"--set", "exports.secrets=true,exports.services=true,exports.serviceAccounts=true")
		return []byte(text), err
	})
	if err != nil {
		return nil, err
	}
	objects, err := ParseManifests(string(text))
	if err != nil {
		return nil, err
	}
	deployment := slices.IndexFunc(objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == "Deployment" })
	if deployment < 0 {
		return nil, fmt.Errorf("no Deployment in:\n%s", text)
	}
	account, _, err := unstructured.NestedString(objects[deployment].Object, "spec", "template", "spec", "serviceAccountName")
	if err != nil {
		return nil, err
	}
	user, err := w.cluster.AddUser(envtest.User{Name: "system:serviceaccount:" + SystemNamespace + ":" + account}, nil)
	if err != nil {
		return nil, err
	}
	return &chart{objects: objects, user: user.Config()}, nil
}

package world

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

// Release is a chart as Helm itself installs it. Only Service is required.
type Release struct {
	Service string
	// Name defaults to ack-<service>, Namespace to SystemNamespace, and Chart to the service's folder.
	Name, Namespace, Chart string
	// Values is YAML. It goes over values that lead to the mock AWS and keep waits short.
	Values string
}

func (r Release) name() string      { return cmp.Or(r.Name, "ack-"+r.Service) }
func (r Release) namespace() string { return cmp.Or(r.Namespace, SystemNamespace) }

const testValues = `
image: {repository: ` + Image + `}
aws:
  region: %[1]s
  endpoint_url: %[2]s
  identity_endpoint_url: %[2]s
  allow_unsafe_aws_endpoint_urls: true
  endpoint_use_path_style: true
  apiThrottle: ["*=1000:1000"]
reconcile: {defaultResyncPeriod: %[3]v}
deployment: {extraArgs: [--aws-consistency-window=%[4]s, --terminal-retry-period=2s]}
`

// Helm runs Helm as the administrator, and returns what it prints.
func (w *World) Helm(ctx context.Context, args ...string) (string, error) {
	return w.run(ctx, "helm", args...)
}

// InstallRelease installs or upgrades a release whose controller is to work in the account.
func (w *World) InstallRelease(ctx context.Context, r Release, account *moto.Account) error {
	if r.Chart == "" {
		dir, err := ServiceDir(r.Service)
		if err != nil {
			return err
		}
		r.Chart = filepath.Join(dir, "helm")
	}
	dir, err := os.MkdirTemp(w.group.Dir, "values-")
	if err != nil {
		return err
	}
	args := []string{"upgrade", "--install", r.name(), r.Chart, "--namespace", r.namespace(), "--create-namespace"}
	for i, values := range []string{fmt.Sprintf(testValues, moto.Region, account.URL, ResyncPeriod.Seconds(), ConsistencyWindow), r.Values} {
		file := filepath.Join(dir, fmt.Sprint(i, ".yaml"))
		if err := os.WriteFile(file, []byte(values), 0o600); err != nil {
			return err
		}
		args = append(args, "--values", file)
	}
	_, err = w.Helm(ctx, args...)
	return err
}

// UninstallRelease uninstalls a release. No kubelet stops its controller, so stop that first.
func (w *World) UninstallRelease(ctx context.Context, r Release) error {
	_, err := w.Helm(ctx, "uninstall", r.name(), "--namespace", r.namespace())
	return err
}

// PodOf returns the pod that an installed release's Deployment asks for.
func (w *World) PodOf(ctx context.Context, r Release) (*corev1.Pod, error) {
	var found appsv1.DeploymentList
	err := w.Client.List(ctx, &found, client.InNamespace(r.namespace()), client.MatchingLabels{"app.kubernetes.io/instance": r.name()})
	if err != nil {
		return nil, err
	}
	if len(found.Items) != 1 {
		return nil, fmt.Errorf("the release %s has %d Deployments", r.name(), len(found.Items))
	}
	deployment := found.Items[0]
	pod := &corev1.Pod{ObjectMeta: deployment.Spec.Template.ObjectMeta, Spec: deployment.Spec.Template.Spec}
	pod.Namespace, pod.Name = deployment.Namespace, deployment.Name
	return pod, nil
}

// NewReleaseController stands in for the kubelet. It returns a controller, not yet started, with the arguments and
// environment of an installed release's pod and a token of its ServiceAccount. It adds dummy AWS credentials and
// free ports, mounts no volume, and points a pod that names no endpoint at the account.
func (w *World) NewReleaseController(ctx context.Context, r Release, account *moto.Account) (*Controller, error) {
	pod, err := w.PodOf(ctx, r)
	if err != nil {
		return nil, err
	}
	user, err := w.serviceAccountUser(ctx, pod.Namespace, pod.Spec.ServiceAccountName)
	if err != nil {
		return nil, err
	}
	c, err := w.newControllerAs(ctx, r.Service, account, user)
	if err != nil {
		return nil, err
	}
	c.Flags = map[string]string{"aws-endpoint-url": account.URL, "aws-identity-endpoint-url": account.URL}
	delete(c.Env, "ACK_SYSTEM_NAMESPACE")
	// The kubelet reads $$ as $.
	unescape := strings.NewReplacer("$$", "$").Replace
	container := pod.Spec.Containers[0]
	for _, arg := range container.Args {
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		if !hasValue {
			value = "true"
		}
		c.Flags[name] = unescape(value)
	}
	c.Flags["allow-unsafe-aws-endpoint-urls"] = "true"
	for _, variable := range container.Env {
		c.Env[variable.Name] = unescape(variable.Value)
	}
	return c, nil
}

// NewCombinedController is NewReleaseController for several services. It keeps the order of the pod's arguments,
// which says whose they are.
func (w *World) NewCombinedController(ctx context.Context, r Release, account *moto.Account) (*Controller, error) {
	pod, err := w.PodOf(ctx, r)
	if err != nil {
		return nil, err
	}
	c, err := w.NewReleaseController(ctx, r, account)
	if err != nil {
		return nil, err
	}
	clear(c.Flags)
	c.Args = slices.DeleteFunc(pod.Spec.Containers[0].Args, func(arg string) bool {
		return strings.HasPrefix(arg, "--healthz-addr=") || strings.HasPrefix(arg, "--metrics-addr=")
	})
	return c, nil
}

func (w *World) serviceAccountUser(ctx context.Context, namespace, name string) (*rest.Config, error) {
	request := &authenticationv1.TokenRequest{}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := w.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return nil, fmt.Errorf("asking for a token of the ServiceAccount %s/%s: %w", namespace, name, err)
	}
	user := rest.AnonymousClientConfig(w.cluster.Config)
	user.BearerToken = request.Status.Token
	return user, nil
}

// Shell runs a script at the repository's root as the administrator, with the world's kubectl and Helm.
// The first command that fails ends it.
func (w *World) Shell(ctx context.Context, script string, env ...string) (string, error) {
	root, err := process.RepoRoot()
	if err != nil {
		return "", err
	}
	args := []string{"-euo", "pipefail", "-c", `cd "$1"; PATH=$2:$3:$PATH; shift 3; export PATH "$@"` + "\n" + script, "script", root}
	for _, tool := range []string{"kubectl", "helm"} {
		path, err := process.FindTool(tool)
		if err != nil {
			return "", err
		}
		args = append(args, filepath.Dir(path))
	}
	return w.run(ctx, "bash", append(args, env...)...)
}

package chart

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

var toys = Input{
	Service: "toys", Title: `Toys: "the" service`, Group: "toys.services.k8s.aws", Version: "v1.2.3",
	Plurals: []string{"widgets", "gadgets"},
	References: []Reference{
		{"kms.services.k8s.aws", "keys"}, {"toys.services.k8s.aws", "widgets"}, {"iam.services.k8s.aws", "roles"}, {"kms.services.k8s.aws", "keys"},
	},
	Others: []Reference{
		{"games.services.k8s.aws", "dice"}, {"toys.services.k8s.aws", "gadgets"}, {"games.services.k8s.aws", "boards"},
	},
}

// helm runs a Helm command on the rendered chart, with the given values.
func helm(t *testing.T, values string, command ...string) (string, error) {
	t.Helper()
	return helmFor(t, toys, values, command...)
}

func helmFor(t *testing.T, service Input, values string, command ...string) (string, error) {
	t.Helper()
	files, err := Render(service)
	must(t, err)
	return helmOn(t, files, values, command...)
}

// helmOn first gives each chart among the files an image, as scripts/release.sh does.
func helmOn(t *testing.T, files map[string][]byte, values string, command ...string) (string, error) {
	t.Helper()
	released := maps.Clone(files)
	for name, content := range files {
		if filepath.Base(name) == "values.yaml" {
			released[name] = bytes.Replace(content, []byte(`  repository: ""`), []byte("  repository: registry.test/controller"), 1)
		}
	}
	return runHelm(t, released, values, command...)
}

func runHelm(t *testing.T, files map[string][]byte, values string, command ...string) (string, error) {
	t.Helper()
	program, err := exec.LookPath("helm")
	if err != nil {
		if program, err = exec.LookPath("../../../../.tools/bin/helm"); err != nil {
			t.Fatal("helm is neither on PATH nor in .tools/bin; `make test` installs it")
		}
	}
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	cmd := exec.Command(program, append(command, dir, "--namespace=system", "--values=-")...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+filepath.Join(dir, "no-cluster"))
	cmd.Stdin = strings.NewReader(values)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s%s", err, out, failed.Stderr)
	}
	return string(out), err
}

type serviceMonitor struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta
	Spec            struct {
		Selector  metav1.LabelSelector
		Endpoints []struct {
			Port, Path, Interval string
			HonorLabels          bool
		}
	}
}

// release is what the chart installs, decoded strictly.
type release struct {
	deployment      appsv1.Deployment
	serviceAccounts []corev1.ServiceAccount
	services        []corev1.Service
	budgets         []policyv1.PodDisruptionBudget
	monitors        []serviceMonitor
	roles           []rbacv1.Role
	bindings        []rbacv1.RoleBinding
}

func install(t *testing.T, values string) *release {
	t.Helper()
	return installFor(t, toys, values)
}

func wantRefused(t *testing.T, values, cause string) {
	t.Helper()
	if _, err := helm(t, values, "template", "ack"); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s: error %v, want %q", values, err, cause)
	}
}

func installFor(t *testing.T, service Input, values string) *release {
	t.Helper()
	out, err := helmFor(t, service, values, "template", "ack")
	must(t, err)
	return readRelease(t, out)
}

func readRelease(t *testing.T, out string) *release {
	t.Helper()
	r := &release{}
	for document := range strings.SplitSeq(out, "\n---\n") {
		switch kind := kindOf(t, document); kind {
		case "Deployment":
			r.deployment = decode[appsv1.Deployment](t, document)
		case "ServiceAccount":
			r.serviceAccounts = append(r.serviceAccounts, decode[corev1.ServiceAccount](t, document))
		case "Service":
			r.services = append(r.services, decode[corev1.Service](t, document))
		case "PodDisruptionBudget":
			r.budgets = append(r.budgets, decode[policyv1.PodDisruptionBudget](t, document))
		case "ServiceMonitor":
			r.monitors = append(r.monitors, decode[serviceMonitor](t, document))
		case "Role", "ClusterRole":
			r.roles = append(r.roles, decode[rbacv1.Role](t, document))
		case "RoleBinding", "ClusterRoleBinding":
			r.bindings = append(r.bindings, decode[rbacv1.RoleBinding](t, document))
		default:
			t.Fatalf("unexpected kind %q in:\n%s", kind, document)
		}
	}
	return r
}

func (r *release) container() corev1.Container { return r.deployment.Spec.Template.Spec.Containers[0] }

// permissions lists what the bindings give the pod's service account, as "namespace groups resources names verbs".
func (r *release) permissions() []string {
	pod := rbacv1.Subject{Kind: "ServiceAccount", Namespace: r.deployment.Namespace, Name: r.deployment.Spec.Template.Spec.ServiceAccountName}
	var lines []string
	for _, binding := range r.bindings {
		for _, role := range r.roles {
			if binding.Subjects[0] != pod || binding.RoleRef.Name != role.Name || binding.RoleRef.Kind != role.Kind ||
				binding.Namespace != role.Namespace || (role.Kind == "ClusterRole") != (role.Namespace == "") {
				continue
			}
			for _, rule := range role.Rules {
				lines = append(lines, fmt.Sprintf("%s: %v %v %v %v", role.Namespace, rule.APIGroups, rule.Resources, rule.ResourceNames, rule.Verbs))
			}
		}
	}
	return lines
}

func kindOf(t *testing.T, document string) string {
	var meta metav1.TypeMeta
	must(t, yaml.Unmarshal([]byte(document), &meta))
	return meta.Kind
}

func decode[T any](t *testing.T, document string) T {
	var object T
	// Going through JSON keeps the decoder from turning numbers into strings, which the API server won't do.
	data, err := yaml.YAMLToJSONStrict([]byte(document))
	must(t, err)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(&object))
	return object
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

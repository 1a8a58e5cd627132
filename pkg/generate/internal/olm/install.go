package olm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
)

const (
	// standIn is the namespace that the chart is rendered for. OLM chooses the real one at install.
	standIn           = "namespace-that-olm-chooses"
	namespaceVariable = "POD_NAMESPACE"
)

// install is the install strategy of a ClusterServiceVersion.
type install struct {
	Deployments        []deployment `json:"deployments"`
	Permissions        []permission `json:"permissions,omitempty"`
	ClusterPermissions []permission `json:"clusterPermissions,omitempty"`
}

type deployment struct {
	Name  string                `json:"name"`
	Label map[string]string     `json:"label,omitempty"`
	Spec  appsv1.DeploymentSpec `json:"spec"`
}

type permission struct {
	ServiceAccountName string              `json:"serviceAccountName"`
	Rules              []rbacv1.PolicyRule `json:"rules"`
}

// renderInstall renders the chart with its default values.
func renderInstall(ctx context.Context, dir, name, image string) (*install, error) {
	// OLM makes roles for users itself.
	args := []string{"template", "--namespace=" + standIn, "--set=userRoles.create=false", "--set-string=fullnameOverride=" + name}
	if image != "" {
		args = append(args, "--set-string=image.repository="+image)
	}
	cmd := exec.CommandContext(ctx, "helm", append(args, name, ".")...)
	cmd.Dir = dir
	manifest, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(failed.Stderr))
	}
	if err != nil {
		return nil, fmt.Errorf("rendering the chart in %s with Helm: %w", dir, err)
	}
	restated, err := restate(manifest)
	if err != nil {
		return nil, fmt.Errorf("the chart in %s: %w", dir, err)
	}
	return restated, nil
}

// restate refuses whatever it would otherwise lose, so that a change to the chart cannot pass unseen.
func restate(manifest []byte) (*install, error) {
	objects, err := objectsIn(manifest)
	if err != nil {
		return nil, err
	}
	var (
		in       install
		bindings []rbacv1.RoleBinding
		rules    = map[rbacv1.RoleRef][]rbacv1.PolicyRule{}
	)
	for _, o := range objects {
		switch o.Kind {
		case "ServiceAccount": // OLM makes each that a permission names.
		case "Role", "ClusterRole":
			var role rbacv1.Role
			err = json.Unmarshal(o.json, &role)
			rules[rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: o.Kind, Name: role.Name}] = role.Rules
		case "RoleBinding", "ClusterRoleBinding":
			bindings = append(bindings, rbacv1.RoleBinding{})
			err = json.Unmarshal(o.json, &bindings[len(bindings)-1])
		case "Deployment":
			err = in.addDeployment(o.json)
		default:
			err = fmt.Errorf("a bundle has no place for its %s", o.Kind)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, binding := range bindings {
		if err := in.grant(binding, rules[binding.RoleRef]); err != nil {
			return nil, err
		}
	}
	if len(in.Deployments) != 1 {
		return nil, fmt.Errorf("it has %d Deployments, and a bundle is made for one", len(in.Deployments))
	}
	text, err := json.Marshal(in)
	if bytes.Contains(text, []byte(standIn)) {
		return nil, errors.New("it uses its namespace's name outside a container's arguments and environment, where OLM cannot fill it in")
	}
	return &in, err
}

func (in *install) grant(binding rbacv1.RoleBinding, rules []rbacv1.PolicyRule) error {
	list := &in.ClusterPermissions
	if binding.Kind == "RoleBinding" {
		list = &in.Permissions
	}
	for _, subject := range binding.Subjects {
		if rules == nil || subject.Kind != rbacv1.ServiceAccountKind || subject.Namespace != standIn || list == &in.Permissions && binding.Namespace != standIn {
			return fmt.Errorf("its %s to %s reaches outside the release, which a bundle cannot", binding.Kind, binding.RoleRef.Name)
		}
		*list = append(*list, permission{ServiceAccountName: subject.Name, Rules: rules})
	}
	return nil
}

func (in *install) addDeployment(text []byte) error {
	var d appsv1.Deployment
	if err := json.Unmarshal(text, &d); err != nil {
		return err
	}
	for _, labels := range []map[string]string{d.Labels, d.Spec.Template.Labels} {
		delete(labels, "app.kubernetes.io/managed-by")
	}
	for i := range d.Spec.Template.Spec.Containers {
		useOwnNamespace(&d.Spec.Template.Spec.Containers[i])
	}
	in.Deployments = append(in.Deployments, deployment{Name: d.Name, Label: d.Labels, Spec: d.Spec})
	return nil
}

// useOwnNamespace has the kubelet fill in the namespace. A variable can use only those before it.
func useOwnNamespace(container *corev1.Container) {
	fill := strings.NewReplacer(standIn, "$("+namespaceVariable+")").Replace
	for i, arg := range container.Args {
		container.Args[i] = fill(arg)
	}
	for i, variable := range container.Env {
		container.Env[i].Value = fill(variable.Value)
	}
	container.Env = slices.Insert(container.Env, 0, corev1.EnvVar{
		Name: namespaceVariable, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}},
	})
}

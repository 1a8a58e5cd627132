package podspec

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
)

type environment map[string]string

func (r resolver) environment(ctx context.Context, c corev1.Container) (environment, error) {
	env := environment{}
	for _, from := range c.EnvFrom {
		var data map[string][]byte
		var err error
		if from.ConfigMapRef != nil {
			data, err = r.data(ctx, source{configMapText, from.ConfigMapRef.Name}, from.ConfigMapRef.Optional)
		} else if from.SecretRef != nil {
			data, err = r.data(ctx, source{secret, from.SecretRef.Name}, from.SecretRef.Optional)
		}
		if err != nil {
			return nil, err
		}
		for key, value := range data {
			env[from.Prefix+key] = string(value)
		}
	}
	for _, variable := range c.Env {
		value, found, err := r.value(ctx, variable, env)
		if err != nil {
			return nil, fmt.Errorf("variable %s: %w", variable.Name, err)
		} else if found {
			env[variable.Name] = value
		}
	}
	for name, value := range env {
		if strings.Contains(value, "\x00") || !utf8.ValidString(value) {
			return nil, invalid("variable %s is not text; use a volume", name)
		}
	}
	if _, set := env["HOSTNAME"]; !set {
		env["HOSTNAME"] = cmp.Or(r.pod.Spec.Hostname, r.pod.Name)
	}
	return env, nil
}

func (r resolver) value(ctx context.Context, v corev1.EnvVar, env environment) (value string, found bool, err error) {
	var data []byte
	switch from := v.ValueFrom; {
	case from == nil:
		return env.expand(v.Value), true, nil
	case from.ConfigMapKeyRef != nil:
		ref := from.ConfigMapKeyRef
		data, found, err = r.key(ctx, source{configMapText, ref.Name}, ref.Key, ref.Optional)
	case from.SecretKeyRef != nil:
		ref := from.SecretKeyRef
		data, found, err = r.key(ctx, source{secret, ref.Name}, ref.Key, ref.Optional)
	case from.FieldRef != nil:
		value, err = r.field(from.FieldRef.FieldPath)
		return value, true, err
	}
	return string(data), found, err
}

var subscript = regexp.MustCompile(`^(.*)\['(.*)'\]$`)

// field serves the downward API.
func (r resolver) field(path string) (string, error) {
	pod := r.pod
	sets := map[string]map[string]string{"metadata.labels": pod.Labels, "metadata.annotations": pod.Annotations}
	if parts := subscript.FindStringSubmatch(path); parts != nil {
		return sets[parts[1]][parts[2]], nil
	}
	if set, ok := sets[path]; ok {
		var lines []string
		for _, key := range slices.Sorted(maps.Keys(set)) {
			lines = append(lines, fmt.Sprintf("%s=%q", key, set[key]))
		}
		return strings.Join(lines, "\n"), nil
	}
	value, ok := map[string]string{
		"metadata.name": pod.Name, "metadata.namespace": pod.Namespace, "metadata.uid": string(pod.UID),
		"spec.nodeName": pod.Spec.NodeName, "spec.serviceAccountName": pod.Spec.ServiceAccountName,
		"status.podIP": r.address, "status.podIPs": r.address, "status.hostIP": r.address, "status.hostIPs": r.address,
	}[path]
	if !ok {
		return "", invalid("this node cannot honour the fieldPath %s", path)
	}
	return value, nil
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expand follows Kubernetes: $(NAME) is replaced if NAME is known, and $$ is one dollar sign.
func (e environment) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, known := e[match[2:len(match)-1]]; known {
			return value
		}
		return match
	})
}

func (e environment) expandAll(words []string) (expanded []string) {
	for _, word := range words {
		expanded = append(expanded, e.expand(word))
	}
	return expanded
}

func (e environment) list() (variables []string) {
	for _, name := range slices.Sorted(maps.Keys(e)) {
		variables = append(variables, name+"="+e[name])
	}
	return variables
}

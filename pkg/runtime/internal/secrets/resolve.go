// Package secrets fills spec fields from Kubernetes Secrets. The desired spec only ever holds a
// reference and the Secret's version, so nothing that stores, digests or prints it can give a
// value away. Values join it for the length of one call to AWS.
package secrets

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Resolver resolves the secret fields of one object.
type Resolver struct {
	Kind           *parts.Kind
	Namespace      string
	CrossNamespace bool
	// Off is set when no Secret may be read.
	Off bool
	// Get reads a Secret from the API server.
	Get func(context.Context, types.NamespacedName) (*corev1.Secret, error)
}

// Result is a spec whose secret fields name the version that was read.
type Result struct {
	Desired tree.Value
	Values  Values
	// Held lists the top-level fields that lack a value, and Waiting says why.
	Held    []tree.Path
	Waiting []string
	// Poll is set when no change to a Secret will tell that a wait is over.
	Poll bool
}

type reading struct {
	secret *corev1.Secret
	err    error
}

// Resolve resolves all that it can. An error is a fault in the spec.
func (r Resolver) Resolve(ctx context.Context, desired tree.Value) (Result, error) {
	result := Result{Values: Values{kind: r.Kind, byReference: map[string]string{}}}
	// Two keys of one Secret must come from the same version.
	read := map[types.NamespacedName]reading{}
	var faults []error
	result.Desired = eachReference(r.Kind, desired, func(field parts.Field, reference tree.Value) tree.Value {
		name, key, err := r.target(field.Path, reference)
		if err != nil {
			faults, result.Held = append(faults, err), append(result.Held, field.Path.Top())
			return tree.Value{}
		}
		got, known := read[name]
		if !known {
			got.secret, got.err = r.Get(ctx, name)
			read[name] = got
		}
		if obstacle := got.obstacle(key, field.Binary); obstacle != "" {
			result.Held = append(result.Held, field.Path.Top())
			result.Waiting = append(result.Waiting, fmt.Sprintf("%s waits for Secret %s, which %s", field.Path, name, obstacle))
			result.Poll = result.Poll || got.err != nil && !apierrors.IsNotFound(got.err)
			return tree.Value{}
		}
		// Built afresh, so that nothing else that a user wrote here gets through.
		resolved := tree.Object().
			WithField("namespace", tree.String(name.Namespace)).WithField("name", tree.String(name.Name)).WithField("key", tree.String(key)).
			WithField("version", tree.String(string(got.secret.UID)+"/"+got.secret.ResourceVersion))
		result.Values.byReference[resolved.JSON()] = string(got.secret.Data[key])
		return resolved
	})
	return result, errors.Join(faults...)
}

func (r Resolver) target(path tree.Path, reference tree.Value) (name types.NamespacedName, key string, err error) {
	name = types.NamespacedName{Namespace: reference.Field("namespace").Text(), Name: reference.Field("name").Text()}
	key = reference.Field("key").Text()
	if name.Namespace == "" {
		name.Namespace = r.Namespace
	}
	switch problems := append(validation.IsDNS1123Subdomain(name.Name), validation.IsDNS1123Label(name.Namespace)...); {
	case r.Off:
		err = fmt.Errorf("%s needs a Secret, and secret fields are off; an administrator can set the chart's enableSecretFields, or --enable-secret-fields", path)
	case name.Name == "" || key == "":
		err = fmt.Errorf("%s needs name and key", path)
	case name.Namespace != r.Namespace && !r.CrossNamespace:
		err = fmt.Errorf("%s names the namespace %q; Secrets stay in their own unless --enable-cross-namespace is set", path, name.Namespace)
	case len(problems) > 0:
		err = fmt.Errorf("%s cannot name a Secret: %s", path, strings.Join(problems, "; "))
	}
	return name, key, err
}

// obstacle says why a key cannot be used; empty if it can.
func (r reading) obstacle(key string, binary bool) string {
	switch {
	case apierrors.IsNotFound(r.err):
		return "does not exist"
	case r.err != nil:
		return "cannot be read: " + r.err.Error()
	}
	switch value, present := r.secret.Data[key]; {
	case !present:
		return fmt.Sprintf("has no key %q", key)
	case len(value) == 0:
		return fmt.Sprintf("has nothing under the key %q", key)
	case !binary && !utf8.Valid(value):
		// The SDK would replace the bad bytes, and AWS would keep another password than the user has.
		return fmt.Sprintf("holds no UTF-8 text under the key %q", key)
	}
	return ""
}

// eachReference returns a spec with each reference to a Secret replaced by change's result.
func eachReference(kind *parts.Kind, spec tree.Value, change func(parts.Field, tree.Value) tree.Value) tree.Value {
	for _, field := range kind.Fields {
		if !field.Secret {
			continue
		}
		one := func(reference tree.Value) tree.Value { return change(field, reference) }
		spec = spec.Update(field.Path, func(value tree.Value) tree.Value {
			if value.IsList() {
				return value.Update("[]", one)
			}
			return one(value)
		})
	}
	return spec
}

package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// specBuilder makes a Spec from a request whose references have been resolved.
type specBuilder struct {
	Parser
	cluster   Cluster
	request   *Request
	namespace string
	rec       *record.Record
	// read keeps a second spec from reading the Secrets again.
	read map[types.NamespacedName]*corev1.Secret
}

// build fills in the defaults, and leaves the fields in lost as AWS has them. Even with an error,
// the spec is good enough to delete by.
func (b *specBuilder) build(ctx context.Context, values defaults.Values, lost []tree.Path) (Spec, error) {
	resolved := b.request.References
	spec := Spec{
		Held: resolved.Held, IgnoreDrift: slices.Concat(b.request.IgnoreDrift, lost),
		Defaults: values, Defaulted: slices.AppendSeq(slices.Clone(lost), maps.Keys(values)),
	}
	slices.Sort(spec.Defaulted)
	normal, err := b.Kind.Schema(b.withFilledName(values.Fill(resolved.Desired)).Field("spec"))
	if err != nil {
		for _, path := range b.Kind.Identity {
			spec.Desired = spec.Desired.With(path, resolved.Desired.Get(path))
		}
		return spec, fmt.Errorf("spec: %w", err)
	}
	spec.Secrets, err = secrets.Resolver{
		Kind: b.Kind, Namespace: b.namespace, CrossNamespace: b.Options.EnableCrossNamespace, Off: !b.Options.SecretFields,
		Get: b.secret,
	}.Resolve(ctx, tree.Object().WithField("spec", normal))
	spec.Desired, spec.Held = spec.Secrets.Desired, slices.Concat(spec.Held, spec.Secrets.Held)
	return spec, cmp.Or(err, b.checkRequired(spec, lost), errors.Join(documentFaults(b.Kind, spec.Desired)...))
}

// withFilledName puts back a name that only adoption wrote into spec, as kubectl replace takes it out again.
func (b *specBuilder) withFilledName(desired tree.Value) tree.Value {
	for name, text := range b.rec.Identity {
		path := tree.Path(name)
		leftOut := path.Within("spec") && !desired.Get(path).Exists() && !slices.Contains(b.request.References.Held, path)
		if leftOut && b.rec.Applied.Filled.Touches(path) {
			desired = desired.With(path, tree.String(text))
		}
	}
	return desired
}

func (b *specBuilder) secret(ctx context.Context, name types.NamespacedName) (*corev1.Secret, error) {
	if known := b.read[name]; known != nil {
		return known, nil
	}
	secret, err := b.cluster.Secret(ctx, name)
	if err == nil {
		if b.read == nil {
			b.read = map[types.NamespacedName]*corev1.Secret{}
		}
		b.read[name] = secret
	}
	return secret, err
}

// checkRequired allows for the fields at or above the paths in excused.
func (b *specBuilder) checkRequired(spec Spec, excused []tree.Path) error {
	var missing []string
	for _, field := range b.Kind.Fields {
		excuses := func(path tree.Path) bool { return path.Within(field.Path) }
		if field.Required && spec.Desired.Get(field.Path).Text() == "" && !b.canDoWithout(field) &&
			!slices.Contains(spec.Held, field.Path) && !slices.ContainsFunc(excused, excuses) {
			missing = append(missing, string(field.Path))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s must be set", strings.Join(missing, " and "))
	}
	return nil
}

// canDoWithout reports whether spec may lack a required field, because no create need lie ahead.
func (b *specBuilder) canDoWithout(field parts.Field) bool {
	// Adoption cannot fill in what no read shows, nor a field that may lack such a part. A create refuses to go without.
	unseen := field.WriteOnly || field.Sensitive || len(diff.NewPolicies(b.Kind.Fields).WriteOnlyBelow(field.Path)) > 0
	if b.rec.Bound && !b.request.ReadOnly {
		return unseen || b.rec.Applied.Filled.Touches(field.Path)
	}
	policy := b.request.Adoption.Policy
	return b.request.ReadOnly || policy == annotation.Adopt || policy == annotation.AdoptOrCreate && unseen
}

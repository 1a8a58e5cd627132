package request

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// substituter expands the names in one object's spec.
type substituter struct {
	Parser
	cluster Cluster
	object  *unstructured.Unstructured
	rec     *record.Record
	request *Request
}

// resolve fills in the request's Written, Substitutions and References, as far as it can whatever the error.
func (s substituter) resolve(ctx context.Context) error {
	r := s.request
	template, templateFault := substitution.Parse(s.Kind, tree.Of(s.object))
	sources := s.sources(template)
	found, sourceFault := sources.Read(ctx)
	builtIn, placeFault := s.builtIn(ctx, template)
	values := merged(found, builtIn)
	frozenFault := s.checkFrozen(template, values)
	switch {
	case r.Deletion != nil && frozenFault != nil:
		values = merged(values, s.rec.Substitutions)
	case r.Deletion != nil:
		// A ConfigMap is often deleted along with the objects that use it.
		values = merged(s.rec.Substitutions, values)
	}
	expansion, expansionFault := template.Expand(values)
	fault := cmp.Or(templateFault, sourceFault, placeFault, frozenFault, expansionFault)
	if fault == nil {
		r.Substitutions = template.Public(merged(s.rec.Substitutions, values))
	}
	r.Written = tree.Object().WithField("spec", expansion.Object.Field("spec"))
	for _, use := range template.Uses {
		r.Templated = append(r.Templated, use.Field)
	}
	resolved, referenceFault := sources.Resolve(ctx, s.withoutTags(forAWS(r.Written)))
	r.References = sources.Hold(resolved, expansion.Unresolved)
	return cmp.Or(fault, referenceFault)
}

// forAWS leaves out the fields that every kind has for the controller's own use.
func forAWS(object tree.Value) tree.Value {
	return object.WithField("spec", object.Field("spec").Without("connection").Without("substitutions"))
}

func (s substituter) sources(template *substitution.Template) *refs.Sources {
	namespace := s.object.GetNamespace()
	sources := &refs.Sources{
		Resolver: refs.Resolver{
			Kind: s.Kind, Namespace: namespace, Bound: s.rec.Bound, CrossNamespace: s.Options.EnableCrossNamespace,
			Deleted: s.request.Deletion != nil, Lookup: s.cluster.Lookup,
		},
		Self:     refs.Key{Service: s.Service.Name, Kind: s.Kind.Name, Namespace: namespace, Name: s.object.GetName()},
		Template: template,
	}
	if len(template.Sources) > 0 {
		sources.Kinds = s.Kinds()
	}
	if s.Options.ConfigMapSubstitutions {
		sources.ConfigMap = s.cluster.ConfigMap
	}
	return sources
}

// Kinds returns those that the service's substitutions may name.
func (p Parser) Kinds() substitution.Kinds {
	return substitution.KindsFor(p.Service, p.Options.ExtraKinds)
}

// merged returns the values of both maps. Those of the second count where both have a name.
func merged(first, second map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, first)
	maps.Copy(all, second)
	return all
}

// checkFrozen refuses new values that change what admission would not let an edit change.
func (s substituter) checkFrozen(template *substitution.Template, values map[string]string) error {
	stored := s.rec.Substitutions
	old, current := merged(values, stored), merged(stored, values)
	if !s.rec.MayExist() || maps.Equal(old, current) {
		return nil
	}
	frozen := slices.Clone(s.Kind.Identity)
	for _, field := range s.Kind.Fields {
		// A value that differs from AWS's may be corrected.
		if field.Immutable && !s.rec.ImmutableDiffers {
			frozen = append(frozen, field.Path)
		}
	}
	// The expansion that is used reports the faults.
	before, _ := template.Expand(old)
	after, _ := template.Expand(current)
	for _, path := range frozen {
		pinned, isPinned := s.rec.Identity[string(path)]
		if slices.EqualFunc(before.Object.Select(path), after.Object.Select(path), tree.Value.Equal) ||
			isPinned && pinned == after.Object.Get(path).Text() {
			continue
		}
		var changes []string
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			if old[name] != current[name] && slices.Contains(template.FieldsUsing(name), path.Top()) {
				changes = append(changes, fmt.Sprintf("$(%s) from %.200q to %.200q", name, old[name], current[name]))
			}
		}
		return fmt.Errorf("%s cannot change once the resource exists, and would with the change of %s, so nothing is "+
			"sent; set the source back. To replace the resource, apply a second object, move any data, then delete this one",
			path, strings.Join(changes, " and "))
	}
	return nil
}

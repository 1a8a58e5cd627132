package defaults

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// parse reads one kind's entry, which is YAML in the shape of its spec.
func parse(kind *parts.Kind, text string) (Values, error) {
	spec, err := readYAML(kind.Schema, text)
	switch {
	case err != nil:
		return nil, err
	case spec.Exists() && !spec.IsObject():
		return nil, errors.New("it must be a map of the fields of spec, each written as name: value")
	}
	object := tree.Object().WithField("spec", spec)
	if err := checkAllowed(kind, object); err != nil {
		return nil, err
	}
	for _, name := range spec.Keys() {
		if err := checkField(kind, name, spec.Field(name)); err != nil {
			return nil, err
		}
	}
	policies, values := diff.NewPolicies(kind.Fields), Values{}
	// A switch that a detail turns on is a default too.
	spec = policies.Normalize(object).Field("spec")
	for _, name := range spec.Keys() {
		for _, path := range policies.Leaves(tree.Path("spec").Child(name), spec.Field(name)) {
			values[path] = tree.Object().WithField("spec", spec).Get(path)
		}
	}
	return values, nil
}

// checkAllowed refuses the fields that can have no default. It comes before any error that quotes a value.
func checkAllowed(kind *parts.Kind, object tree.Value) error {
	var faults []error
	refuse := func(path tree.Path, because string) {
		if len(object.Select(path)) > 0 {
			faults = append(faults, fmt.Errorf("%s can have no default: %s", path, because))
		}
	}
	for _, field := range kind.Fields {
		if field.Sensitive || field.Secret {
			refuse(field.Path, "it is secret, and defaults show in status")
		}
	}
	for _, path := range kind.Identity {
		refuse(path, "it identifies the resource")
	}
	for _, reference := range kind.References {
		refuse(reference.Field, "it would name another object in each namespace; give the value in "+string(filledBy(reference)))
	}
	if kind.Tagging != nil {
		for _, path := range kind.Tagging.Fields {
			refuse(path, "use --resource-tags")
		}
	}
	refuse("spec.connection", "it says nothing of the resource")
	if len(faults) > 0 {
		return faults[0]
	}
	return nil
}

func checkField(kind *parts.Kind, name string, value tree.Value) error {
	var known []string
	for _, field := range kind.Fields {
		if parent, last := field.Path.Split(); parent == "spec" {
			known = append(known, last)
		}
	}
	switch {
	case slices.Contains(known, name):
	case name == "spec":
		return errors.New(`write the fields without "spec:" above them`)
	default:
		return fmt.Errorf("a %s has no field %q%s", kind.Name, name, suggest.Hint(name, known))
	}
	if _, err := kind.Schema(tree.Object().WithField(name, value)); err != nil {
		return fmt.Errorf("spec.%s: %w", name, err)
	}
	return nil
}

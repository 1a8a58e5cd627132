package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
)

// referenceEdits returns the CEL tests for the edits that an immutable field allows because a reference can fill it,
// or a field within it. Admission cannot resolve a reference, so the controller checks that the value is the same.
func referenceEdits(kind *bind.Kind, policy *bind.Policy) []string {
	references := referencesInto(kind, policy.Path)
	if len(references) == 0 {
		if holdsReference(kind, policy.Path) {
			return []string{sameButForSwaps(kind, policy.Path, policy.Field)}
		}
		return nil
	}
	var edits []string
	for _, reference := range references {
		edits = append(edits, swapped(policy.Path, reference, policy.Field))
	}
	// A wrong literal may have taken a reference's place, and must be open to correction.
	wasSet, _ := celField("oldSelf", policy.Path)
	isSet, value := celField("self", policy.Path)
	switch {
	case policy.Identity && policy.Field.Type.Form == api.Plain && policy.Field.Type.IsText():
		hasPins, pins := celField("oldSelf", "status.ownership.identity")
		edits = append(edits, fmt.Sprintf("%s && %s && '%[3]s' in %[4]s && %[5]s == %[4]s['%[3]s']",
			isSet, hasPins, policy.Path, pins, value))
	case policy.WriteOnly:
		edits = append(edits, wasSet+" && "+isSet+" && "+differs)
	}
	return edits
}

// referencesInto returns the paths of the references that can fill a field.
func referencesInto(kind *bind.Kind, path string) []string {
	var paths []string
	for _, reference := range kind.References {
		if parent := reference.Path[:strings.LastIndex(reference.Path, ".")+1]; parent+reference.Into.JSON == path {
			paths = append(paths, reference.Path)
		}
	}
	return paths
}

// holdsReference looks in nested objects, and not in lists: CEL cannot pair their items within its budget.
func holdsReference(kind *bind.Kind, path string) bool {
	return slices.ContainsFunc(kind.References, func(reference bind.Reference) bool {
		inner, within := strings.CutPrefix(reference.Path, path+".")
		return within && !strings.ContainsAny(inner, "[{")
	})
}

// swapped tests that references have taken the place of as many literals, or the other way round.
func swapped(literal, reference string, field *api.Field) string {
	count := func(root, path string) string {
		has, value := celField(root, path)
		if field.Type.IsList() {
			return fmt.Sprintf("(%s ? size(%s) : 0)", has, value)
		}
		return fmt.Sprintf("(%s ? 1 : 0)", has)
	}
	now, before := count("self", reference), count("oldSelf", reference)
	return fmt.Sprintf("%s != %s && %[1]s + %[3]s == %[2]s + %[4]s",
		now, before, count("self", literal), count("oldSelf", literal))
}

// sameButForSwaps tests an object field by field.
func sameButForSwaps(kind *bind.Kind, path string, object *api.Field) string {
	var tests []string
	for _, field := range object.Type.Struct.Fields {
		inner := path + "." + field.JSON
		switch references := referencesInto(kind, inner); {
		case field.Reference != nil, typeless(field):
		case len(references) > 0:
			same, swaps := []string{unchanged(inner)}, []string(nil)
			for _, reference := range references {
				same, swaps = append(same, unchanged(reference)), append(swaps, swapped(inner, reference, field))
			}
			tests = append(tests, fmt.Sprintf("(%s || %s)", strings.Join(same, " && "), strings.Join(swaps, " || ")))
		case holdsReference(kind, inner):
			tests = append(tests, sameButForSwaps(kind, inner, field))
		default:
			tests = append(tests, unchanged(inner))
		}
	}
	wasSet, _ := celField("oldSelf", path)
	isSet, _ := celField("self", path)
	return fmt.Sprintf("(%s) == (%s) && %s", wasSet, isSet, strings.Join(tests, " && "))
}

func unchanged(path string) string {
	wasSet, before := celField("oldSelf", path)
	isSet, after := celField("self", path)
	return fmt.Sprintf("(%s ? %s && %s == %s : !(%[2]s))", wasSet, isSet, after, before)
}

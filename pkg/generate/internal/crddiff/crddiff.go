// Package crddiff finds the changes between two sets of CRDs that can break a user's objects,
// manifests or clients. A change that it cannot show to be harmless counts as breaking.
package crddiff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Compare describes each breaking change in a line, ordered by CRD and field.
func Compare(before, after CRDs) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		compareCRD(reporter{lines: &lines, subject: name}, before[name], after.successor(before[name]))
	}
	return lines
}

// successor also finds a kind whose plural, and so its CRD's name, has changed.
func (c CRDs) successor(old *definition) *definition {
	if same := c[old.Name]; same != nil {
		return same
	}
	for _, crd := range c {
		if crd.Spec.Group == old.Spec.Group && crd.Spec.Names.Kind == old.Spec.Names.Kind {
			return crd
		}
	}
	return nil
}

// reporter adds lines about one field of a CRD's version, or with no path about the whole.
type reporter struct {
	lines         *[]string
	subject, path string
}

func (r reporter) at(suffix string) reporter {
	r.path = strings.TrimPrefix(r.path+suffix, ".")
	return r
}

func (r reporter) addf(format string, args ...any) {
	*r.lines = append(*r.lines, strings.TrimSpace(r.subject+" "+r.path)+": "+fmt.Sprintf(format, args...))
}

func (r reporter) changed(what, before, after string) {
	if before != after {
		r.addf("the %s changed from %s to %s", what, orNone(before), orNone(after))
	}
}

func (r reporter) removed(what string, before, after []string) {
	for _, item := range before {
		if !slices.Contains(after, item) {
			r.addf("the %s %s was removed", what, item)
		}
	}
}

func orNone(text string) string {
	if text == "" {
		return "none"
	}
	return text
}

func compareCRD(r reporter, before, after *definition) {
	if after == nil {
		r.addf("the kind %s was removed", before.Spec.Names.Kind)
		return
	}
	r.changed("scope", string(before.Spec.Scope), string(after.Spec.Scope))
	was, is := before.Spec.Names, after.Spec.Names
	r.changed("kind", was.Kind, is.Kind)
	r.changed("list kind", was.ListKind, is.ListKind)
	r.changed("plural", was.Plural, is.Plural)
	r.changed("singular", was.Singular, is.Singular)
	r.removed("short name", was.ShortNames, is.ShortNames)
	r.removed("category", was.Categories, is.Categories)

	for _, old := range before.Spec.Versions {
		inVersion := reporter{lines: r.lines, subject: r.subject + " " + old.Name}
		switch i := slices.IndexFunc(after.Spec.Versions, func(v version) bool { return v.Name == old.Name }); {
		case i < 0 && (old.Served || old.Storage):
			inVersion.addf("the version was removed")
		case !old.Served:
		case !after.Spec.Versions[i].Served:
			inVersion.addf("the version is no longer served")
		default:
			compareVersion(inVersion, old, after.Spec.Versions[i])
		}
	}
}

type version = apiextensionsv1.CustomResourceDefinitionVersion

func compareVersion(r reporter, before, after version) {
	r.removed("subresource", subresources(before), subresources(after))
	r.removed("selectable field", selectableFields(before), selectableFields(after))
	compareSchema(r, before.Schema.OpenAPIV3Schema, after.Schema.OpenAPIV3Schema)
}

func subresources(v version) (names []string) {
	if v.Subresources != nil && v.Subresources.Status != nil {
		names = append(names, "status")
	}
	if v.Subresources != nil && v.Subresources.Scale != nil {
		names = append(names, "scale")
	}
	return names
}

func selectableFields(v version) (paths []string) {
	for _, field := range v.SelectableFields {
		paths = append(paths, field.JSONPath)
	}
	return paths
}

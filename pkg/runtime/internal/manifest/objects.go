package manifest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// apiVersionKey matches a manifest in YAML or JSON, and not the settings of some tool.
var apiVersionKey = regexp.MustCompile(`(?m)^apiVersion:|"apiVersion"\s*:`)

func (r *reader) document(file string, parsed document) {
	var value any
	if err := json.Unmarshal(parsed.json, &value); err != nil {
		r.fail(file, at(parsed.outline.line, "%.200s", err.Error()))
	} else if value != nil {
		r.object(file, value, parsed.outline, nil)
	}
}

// object adds one object, or the items of a list. The items of a typed list take their type from it.
func (r *reader) object(file string, value any, lines *outline, list *Object) {
	content, ok := value.(map[string]any)
	if !ok {
		r.fail(file, at(lines.line, "expected an object with apiVersion, kind and metadata, but found %s", describe(value)))
		return
	}
	object := Object{&unstructured.Unstructured{Object: content}, file, lines.line, lines}
	if list != nil && list.GetKind() != "List" && content["kind"] == nil && content["apiVersion"] == nil {
		object.SetAPIVersion(list.GetAPIVersion())
		object.SetKind(strings.TrimSuffix(list.GetKind(), "List"))
	}
	items, hasItems := content["items"]
	if !hasItems && object.GetKind() != "List" || !strings.HasSuffix(object.GetKind(), "List") {
		for _, err := range check(object) {
			r.fail(file, err)
		}
		r.objects = append(r.objects, object)
		return
	}
	all, ok := items.([]any)
	if !ok && items != nil {
		r.fail(file, at(object.LineOf("items"), "items must be a list, not %s", describe(items)))
	}
	for i, item := range all {
		if r.givenUp() {
			return
		}
		if item != nil {
			r.object(file, item, lines.item("items", i), &object)
		}
	}
}

// check finds what kubectl would refuse before it knows the kind. Unstructured would read a wrong type as absent, and
// one unquoted annotation as no annotations at all.
func check(object Object) []*Error {
	content := object.Object
	if content["apiVersion"] == nil && content["kind"] == nil {
		return []*Error{at(object.Line, "this is not a Kubernetes object: it has no apiVersion and no kind")}
	}
	var faults []*Error
	fault := func(path, format string, args ...any) {
		faults = append(faults, at(object.LineOf(path), format, args...))
	}
	text := func(path string, value any, required bool) {
		switch value.(type) {
		case nil, string:
			if required && (value == nil || value == "") {
				fault(path, "%s is missing", path)
			}
		case map[string]any, []any:
			fault(path, "%.300s must be text, not %s", path, describe(value))
		default:
			fault(path, "%.300s must be text, but YAML reads it as %s: quote it", path, describe(value))
		}
	}
	fields := func(path string, value any) (map[string]any, bool) {
		found, ok := value.(map[string]any)
		if !ok && value != nil {
			fault(path, "%s must be a map, not %s", path, describe(value))
		}
		return found, ok || value == nil
	}

	text("apiVersion", content["apiVersion"], true)
	text("kind", content["kind"], true)
	version, err := schema.ParseGroupVersion(object.GetAPIVersion())
	switch {
	case err != nil || strings.Contains(version.Version, "."):
		fault("apiVersion", "apiVersion %s is not of the form group/version", quote(object.GetAPIVersion()))
	case version.Group == "kustomize.config.k8s.io":
		fault("kind", "this is a kustomization: %s", renderKustomize)
		return faults
	}
	metadata, ok := fields("metadata", content["metadata"])
	if !ok {
		return faults
	}
	// Charts have Jobs that the API server names. An AWS object needs its name, which is in its owner tag.
	generated := object.GetGenerateName() != "" && !strings.HasSuffix(version.Group, "services.k8s.aws")
	text("metadata.name", metadata["name"], !generated)
	text("metadata.namespace", metadata["namespace"], false)
	for _, name := range []string{"labels", "annotations"} {
		entries, _ := fields("metadata."+name, metadata[name])
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			text("metadata."+name+"["+key+"]", entries[key], false)
		}
	}
	return faults
}

// describe names a value's type and not the value, which may be secret.
func describe(value any) string {
	switch value.(type) {
	case map[string]any:
		return "a map"
	case []any:
		return "a list"
	case string:
		return "text"
	case bool:
		return "a boolean"
	}
	return "a number"
}

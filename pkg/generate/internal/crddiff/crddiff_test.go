package crddiff_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/crddiff"
)

const bins = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bins.toys}
spec:
  group: toys
  scope: Namespaced
  names: {kind: Bin, plural: bins, shortNames: [bn], categories: [aws]}
  versions:
    - name: v1
      served: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: self.spec.name == oldSelf.spec.name, fieldPath: .spec.name}]
          properties:
            status: {type: object, properties: {count: {type: integer}}}
            spec:
              type: object
              required: [name]
              properties:
                name: {type: string, maxLength: 10, description: Its name.}
                size: {type: integer, format: int32, minimum: 1}
                colour: {type: string, enum: [red, blue]}
                labels: {type: object, additionalProperties: {type: boolean}}
                rules: {type: array, items: {type: object, properties: {id: {type: string}}}}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
`

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, files map[string]string) crddiff.CRDs {
	t.Helper()
	crds, err := crddiff.Read(folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return crds
}

// compare returns the breaks that pairs of old and new texts cause.
func compare(t *testing.T, edits []string) string {
	t.Helper()
	edited := strings.NewReplacer(edits...).Replace(bins)
	if edited == bins {
		t.Fatalf("%q changes nothing", edits)
	}
	return strings.Join(crddiff.Compare(read(t, map[string]string{"a.yaml": bins}), read(t, map[string]string{"b.yaml": edited})), "\n")
}

func TestBreaks(t *testing.T) {
	const rules = "fieldPath: .spec.name}"
	for want, edits := range map[string][]string{
		": the kind Bin was removed":                                   {"toys", "games"},
		": the scope changed from Namespaced to Cluster":               {"Namespaced", "Cluster"},
		": the plural changed from bins to binz":                       {"bins", "binz"},
		": the kind changed from Bin to Box":                           {"kind: Bin", "kind: Box, singular: bin, listKind: BinList"},
		": the short name bn was removed":                              {"[bn]", "[]"},
		": the category aws was removed":                               {"[aws]", "[all]"},
		" v1: the version was removed":                                 {"name: v1", "name: v2"},
		" v1: the version is no longer served":                         {"served: true", "served: false"},
		" v1: the subresource status was removed":                      {"{status: {}}", "{}"},
		" v1 spec.size: the field was removed":                         {"size:", "volume:"},
		" v1 spec.rules[].id: the field was removed":                   {"{id:", "{key:"},
		" v1 spec.labels{}: the entries were removed":                  {", additionalProperties: {type: boolean}", ""},
		" v1 spec.labels{}: the type changed from boolean to string":   {"boolean", "string"},
		" v1 status.count: the type changed from integer to number":    {"{type: integer}", "{type: number}"},
		" v1 spec.size: the field is newly required":                   {"[name]", "[name, size]"},
		" v1 spec.lid: the field is newly required":                    {"[name]", "[name, lid]", "size:", "lid: {type: string}\n                size:"},
		" v1 spec.size: the field is newly immutable":                  {rules, rules + ", {rule: self.spec.size == oldSelf.spec.size, fieldPath: .spec.size}"},
		" v1 spec.rules[].id: the field is newly immutable":            {"id: {", "id: {x-kubernetes-validations: [{rule: self == oldSelf}], "},
		" v1 spec.name: the rule on edits changed":                     {"rule: self", "rule: has(self.spec) && self"},
		" v1: a rule was added or changed: has(self.spec)":             {rules, rules + ", {rule: has(self.spec)}"},
		" v1 spec.name: maxLength changed from 10 to 9":                {"maxLength: 10", "maxLength: 9"},
		" v1 spec.size: minimum changed from 1 to 2":                   {"minimum: 1", "minimum: 2"},
		" v1 spec.size: a bound became exclusive":                      {"minimum: 1", "minimum: 1, exclusiveMinimum: true"},
		" v1 spec.size: the default changed from none to 3":            {"minimum: 1", "minimum: 1, default: 3"},
		" v1 spec.rules: maxItems is newly 5":                          {"array", "array, maxItems: 5"},
		" v1 spec.rules: the list type changed from atomic to set":     {"array", "array, x-kubernetes-list-type: set"},
		" v1 spec.name: the pattern changed from none to ^a":           {"maxLength", "pattern: ^a, maxLength"},
		" v1 spec.name: the format changed from none to byte":          {"maxLength", "format: byte, maxLength"},
		` v1 spec.name: only these values are now allowed: "a"`:        {"maxLength", "enum: [a], maxLength"},
		` v1 spec.colour: the value "blue" was removed`:                {"blue", "green"},
		" v1 spec.extra: unknown fields are no longer kept":            {", x-kubernetes-preserve-unknown-fields: true", ""},
		" v1 spec.extra.a: the type changed from any to string":        {"fields: true", "fields: true, properties: {a: {type: string}}"},
		" v1 spec: allOf, anyOf, oneOf or not was added or changed":    {"required: [name]", "oneOf: [{required: [size]}]"},
		" v1 spec.name: the type changed from string to integer":       {"type: string, maxLength: 10", "type: integer"},
		" v1 spec.size: the format changed from int32 to unknown-kind": {"int32", "unknown-kind"},
	} {
		if got := compare(t, edits); got != "bins.toys"+want {
			t.Errorf("%q: got %q, want %q", edits, got, "bins.toys"+want)
		}
	}
}

func TestOnlyAnAddedCaseMakesARuleLooser(t *testing.T) {
	for added, looser := range map[string]bool{
		" || b": true, " || (b ? c : d)": true, " || (b) ? c : d": false, " && b": false, "s || c": false,
	} {
		const rule = "self.spec.name == oldSelf.spec.name"
		edit := []string{rule, "'" + rule + added + "'"}
		if got := compare(t, edit); (got == "") != looser {
			t.Errorf("adding %q: got %q", added, got)
		}
	}
}

func TestOnlyAnAddedAlternativeMakesAPatternLooser(t *testing.T) {
	with := func(pattern string) map[string]string {
		return map[string]string{"a.yaml": strings.Replace(bins, "maxLength", "pattern: '"+pattern+"', maxLength", 1)}
	}
	for pattern, looser := range map[string]bool{"^a|b": true, "^ab": false, "^b|c": false} {
		if got := crddiff.Compare(read(t, with("^a")), read(t, with(pattern))); (len(got) == 0) != looser {
			t.Errorf("%s: got %q", pattern, got)
		}
	}
}

func TestHarmlessChanges(t *testing.T) {
	const lid = "lid: {type: object, required: [a], properties: {a: {type: string}}}\n                size:"
	for _, edits := range [][]string{
		{"Its name.", "What it is called."},
		{"size:", lid},
		{"size:", lid, ".spec.name}", ".spec.name}, {rule: self.spec.lid == oldSelf.spec.lid, fieldPath: .spec.lid}"},
		{"[name]", "[]"},
		{"maxLength: 10", "maxLength: 11, minLength: 0"},
		{"minimum: 1", "minimum: 0, exclusiveMinimum: true"},
		{"int32", "int64"},
		{"blue", "blue, green"},
		{", enum: [red, blue]", ""},
		{"type: string, maxLength", "x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], maxLength"},
		{"type: array, items: {type: object, properties: {id: {type: string}}}", "x-kubernetes-preserve-unknown-fields: true"},
		{"{rule: self.spec.name == oldSelf.spec.name, fieldPath: .spec.name}", ""},
		{" == ", "   ==  ", "fieldPath", "message: fixed, fieldPath"},
		{"kind: Bin", "kind: Bin, singular: bin, listKind: BinList"},
	} {
		if got := compare(t, edits); got != "" {
			t.Errorf("%q: got %q", edits, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	want := read(t, map[string]string{"bins.yaml": bins})
	for name, files := range map[string]map[string]string{
		"service":      {"helm/crds/bins.yaml": bins, "generator.yaml": "kinds: {}"},
		"chart":        {"crds/bins.yml": bins},
		"other things": {"all.yaml": "---\n# None.\n---\nkind: Namespace\n---\n" + bins, "README.md": "{"},
		"Windows":      {"bins.yaml": "\ufeff" + strings.ReplaceAll(bins, "\n", "\r\n")},
		"kubectl get":  {"list.yaml": "kind: List\nitems:\n- " + strings.ReplaceAll(bins, "\n", "\n  ")},
	} {
		if diff := cmp.Diff(want, read(t, files)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestBadInput(t *testing.T) {
	for want, text := range map[string]string{
		"holds no CRD":                   "kind: Namespace",
		"a.yaml: error converting YAML":  "a: [",
		"not a Kubernetes object":        "- a",
		"bins.toys is defined twice":     bins + "---\n" + bins,
		`"apiextensions.k8s.io/v1beta1"`: strings.Replace(bins, "/v1", "/v1beta1", 1),
		"and a schema for each":          strings.Replace(bins, "openAPIV3Schema", "other", 1),
		"has no name":                    strings.Replace(bins, "name: bins.toys", "", 1),
	} {
		if _, err := crddiff.Read(folder(t, map[string]string{"a.yaml": text})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

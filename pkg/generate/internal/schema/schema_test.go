package schema_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate/internal/schema"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func validator(t *testing.T) func(config string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema.JSON))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("generator.schema.json", document))
	compiled, err := compiler.Compile("generator.schema.json")
	must(t, err)
	return func(config string) error {
		text, err := yaml.YAMLToJSON([]byte(config))
		must(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		must(t, err)
		return compiled.Validate(value)
	}
}

func TestGoodConfigs(t *testing.T) {
	configs := map[string]string{
		"toys":        toys.Config(t),
		"empty":       "# Nothing yet.",
		"short forms": "kinds: {Box: , Bin: {read: GetBin, consistency: 1m30s}}",
	}
	files, err := filepath.Glob(filepath.Join(toys.Checkout(), "services", "*", "generator.yaml"))
	if len(files) == 0 {
		t.Fatalf("found no shipped config: %v", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		configs[file] = string(text)
	}
	validate := validator(t)
	for name, config := range configs {
		if err := validate(config); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadConfigs(t *testing.T) {
	validate := validator(t)
	for config, want := range map[string]string{
		"kind: {}":                                           "'kind' not allowed",
		"kinds: [Bin]":                                       "at '/kinds'",
		"kinds: {Bin: {imutable: [spec.a]}}":                 "'imutable' not allowed",
		"kinds: {Bin: {immutable: spec.a}}":                  "at '/kinds/Bin/immutable'",
		"kinds: {Bin: {noun: ''}}":                           "at '/kinds/Bin/noun'",
		"kinds: {Bin: {consistency: 60}}":                    "at '/kinds/Bin/consistency'",
		"kinds: {Bin: {consistency: soon}}":                  "at '/kinds/Bin/consistency'",
		"kinds: {Bin: {read: }}":                             "at '/kinds/Bin/read'",
		"kinds: {Bin: {read: {op: GetBin}}}":                 "'op' not allowed",
		"kinds: {Bin: {fields: {spec.a: {as: set}}}}":        "at '/kinds/Bin/fields/spec.a/as'",
		"kinds: {Bin: {fields: {spec.a: {default: }}}}":      "at '/kinds/Bin/fields/spec.a/default'",
		"kinds: {Bin: {updates: [{drain: some}]}}":           "at '/kinds/Bin/updates/0/drain'",
		"shapes: {Lid: {members: {Size: {ordered: often}}}}": "at '/shapes/Lid/members/Size/ordered'",
		"limits: [{burst: 1.5}]":                             "at '/limits/0/burst'",
	} {
		if err := validate(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", config, err, want)
		}
	}
}

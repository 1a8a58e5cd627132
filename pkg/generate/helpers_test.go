package generate_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/kube/crdcheck"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const toysFolder = "services/toys"

func allOfToys() generate.Options {
	return generate.Options{Service: "toys", Model: toys.Path("api-2.json"), APIs: true, Controller: true, Release: true}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, options generate.Options) generate.Result {
	t.Helper()
	result, err := generate.Run(t.Context(), options)
	must(t, err)
	return result
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// wantSound compiles packages, and vets them too unless -short is set: from cold, vet analyses all that they import.
func wantSound(t *testing.T, packages string) {
	t.Helper()
	if testing.Short() {
		goCommand(t, "list", "-export", packages)
	} else {
		goCommand(t, "vet", packages)
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, []byte(text), 0o644))
}

// snapshot returns the text of each file below dir, and "" for each folder.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var text []byte
		if err == nil && !entry.IsDir() {
			text, err = os.ReadFile(filepath.Join(dir, name))
		}
		files[name] = string(text)
		return err
	}))
	return files
}

type schema = apiextensionsv1.JSONSchemaProps

type crd struct {
	plural string
	root   *schema
	yaml   []byte
}

// validCRDs returns a service's CRDs by kind, and fails for each that the API server would refuse.
func validCRDs(t *testing.T, serviceDir string) map[string]crd {
	t.Helper()
	crds := readCRDs(t, serviceDir)
	for kind, definition := range crds {
		if err := crdcheck.Validate(definition.yaml); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
	return crds
}

func readCRDs(t *testing.T, serviceDir string) map[string]crd {
	t.Helper()
	dir := filepath.Join(serviceDir, "helm", "crds")
	entries, err := os.ReadDir(dir)
	must(t, err)
	crds := map[string]crd{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		var definition apiextensionsv1.CustomResourceDefinition
		must(t, yaml.Unmarshal(text, &definition))
		crds[definition.Spec.Names.Kind] = crd{definition.Spec.Names.Plural, definition.Spec.Versions[0].Schema.OpenAPIV3Schema, text}
	}
	return crds
}

// schemas returns every schema in a CRD by its path, in which [] is a list's item and {} a map's value.
func (c crd) schemas() map[string]*schema {
	found := map[string]*schema{}
	var visit func(path string, s *schema)
	visit = func(path string, s *schema) {
		found[path] = s
		for name, property := range s.Properties {
			visit(path+"."+name, &property)
		}
		if s.Items != nil {
			visit(path+"[]", s.Items.Schema)
		}
		if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
			visit(path+"{}", s.AdditionalProperties.Schema)
		}
	}
	for _, name := range []string{"spec", "status"} {
		visit(name, new(c.root.Properties[name]))
	}
	return found
}

// typeOf names a schema's type and format; "any" stands for one that takes and keeps any value.
func typeOf(s *schema) string {
	switch {
	case s == nil:
		return "missing"
	case s.XIntOrString:
		return "int-or-string"
	case s.Type == "" && len(s.Enum) > 0:
		return "string-or-boolean"
	case s.Type == "" && s.XPreserveUnknownFields != nil && *s.XPreserveUnknownFields:
		return "any"
	}
	return strings.TrimSpace(s.Type + " " + s.Format)
}

package gentest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate/internal/kube/crdcheck"
)

// Schema is that of a field, or of a whole kind.
type Schema = apiextensionsv1.JSONSchemaProps

// CRD is the definition of a kind.
type CRD struct {
	Plural string
	Root   *Schema
	YAML   []byte
}

// ValidCRDs returns a service's CRDs by kind, and fails for each that the API server would refuse.
func ValidCRDs(t *testing.T, serviceDir string) map[string]CRD {
	t.Helper()
	crds := ReadCRDs(t, serviceDir)
	for kind, definition := range crds {
		if err := crdcheck.Validate(definition.YAML); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
	return crds
}

// ReadCRDs returns a service's CRDs by kind.
func ReadCRDs(t *testing.T, serviceDir string) map[string]CRD {
	t.Helper()
	dir := filepath.Join(serviceDir, "helm", "crds")
	entries, err := os.ReadDir(dir)
	must(t, err)
	crds := map[string]CRD{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		var definition apiextensionsv1.CustomResourceDefinition
		must(t, yaml.Unmarshal(text, &definition))
		spec := definition.Spec
		crds[spec.Names.Kind] = CRD{spec.Names.Plural, spec.Versions[0].Schema.OpenAPIV3Schema, text}
	}
	return crds
}

// Schemas returns every schema in a CRD by its path, in which [] is a list's item and {} a map's value.
func (c CRD) Schemas() map[string]*Schema {
	found := map[string]*Schema{}
	var visit func(path string, s *Schema)
	visit = func(path string, s *Schema) {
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
		visit(name, new(c.Root.Properties[name]))
	}
	return found
}

// TypeOf names a schema's type and format; "any" stands for one that takes and keeps any value.
func TypeOf(s *Schema) string {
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

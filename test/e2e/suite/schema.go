package suite

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/names"
	"github.com/ackord/ackord/test/harness/world"
)

// wantValid checks what a simulation does not: the name, and the CRD's schema and rules.
func wantValid(t *testing.T, o Object) {
	t.Helper()
	wantValidEdit(t, o, o)
}

// wantValidEdit is wantValid for an object that replaces a stored one.
func wantValidEdit(t *testing.T, stored, o Object) {
	t.Helper()
	crd, err := definitionOf(o)
	if err != nil {
		t.Fatal(err)
	}
	faults := validation.ValidateCustomResource(nil, o.Object, crd.schema)
	broken, _ := crd.rules.Validate(t.Context(), nil, crd.shape, o.Object, stored.Object, celconfig.RuntimeCELCostBudget)
	unknown := pruning.PruneWithOptions(o.DeepCopy().Object, crd.shape, true,
		schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	badName := utilvalidation.IsDNS1123Subdomain(o.GetName())
	if len(faults)+len(broken)+len(unknown)+len(badName) > 0 {
		t.Errorf("the API server would refuse %s: %v %v %q %q", o, faults, broken, unknown, badName)
	}
}

// definition is a CRD as the API server applies it.
type definition struct {
	schema validation.SchemaValidator
	shape  *schema.Structural
	rules  *cel.Validator
}

var definitions = struct {
	sync.Mutex
	byFile map[string]*definition
}{byFile: map[string]*definition{}}

func definitionOf(o Object) (*definition, error) {
	dir, err := world.ServiceDir(o.service())
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "helm", "crds", o.GroupVersionKind().Group+"_"+names.Plural(o.GetKind())+".yaml")
	definitions.Lock()
	defer definitions.Unlock()
	if definitions.byFile[file] == nil {
		definitions.byFile[file], err = readDefinition(file)
	}
	return definitions.byFile[file], err
}

func readDefinition(file string) (*definition, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return nil, err
	}
	props := &apiextensions.JSONSchemaProps{}
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(
		crd.Spec.Versions[0].Schema.OpenAPIV3Schema, props, nil)
	if err != nil {
		return nil, err
	}
	validator, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return nil, err
	}
	shape, err := schema.NewStructural(props)
	if err != nil {
		return nil, err
	}
	return &definition{validator, shape, cel.NewValidator(shape, true, celconfig.PerCallLimit)}, nil
}

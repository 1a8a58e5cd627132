package suite

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/names"
	"github.com/ackord/ackord/test/harness/world"
)

// wantValid checks what a simulation does not: the name, and the CRD's schema.
func wantValid(t *testing.T, o Object) {
	t.Helper()
	props, err := schemaOf(o)
	if err != nil {
		t.Fatal(err)
	}
	validator, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		t.Fatal(err)
	}
	structural, err := schema.NewStructural(props)
	if err != nil {
		t.Fatal(err)
	}
	faults := validation.ValidateCustomResource(nil, o.Object, validator)
	unknown := pruning.PruneWithOptions(o.DeepCopy().Object, structural, true,
		schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	if badName := utilvalidation.IsDNS1123Subdomain(o.GetName()); len(faults)+len(unknown)+len(badName) > 0 {
		t.Errorf("the API server would refuse %s: %v %q %q", o, faults, unknown, badName)
	}
}

var schemas = struct {
	sync.Mutex
	byFile map[string]*apiextensions.JSONSchemaProps
}{byFile: map[string]*apiextensions.JSONSchemaProps{}}

func schemaOf(o Object) (*apiextensions.JSONSchemaProps, error) {
	dir, err := world.ServiceDir(o.service())
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "helm", "crds", o.GroupVersionKind().Group+"_"+names.Plural(o.GetKind())+".yaml")
	schemas.Lock()
	defer schemas.Unlock()
	if props := schemas.byFile[file]; props != nil {
		return props, nil
	}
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
	if err == nil {
		schemas.byFile[file] = props
	}
	return props, err
}

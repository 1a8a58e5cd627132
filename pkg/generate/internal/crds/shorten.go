package crds

import (
	"encoding/json"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate/internal/kube/crdcheck"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// manifest is a CRD without the status that its own type always writes.
type manifest struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta                            `json:"metadata"`
	Spec            apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

// shorten drops a CRD's descriptions, a level at a time from the deepest, until it is small enough or has none.
func shorten(crdJSON []byte) ([]byte, error) {
	var crd manifest
	if err := json.Unmarshal(crdJSON, &crd); err != nil {
		return nil, err
	}
	root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	for depth := describeTo(root, len(crdJSON)); depth > 0 && crdcheck.CheckSize(crdJSON) != nil; depth-- {
		describeTo(root, depth-1)
		var err error
		if crdJSON, err = json.Marshal(crd); err != nil {
			return nil, err
		}
	}
	return crdJSON, nil
}

// describeTo drops the descriptions of fields more than depth levels down, and returns how many levels there are.
func describeTo(schema *apiextensionsv1.JSONSchemaProps, depth int) (levels int) {
	if depth < 0 {
		schema.Description = ""
	}
	for name, property := range schema.Properties {
		levels = max(levels, 1+describeTo(&property, depth-1))
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		levels = max(levels, describeTo(schema.Items.Schema, depth))
	}
	if values := schema.AdditionalProperties; values != nil && values.Schema != nil {
		levels = max(levels, describeTo(values.Schema, depth))
	}
	return levels
}

func asFile(crdJSON []byte) ([]byte, error) {
	text, err := yaml.JSONToYAML(crdJSON)
	return append([]byte("# "+output.Marker+"\n---\n"), text...), err
}

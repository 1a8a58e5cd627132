// Package crdcheck lets tests ask whether the API server would accept a CRD.
package crdcheck

import (
	"context"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"sigs.k8s.io/yaml"
)

// Validate applies the API server's validation of a new CRD, which includes
// structural schemas, defaults, and the compilation and cost of CEL rules.
func Validate(crdYAML []byte) error {
	var external apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(crdYAML, &external); err != nil {
		return fmt.Errorf("reading the CRD: %w", err)
	}
	if gvk := external.GroupVersionKind(); gvk != apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
		return fmt.Errorf("not a v1 CustomResourceDefinition: apiVersion %q, kind %q", external.APIVersion, external.Kind)
	}
	// Defaulting also fills status.storedVersions, as the server does on create.
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&external)
	var crd apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, &crd, nil); err != nil {
		return fmt.Errorf("converting CRD %s: %w", external.Name, err)
	}
	if err := validation.ValidateCustomResourceDefinition(context.Background(), &crd).ToAggregate(); err != nil {
		return fmt.Errorf("CRD %s is invalid: %w", crd.Name, err)
	}
	return nil
}

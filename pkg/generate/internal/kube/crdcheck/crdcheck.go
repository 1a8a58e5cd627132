// Package crdcheck asks whether the API server would accept a CRD.
package crdcheck

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kjson "sigs.k8s.io/json"
)

// CheckSize refuses a CRD that client-side kubectl apply could not keep in its annotation. One
// within that limit, with the annotation, takes about a third of the 1.5 MiB that etcd allows.
func CheckSize(crdJSON []byte) error {
	// kubectl adds an empty map of annotations to what it keeps, and a line end.
	kept := string(crdJSON) + `"annotations":{},` + "\n"
	if apivalidation.ValidateAnnotationsSize(map[string]string{corev1.LastAppliedConfigAnnotation: kept}) != nil {
		return fmt.Errorf("too large for kubectl apply: %d KiB, where %d fit", len(kept)>>10, apivalidation.TotalAnnotationSizeLimitB>>10)
	}
	return nil
}

// Validate applies CheckSize and the API server's validation of a new CRD, which includes
// structural schemas, defaults, and the compilation and cost of CEL rules. It takes YAML or JSON.
func Validate(text []byte) error {
	var external apiextensionsv1.CustomResourceDefinition
	crdJSON, err := utilyaml.ToJSON(text)
	if err != nil {
		return fmt.Errorf("reading the CRD: %w", err)
	}
	if unknown, err := kjson.UnmarshalStrict(crdJSON, &external); err != nil || len(unknown) > 0 {
		return fmt.Errorf("reading the CRD: %w", errors.Join(append(unknown, err)...))
	}
	if err := CheckSize(crdJSON); err != nil {
		return fmt.Errorf("CRD %s is %w", external.Name, err)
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

// +groupName=example.services.k8s.aws
// +kubebuilder:object:generate=true
package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:object:root=true
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec WidgetSpec `json:"spec"`
}

type WidgetSpec struct {
	// Name is fixed.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	Name     *string               `json:"name"`
	Ratio    *float64              `json:"ratio,omitempty"`
	Blob     []byte                `json:"blob,omitempty"`
	Expires  *metav1.Time          `json:"expires,omitempty"`
	Document *apiextensionsv1.JSON `json:"document,omitempty"`
	Parts    map[string][]Part     `json:"parts,omitempty"`
}

type Part struct {
	Size *int64 `json:"size,omitempty"`
}

package v1alpha1

// Reference takes a field's value from another object.
type Reference struct {
	// The object to take the value from.
	// +optional
	From *ReferenceTarget `json:"from,omitempty"`
}

// ReferenceTarget names an object. Its kind follows from the field that refers to it.
type ReferenceTarget struct {
	// The object's name.
	// +optional
	Name string `json:"name,omitempty"`
	// The object's namespace. Defaults to that of the referring object.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

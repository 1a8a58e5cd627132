package v1alpha1

// Substitution says where the value of a name comes from. It has exactly one field.
// +kubebuilder:validation:MinProperties=1
// +kubebuilder:validation:MaxProperties=1
type Substitution struct {
	// A field of another AWS object.
	// +optional
	ObjectFieldRef *ObjectFieldReference `json:"objectFieldRef,omitempty"`
	// A key of a ConfigMap in the same namespace.
	// +optional
	ConfigMapKeyRef *ConfigMapKeyReference `json:"configMapKeyRef,omitempty"`
}

// ObjectFieldReference names a field of an object of any service.
type ObjectFieldReference struct {
	// The first label of the object's API group, such as sqs.
	Service string `json:"service"`
	// The object's kind, such as Queue.
	Kind string `json:"kind"`
	// The object's name.
	Name string `json:"name"`
	// The object's namespace. Defaults to that of the referring object.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// A field that holds one value, such as status.queueURL. Defaults to the ARN.
	// +optional
	FieldPath string `json:"fieldPath,omitempty"`
}

// ConfigMapKeyReference names a key of a ConfigMap.
type ConfigMapKeyReference struct {
	// The ConfigMap's name.
	Name string `json:"name"`
	// The key within its data.
	Key string `json:"key"`
}

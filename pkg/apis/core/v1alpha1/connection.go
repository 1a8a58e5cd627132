package v1alpha1

// ConditionConnectionPublished is present on objects that have spec.connection.
const ConditionConnectionPublished ConditionType = "ConnectionPublished"

// Connection names the objects, in the same namespace, that hand a resource to applications.
type Connection struct {
	// A ConfigMap that gets the connection details, such as arn, region, host and port.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$|\$\(`
	ConfigMap string `json:"configMap,omitempty"`
	// A Secret that gets the same details.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$|\$\(`
	Secret string `json:"secret,omitempty"`
	// An ExternalName Service for the resource's host name. Only for kinds that have one.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$|\$\(`
	Service string `json:"service,omitempty"`
	// A ServiceAccount to annotate with the resource's ARN. Only for kinds that a pod can act as.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$|\$\(`
	ServiceAccount string `json:"serviceAccount,omitempty"`
}

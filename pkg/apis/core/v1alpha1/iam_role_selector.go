package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionIAMRoleSelected is present on objects that an IAMRoleSelector matches.
const ConditionIAMRoleSelected ConditionType = "ACK.IAMRoleSelected"

// AnnotationRoleSelector names the IAMRoleSelector with which an object is managed.
const AnnotationRoleSelector = "services.k8s.aws/role-selector"

// IAMRoleSelector names the IAM role with which the objects that it matches are managed.
// It is cluster-scoped, in the group services.k8s.aws.
type IAMRoleSelector struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec IAMRoleSelectorSpec `json:"spec"`
}

// IAMRoleSelectorSpec matches an object if every part that is set does.
type IAMRoleSelectorSpec struct {
	// The role to assume.
	ARN string `json:"arn"`
	// Sent to STS in place of the controller's --assume-role-external-id.
	ExternalID string `json:"externalID,omitempty"`
	// A policy document that limits each session of the role.
	SessionPolicy string `json:"sessionPolicy,omitempty"`
	// The regions that objects may be in. Empty is any.
	AllowedRegions []string `json:"allowedRegions,omitempty"`
	// The ARN of the permissions boundary that each resource which can have one must have.
	PermissionsBoundary string `json:"permissionsBoundary,omitempty"`
	// Under the requester's permissions, the other selectors whose objects this one's may refer to.
	TrustedSelectors []string `json:"trustedSelectors,omitempty"`
	// Matches the object's namespace.
	NamespaceSelector NamespaceSelector `json:"namespaceSelector,omitzero"`
	// The object must be of one of these types. Empty is any.
	ResourceTypeSelector []ResourceType `json:"resourceTypeSelector,omitempty"`
	// Matches the object's labels.
	ResourceLabelSelector metav1.LabelSelector `json:"resourceLabelSelector,omitzero"`
}

// NamespaceSelector matches namespaces by both name and labels.
type NamespaceSelector struct {
	// The namespace must be one of these. Empty is any.
	Names []string `json:"names,omitempty"`
	// Matches the namespace's labels.
	LabelSelector metav1.LabelSelector `json:"labelSelector,omitzero"`
}

// ResourceType matches kinds. An empty field matches anything.
type ResourceType struct {
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	Kind    string `json:"kind,omitempty"`
}

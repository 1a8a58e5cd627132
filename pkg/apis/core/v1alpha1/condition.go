package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionType names an aspect of an object's state.
type ConditionType string

// The conditions that controllers set.
const (
	// ConditionReady is True once a read of AWS shows no difference from spec.
	ConditionReady ConditionType = "Ready"
	// ConditionResourceSynced always agrees with ConditionReady.
	ConditionResourceSynced ConditionType = "ACK.ResourceSynced"
	// ConditionTerminal is present while something needs a person's attention.
	ConditionTerminal ConditionType = "ACK.Terminal"
	// ConditionStalled comes and goes with ConditionTerminal. It is the name by which kstatus knows a failure.
	ConditionStalled ConditionType = "Stalled"
	// ConditionRecoverable is present while a fault that may pass is being retried.
	ConditionRecoverable ConditionType = "ACK.Recoverable"
	// ConditionAdvisory is present while there is something worth knowing that blocks nothing.
	ConditionAdvisory ConditionType = "ACK.Advisory"
	// ConditionAdopted is present on objects that own a resource which they did not create.
	ConditionAdopted ConditionType = "ACK.Adopted"
	// ConditionReferencesResolved is present on objects that refer to others.
	ConditionReferencesResolved ConditionType = "ACK.ReferencesResolved"
)

// Condition is one aspect of an object's state. Unlike metav1.Condition, its reason and
// message are optional free text, as they are in objects that ACK stored.
type Condition struct {
	// The aspect that this condition describes.
	Type ConditionType `json:"type"`
	// True, False or Unknown.
	Status metav1.ConditionStatus `json:"status"`
	// When the status last changed.
	// +optional
	LastTransitionTime *metav1.Time `json:"lastTransitionTime,omitempty"`
	// The cause, in one word.
	// +optional
	Reason string `json:"reason,omitempty"`
	// The cause, in full.
	// +optional
	Message string `json:"message,omitempty"`
	// The generation of spec that this condition describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
}

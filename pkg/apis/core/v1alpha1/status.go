// Package v1alpha1 holds the API types that every service's kinds share.
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// ResourceStatus is the part of status that every kind has.
type ResourceStatus struct {
	// Where the resource lives. It is pinned once the resource may exist.
	// +optional
	ACKResourceMetadata *ResourceMetadata `json:"ackResourceMetadata,omitempty"`
	// The id that AWS gave the resource, or its name there. A field selector can match it.
	// +optional
	AWSID string `json:"awsID,omitempty"`
	// The reason of the Ready condition. A field selector can match it.
	// +optional
	ReadyReason string `json:"readyReason,omitempty"`
	// The state of the object. Ready is True once a read of AWS shows no difference from spec.
	// +optional
	Conditions []Condition `json:"conditions,omitempty"`
	// The generation of spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Values that AWS chose for fields that spec leaves out, in the shape of spec.
	// +optional
	// +kubebuilder:pruning:PreserveUnknownFields
	Observed *runtime.RawExtension `json:"observed,omitempty"`
	// The values that the substitutions in spec last had, by name. One that only sensitive fields use is left out.
	// +optional
	Substitutions map[string]string `json:"substitutions,omitempty"`
	// The controller's record of which resource is this object's, and what it has set there.
	// +optional
	Ownership *Ownership `json:"ownership,omitempty"`
	// The objects that may hold the connection details, as kind/namespace/name.
	// +optional
	Published []string `json:"published,omitempty"`
	// What the controller would do, while a preview, a dry run or a policy holds it back.
	// +optional
	Preview *Preview `json:"preview,omitempty"`
	// The last value of the annotation services.k8s.aws/reconcile-now that the controller has acted on.
	// +optional
	LastHandledReconcile string `json:"lastHandledReconcile,omitempty"`
}

// ResourceMetadata says where a resource lives.
type ResourceMetadata struct {
	// The Amazon Resource Name, for kinds that have one.
	// +optional
	ARN string `json:"arn,omitempty"`
	// The AWS account that holds the resource.
	// +optional
	OwnerAccountID string `json:"ownerAccountID,omitempty"`
	// The AWS region that holds the resource.
	// +optional
	Region string `json:"region,omitempty"`
	// The AWS partition, such as aws or aws-cn.
	// +optional
	Partition string `json:"partition,omitempty"`
}

// Ownership ties an object to its resource. It lives in status because users cannot write there.
type Ownership struct {
	// The format of this record.
	Version int32 `json:"version"`
	// Whether the resource is known to be this object's.
	// +optional
	Bound bool `json:"bound,omitempty"`
	// The values that identify the resource, by field path.
	// +optional
	Identity map[string]string `json:"identity,omitempty"`
	// Tells the resource from a later one of the same name.
	// +optional
	Incarnation string `json:"incarnation,omitempty"`
	// Set while a create may have reached AWS and its result is not confirmed.
	// +optional
	Intent *Intent `json:"intent,omitempty"`
	// When the controller created the resource.
	// +optional
	CreatedAt *metav1.Time `json:"createdAt,omitempty"`
	// The owner in another cluster that has adopted the resource from this object.
	// +optional
	HandedTo string `json:"handedTo,omitempty"`
	// Whether the resource is managed with an assumed role, so that the controller's own credentials never stand in.
	// +optional
	AssumedRole bool `json:"assumedRole,omitempty"`
	// Whether other objects can refer to the resource.
	// +optional
	Usable bool `json:"usable,omitempty"`
	// Set while an immutable field differs from AWS, so that admission lets it be corrected.
	// +optional
	ImmutableDiffers bool `json:"immutableDiffers,omitempty"`
	// The write that AWS is still working on, and those that have lately failed.
	// +optional
	Tasks []Task `json:"tasks,omitempty"`
	// The spec fields that the controller has set.
	// +optional
	Fields []string `json:"fields,omitempty"`
	// The tag keys that the controller has set.
	// +optional
	TagKeys []string `json:"tagKeys,omitempty"`
	// Digests of sent values whose edits a read of AWS would not reveal, and the administrator's defaults that the resource was created with.
	// +optional
	Applied map[string]string `json:"applied,omitempty"`
	// What adoption wrote into spec, and nobody has edited since. Removing it from spec resets nothing.
	// +optional
	Filled *Filled `json:"filled,omitempty"`
}

// Filled holds a digest of each value that an adoption wrote into spec.
type Filled struct {
	// By field path.
	// +optional
	Fields map[string]string `json:"fields,omitempty"`
	// By tag key.
	// +optional
	Tags map[string]string `json:"tags,omitempty"`
}

// Task is a write that AWS accepted, and carries out in its own time.
type Task struct {
	// The group of fields that was sent, or "create".
	Part string `json:"part"`
	// A digest of what the object asked for at the time.
	Wanted string `json:"wanted"`
	// When it was sent, or was seen to have failed.
	Time metav1.Time `json:"time"`
	// Why it failed; empty while it runs.
	// +optional
	Failure string `json:"failure,omitempty"`
}

// Intent is stored before a create is sent.
type Intent struct {
	// The idempotency token, the same for each attempt at this create.
	Token string `json:"token"`
	// When the last attempt was made.
	Time metav1.Time `json:"time"`
}

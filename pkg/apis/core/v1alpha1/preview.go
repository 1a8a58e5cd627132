package v1alpha1

// Preview is what the controller would do, and has not done.
type Preview struct {
	// One of create, update, adopt, delete and none.
	Action string `json:"action"`
	// The changes, in the order in which they would be made.
	// +optional
	Changes []Change `json:"changes,omitempty"`
	// How many more changes there are than are listed.
	// +optional
	Omitted int32 `json:"omitted,omitempty"`
}

// Change is one value that would change. Text is shown as it is, and anything else as JSON.
// Long values are cut short, and sensitive ones are hidden.
type Change struct {
	// The path of the field; absent when the operation is on the whole resource.
	// +optional
	Field string `json:"field,omitempty"`
	// The value now; absent if there is none, or AWS does not show it.
	// +optional
	From *string `json:"from,omitempty"`
	// The value afterwards; absent if there would be none.
	// +optional
	To *string `json:"to,omitempty"`
	// The AWS operation that would make the change, or FillSpec where an adoption would write to spec.
	Operation string `json:"operation"`
}

package v1alpha1

import "encoding/json"

// SecretKeyReference takes a field's value from a key of a Kubernetes Secret.
type SecretKeyReference struct {
	// The Secret's name.
	Name string `json:"name"`
	// The Secret's namespace. Defaults to that of the referring object.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// The key within the Secret.
	Key string `json:"key"`

	// value is never encoded, and as a pointer it is not printed either.
	value *string `json:"-"`
}

// Value returns what the Secret holds. It is empty except in the spec that an operation is given.
func (r SecretKeyReference) Value() string {
	if r.value == nil {
		return ""
	}
	return *r.value
}

// UnmarshalJSON implements json.Unmarshaler. The runtime hands an operation the value as
// "resolved", which is no field of any CRD.
func (r *SecretKeyReference) UnmarshalJSON(data []byte) error {
	var all struct {
		Name, Namespace, Key string
		Resolved             []byte
	}
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	*r = SecretKeyReference{Name: all.Name, Namespace: all.Namespace, Key: all.Key}
	if all.Resolved != nil {
		r.value = new(string(all.Resolved))
	}
	return nil
}

// DeepCopyInto copies the receiver into out.
func (r *SecretKeyReference) DeepCopyInto(out *SecretKeyReference) { *out = *r }

// DeepCopy returns a copy.
func (r *SecretKeyReference) DeepCopy() *SecretKeyReference { return clone(r) }

package v1alpha1

import (
	"bytes"
	"maps"
	"slices"
)

// DeepCopyInto copies the receiver into out.
func (s *ResourceStatus) DeepCopyInto(out *ResourceStatus) {
	*out = *s
	out.ACKResourceMetadata = clone(s.ACKResourceMetadata)
	out.Conditions = slices.Clone(s.Conditions)
	for i := range out.Conditions {
		out.Conditions[i].LastTransitionTime = clone(s.Conditions[i].LastTransitionTime)
	}
	out.Observed = s.Observed.DeepCopy()
	out.Substitutions = maps.Clone(s.Substitutions)
	out.Published = slices.Clone(s.Published)
	if out.Preview = clone(s.Preview); s.Preview != nil {
		out.Preview.Changes = slices.Clone(s.Preview.Changes)
		for i, change := range s.Preview.Changes {
			out.Preview.Changes[i].From, out.Preview.Changes[i].To = clone(change.From), clone(change.To)
		}
	}
	if s.Ownership != nil {
		out.Ownership = new(Ownership)
		s.Ownership.DeepCopyInto(out.Ownership)
	}
}

// DeepCopyInto copies the receiver into out.
func (o *Ownership) DeepCopyInto(out *Ownership) {
	*out = *o
	out.Identity = maps.Clone(o.Identity)
	out.Intent = clone(o.Intent)
	out.CreatedAt = clone(o.CreatedAt)
	out.Tasks = slices.Clone(o.Tasks)
	out.Fields = slices.Clone(o.Fields)
	out.TagKeys = slices.Clone(o.TagKeys)
	out.Applied = maps.Clone(o.Applied)
	if o.Filled != nil {
		out.Filled = &Filled{Fields: maps.Clone(o.Filled.Fields), Tags: maps.Clone(o.Filled.Tags)}
	}
}

// DeepCopyInto copies the receiver into out.
func (r *Reference) DeepCopyInto(out *Reference) {
	out.From = clone(r.From)
}

// DeepCopyInto copies the receiver into out.
func (s *Substitution) DeepCopyInto(out *Substitution) {
	out.ObjectFieldRef, out.ConfigMapKeyRef = clone(s.ObjectFieldRef), clone(s.ConfigMapKeyRef)
}

// DeepCopyInto copies the receiver into out.
func (t *Tags) DeepCopyInto(out *Tags) {
	out.Raw = bytes.Clone(t.Raw)
}

// DeepCopy returns a copy.
func (s *ResourceStatus) DeepCopy() *ResourceStatus {
	return deepCopy(s, (*ResourceStatus).DeepCopyInto)
}

// DeepCopy returns a copy.
func (r *Reference) DeepCopy() *Reference { return deepCopy(r, (*Reference).DeepCopyInto) }

// DeepCopy returns a copy.
func (s *Substitution) DeepCopy() *Substitution { return deepCopy(s, (*Substitution).DeepCopyInto) }

// DeepCopy returns a copy.
func (t *Tags) DeepCopy() *Tags { return deepCopy(t, (*Tags).DeepCopyInto) }

func deepCopy[T any](value *T, into func(in, out *T)) *T {
	if value == nil {
		return nil
	}
	out := new(T)
	into(value, out)
	return out
}

func clone[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}

// Package defaults reads the values that an administrator gives, for each kind, to fields that users leave out.
package defaults

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Values holds defaults by path. A list, a map or an atomic object is one value.
type Values map[tree.Path]tree.Value

// LeftOutOf returns the values for the fields that an object does not set.
func (v Values) LeftOutOf(kind *parts.Kind, object tree.Value) Values {
	left := maps.Clone(v)
	maps.DeleteFunc(left, func(path tree.Path, _ tree.Value) bool { return IsSet(kind, object, path) })
	return left
}

// Fill returns an object with the values put in.
func (v Values) Fill(object tree.Value) tree.Value {
	for path, value := range v {
		object = object.With(path, value)
	}
	return object
}

// IsSet reports whether an object sets a field, itself or by its reference.
func IsSet(kind *parts.Kind, object tree.Value, path tree.Path) bool {
	return object.Get(path).Exists() || slices.ContainsFunc(kind.References, func(reference parts.Reference) bool {
		return filledBy(reference) == path && object.Get(reference.Field).Exists()
	})
}

func filledBy(reference parts.Reference) tree.Path {
	parent, _ := reference.Field.Split()
	return parent.Child(reference.Into)
}

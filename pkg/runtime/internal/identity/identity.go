// Package identity says which resource an object means, and whether a resource is the one that it is bound to.
package identity

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Of returns the identity fields that a value has, by path, as status may show them.
func Of(kind *parts.Kind, value tree.Value) map[string]string {
	identity := map[string]string{}
	for _, path := range kind.Identity {
		if field := value.Get(path); field.Exists() {
			identity[string(path)] = parts.MaskPasswords(field.Text())
		}
	}
	return identity
}

// Pinned returns the stored identity fields that belong to spec; if none are stored, spec's own.
// The result has spec at its root.
func Pinned(kind *parts.Kind, stored map[string]string, desired tree.Value) tree.Value {
	if len(stored) == 0 {
		stored = Of(kind, desired)
	}
	identity := tree.Object()
	for name, text := range stored {
		path := tree.Path(name)
		if !path.Within("spec") {
			continue
		}
		// Only the text is stored, so spec supplies the type of a number, and a URL's password.
		value := desired.Get(path)
		if parts.MaskPasswords(value.Text()) != parts.MaskPasswords(text) {
			value = tree.String(text)
		}
		identity = identity.With(path, value)
	}
	return identity
}

// Incomplete reports whether an identity lacks a field that it must have.
func Incomplete(kind *parts.Kind, identity tree.Value) bool {
	return len(Of(kind, identity)) == 0 || slices.ContainsFunc(kind.Fields, func(field parts.Field) bool {
		return field.Required && slices.Contains(kind.Identity, field.Path) && !identity.Get(field.Path).Exists()
	})
}

// NamingFields lists the spec fields in which two objects that mean the same resource agree.
// There are none where each object gets a resource of its own, whatever its spec.
func NamingFields(kind *parts.Kind) []tree.Path {
	paths := slices.DeleteFunc(slices.Clone(kind.Identity), func(path tree.Path) bool { return !path.Within("spec") })
	switch {
	case kind.Named():
		return paths
	case len(kind.Unique) > 0:
		return kind.Unique
	case kind.Find == nil || kind.MarkedAtCreate():
		return nil
	case len(kind.FoundBy) > 0:
		return append(paths, kind.FoundBy...)
	}
	// Unless the kind says otherwise, Find goes by the required fields.
	for _, field := range kind.Fields {
		if field.Required {
			paths = append(paths, field.Path)
		}
	}
	return paths
}

// SearchDigest is a digest of the editable values that Find goes by; empty if it goes by none.
func SearchDigest(kind *parts.Kind, desired tree.Value) string {
	if len(kind.FoundBy) == 0 {
		return ""
	}
	var values []tree.Value
	for _, path := range kind.FoundBy {
		values = append(values, tree.String(desired.Get(path).Text()))
	}
	return tree.List(values...).Digest()
}

// Resource names a resource in a way that other objects' records can be compared with.
type Resource struct {
	// Region is empty in a global service.
	Account, Region, ARN string
	// Fields is in the form of Record.Identity.
	Fields map[string]string
	// Owner is the value of its owner tag, if it has one.
	Owner string
	// Incarnation is empty if the kind has none.
	Incarnation string
}

// String returns the ARN, or the identity of a resource that has none.
func (r Resource) String() string {
	if r.ARN != "" {
		return r.ARN
	}
	return annotation.FieldsFor(r.Fields)
}

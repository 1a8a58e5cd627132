// Package api derives the Kubernetes API's types from the SDK's shapes.
package api

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Type is the type of a field in a CRD.
type Type struct {
	// Kind is never Enum, Union or Stream: an enum is a String, and a union a Struct.
	Kind   model.Kind
	Struct *Struct
	Elem   *Type
	Form   Form
}

// Form marks the types that the shared API package defines.
type Form int

// The forms.
const (
	Plain Form = iota
	// IntegerText and BooleanText are strings that may be written without quotes.
	IntegerText
	BooleanText
	TagsForm
	ReferenceForm
	// SecretForm names a key of a Secret. It can be sent as a string or a blob, and is never read.
	SecretForm
	// SecretTargetForm names a key of a Secret that the controller writes. Only hooks use it.
	SecretTargetForm
)

// Text is the type of a plain string.
var Text = &Type{Kind: model.String}

// IsList reports whether t is a list.
func (t *Type) IsList() bool { return t.Kind == model.List }

// IsText reports whether t is a string of any form.
func (t *Type) IsText() bool { return t.Kind == model.String && t.Form < TagsForm }

// Innermost returns the type of what t's lists and maps hold, and the path suffix that reaches it.
func (t *Type) Innermost() (*Type, string) {
	suffix := ""
	for ; t.Elem != nil; t = t.Elem {
		if t.IsList() {
			suffix += "[]"
		} else {
			suffix += "{}"
		}
	}
	return t, suffix
}

// Struct is a named Go struct in the API package.
type Struct struct {
	Name, Doc string
	// Union is set when at most one field may be set.
	Union bool
	// Map is set for a struct with no fields that a CRD describes as a map of strings.
	Map    bool
	Fields []*Field
	// Shape is what the struct was made from; nil for spec, status and others made up.
	Shape *model.Shape
}

// Field returns the field with a JSON name; nil if there is none.
func (s *Struct) Field(jsonName string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.JSON == jsonName }); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

// Names returns the JSON names of the fields.
func (s *Struct) Names() []string {
	var names []string
	for _, field := range s.Fields {
		names = append(names, field.JSON)
	}
	return names
}

// Field is one field of a Struct.
type Field struct {
	Go, JSON, Doc string
	Type          *Type
	// Members lists the names under which AWS's shapes hold this field.
	Members   []string
	Policy    config.Policy
	Reference *Reference
	// Recursive is set where a cycle of structs is cut. A CRD cannot describe one.
	Recursive bool
	// Oversized is set when the field's schema would not fit in a CRD.
	Oversized bool
	// Binary is set when the field takes bytes from a Secret, and not text.
	Binary bool

	looksSecret bool
}

// Is reports whether AWS holds the field under a member's name.
func (f *Field) Is(member string) bool {
	return slices.ContainsFunc(f.Members, func(name string) bool { return strings.EqualFold(name, member) })
}

// Reference describes a field that names an object.
type Reference struct {
	// Into is the sibling that takes the value, and From where the target holds it.
	Into                *Field
	Service, Kind, From string
	NeedsReady          bool
	Pos                 config.Pos
}

// Walk visits each field under a struct, with its path, parents first. It does not enter recursive fields.
func Walk(s *Struct, path string, visit func(path string, field *Field)) {
	for _, field := range s.Fields {
		visit(path+"."+field.JSON, field)
		if inner, suffix := field.Type.Innermost(); inner.Struct != nil && !field.Recursive {
			Walk(inner.Struct, path+"."+field.JSON+suffix, visit)
		}
	}
}

// Reachable returns the structs that can be reached from the roots' fields, sorted by name.
func Reachable(roots ...*Struct) []*Struct {
	var found []*Struct
	seen := map[*Struct]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		for _, field := range queue[0].Fields {
			if inner, _ := field.Type.Innermost(); inner.Struct != nil && !seen[inner.Struct] {
				seen[inner.Struct] = true
				found, queue = append(found, inner.Struct), append(queue, inner.Struct)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Struct) int { return strings.Compare(a.Name, b.Name) })
	return found
}

package api

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Convertible reports whether values can pass between an API type and an SDK shape. Structs
// convert by the names of their members, so two of different shapes may.
func Convertible(t *Type, shape *model.Shape) bool {
	if t.Form == SecretForm {
		return shape.Kind == model.String || shape.Kind == model.Blob
	}
	switch shape.Kind {
	case model.String, model.Enum:
		return t.IsText()
	case model.List, model.Map:
		return t.Kind == shape.Kind && Convertible(t.Elem, shape.Elem)
	case model.Struct, model.Union:
		return t.Struct != nil && t.Struct.Union == (shape.Kind == model.Union) &&
			(t.Struct.Shape == shape || len(t.Struct.Fields)+len(shape.Members) == 0 ||
				slices.ContainsFunc(shape.Members, func(member *model.Member) bool {
					return slices.ContainsFunc(t.Struct.Fields, func(field *Field) bool { return field.Is(member.Name) })
				}))
	case model.Int8, model.Int16, model.Int32, model.Int64:
		return slices.Contains([]model.Kind{model.Int8, model.Int16, model.Int32, model.Int64}, t.Kind)
	case model.Float32, model.Float64:
		return t.Kind == model.Float32 || t.Kind == model.Float64
	}
	return t.Kind == shape.Kind
}

// MemberFor returns the member of a struct or union that holds a field; nil if none does.
func MemberFor(field *Field, shape *model.Shape) *model.Member {
	for _, name := range field.Members {
		single := Field{Members: []string{name}}
		for _, member := range shape.Members {
			if single.Is(member.Name) && Convertible(field.Type, member.Shape) {
				return member
			}
		}
	}
	return nil
}

// Uncovered returns the paths below an API type that a convertible shape has no member for.
func Uncovered(t *Type, shape *model.Shape, path string) []string {
	inner, suffix := t.Innermost()
	for shape.Elem != nil {
		shape = shape.Elem
	}
	if inner.Struct == nil || inner.Struct.Shape == shape {
		return nil
	}
	var missing []string
	for _, field := range inner.Struct.Fields {
		fieldPath := path + suffix + "." + field.JSON
		switch member := MemberFor(field, shape); {
		case field.Reference != nil:
		case member == nil:
			missing = append(missing, fieldPath)
		case !field.Recursive:
			missing = append(missing, Uncovered(field.Type, member.Shape, fieldPath)...)
		}
	}
	return missing
}

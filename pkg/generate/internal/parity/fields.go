package main

import (
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/generate/internal/published"
)

// fieldFor returns the top-level field that holds a property; nil if none does. A field that has the name of another
// property is that one's alone.
func fieldFor(kind *bind.Kind, r *published.Resource, property string) *api.Field {
	fields := slices.DeleteFunc(slices.Clone(kind.Spec.Fields), func(f *api.Field) bool { return f.Reference != nil })
	for _, field := range fields {
		if isNamed(field, property) || property == r.Tags && holdsTags(kind, field) {
			return field
		}
	}
	for _, field := range fields {
		taken := slices.ContainsFunc(r.Writable(), func(other string) bool { return isNamed(field, other) })
		if !taken && (isRespelt(field, kind.Noun, property) || wraps(field, kind.Noun, property)) {
			return field
		}
	}
	return nil
}

func isNamed(field *api.Field, property string) bool {
	return field.Is(property) || strings.EqualFold(field.JSON, property)
}

// isRespelt lets the names differ by number, by the noun's first words or Default in front, or by String at the end.
func isRespelt(field *api.Field, noun, property string) bool {
	spellings := []string{flect.Singularize(property), "Default" + property, strings.TrimSuffix(property, "String")}
	rest := strings.ToLower(property)
	for _, word := range naming.Words(noun) {
		rest = strings.TrimPrefix(rest, word)
		spellings = append(spellings, rest)
	}
	return slices.ContainsFunc(spellings, func(name string) bool { return isNamed(field, name) })
}

// wraps reports whether a field is the object, named for the kind, in which the create takes the property.
func wraps(field *api.Field, noun, property string) bool {
	return field.Type.Struct != nil && strings.HasPrefix(strings.ToLower(field.JSON), strings.ToLower(noun)) &&
		slices.ContainsFunc(field.Type.Struct.Fields, func(inner *api.Field) bool { return isNamed(inner, property) })
}

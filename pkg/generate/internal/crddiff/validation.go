package crddiff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

func compareLimits(r reporter, before, after *schema) {
	compareBound(r, "maximum", before.Maximum, after.Maximum, cmp.Less)
	compareBound(r, "maxLength", before.MaxLength, after.MaxLength, cmp.Less)
	compareBound(r, "maxItems", before.MaxItems, after.MaxItems, cmp.Less)
	compareBound(r, "maxProperties", before.MaxProperties, after.MaxProperties, cmp.Less)
	compareBound(r, "minimum", before.Minimum, after.Minimum, greater)
	compareBound(r, "minLength", before.MinLength, positive(after.MinLength), greater)
	compareBound(r, "minItems", before.MinItems, positive(after.MinItems), greater)
	compareBound(r, "minProperties", before.MinProperties, positive(after.MinProperties), greater)
	compareBound(r, "multipleOf", before.MultipleOf, after.MultipleOf, func(a, b float64) bool { return a != b })
	if after.ExclusiveMaximum && !before.ExclusiveMaximum && ptr.Equal(before.Maximum, after.Maximum) ||
		after.ExclusiveMinimum && !before.ExclusiveMinimum && ptr.Equal(before.Minimum, after.Minimum) {
		r.addf("a bound became exclusive")
	}
	if before.Nullable && !after.Nullable {
		r.addf("null is no longer kept")
	}
	if after.XEmbeddedResource && !before.XEmbeddedResource {
		r.addf("the value must now be a Kubernetes object")
	}
	// One more alternative takes all that the pattern took.
	widened := before.Pattern != "" && strings.HasPrefix(after.Pattern, before.Pattern+"|")
	if after.Pattern != "" && !widened {
		r.changed("pattern", before.Pattern, after.Pattern)
	}
	if after.Format != "" && (before.Format != "int32" || after.Format != "int64") {
		r.changed("format", before.Format, after.Format)
	}
	if len(before.Enum) == 0 && len(after.Enum) > 0 {
		r.addf("only these values are now allowed: %s", strings.Join(enum(after), ", "))
	} else if len(after.Enum) > 0 {
		r.removed("value", enum(before), enum(after))
	}
	r.changed("default", jsonText(before.Default), jsonText(after.Default))
	r.changed("list type", ptr.Deref(before.XListType, "atomic"), ptr.Deref(after.XListType, "atomic"))
	r.changed("list key", strings.Join(before.XListMapKeys, ", "), strings.Join(after.XListMapKeys, ", "))
	r.changed("map type", ptr.Deref(before.XMapType, "granular"), ptr.Deref(after.XMapType, "granular"))
	if is := junctors(after); !reflect.DeepEqual(is, schema{}) && !reflect.DeepEqual(is, junctors(before)) {
		r.addf("allOf, anyOf, oneOf or not was added or changed")
	}
}

func compareBound[T int64 | float64](r reporter, name string, before, after *T, tighter func(after, before T) bool) {
	switch {
	case after == nil:
	case before == nil:
		r.addf("%s is newly %v", name, *after)
	case tighter(*after, *before):
		r.addf("%s changed from %v to %v", name, *before, *after)
	}
}

func greater[T cmp.Ordered](a, b T) bool { return a > b }

// positive drops a least size of zero, which refuses nothing.
func positive(size *int64) *int64 {
	if ptr.Deref(size, 0) == 0 {
		return nil
	}
	return size
}

func jsonText(value *apiextensionsv1.JSON) string {
	if value == nil {
		return ""
	}
	return string(value.Raw)
}

func enum(s *schema) (texts []string) {
	for _, value := range s.Enum {
		texts = append(texts, jsonText(&value))
	}
	return texts
}

func junctors(s *schema) schema {
	only := schema{AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not}
	if s.XIntOrString && reflect.DeepEqual(s.AnyOf, []schema{{Type: "integer"}, {Type: "string"}}) {
		only.AnyOf = nil // It repeats the type.
	}
	return only
}

// compareRules knows a CEL rule by its text, so it counts most rewordings as breaking.
func compareRules(r reporter, before, after *schema) {
	type rule = apiextensionsv1.ValidationRule
	text := func(of rule) string { return strings.Join(strings.Fields(of.Rule), " ") }
	isTransition := func(of rule) bool { return strings.Contains(of.Rule, "oldSelf") }
	for _, now := range after.XValidations {
		same := func(old rule) bool {
			return allowsAllOf(text(now), text(old)) &&
				ptr.Deref(old.OptionalOldSelf, false) == ptr.Deref(now.OptionalOldSelf, false)
		}
		wasImmutable := func(old rule) bool { return isTransition(old) && old.FieldPath == now.FieldPath }
		switch field := r.at(now.FieldPath); {
		case slices.ContainsFunc(before.XValidations, same):
		case !isTransition(now):
			field.addf("a rule was added or changed: %s", text(now))
		case !hasField(before, now.FieldPath) && hasField(after, now.FieldPath):
			// No object has a new field, so it may be immutable from the start.
		case slices.ContainsFunc(before.XValidations, wasImmutable):
			field.addf("the rule on edits changed")
		default:
			field.addf("the field is newly immutable")
		}
	}
}

// allowsAllOf reports whether a rule has every case of the old one, in the same order, with or without others.
func allowsAllOf(now, old string) bool {
	rest := casesOf(now)
	for _, wanted := range casesOf(old) {
		index := slices.Index(rest, wanted)
		if index < 0 {
			return false
		}
		rest = rest[index+1:]
	}
	return true
}

// casesOf splits a rule at each || that is outside brackets and quotes.
func casesOf(rule string) []string {
	var cases []string
	var quote byte
	depth, start := 0, 0
	for i := 0; i < len(rule); i++ {
		switch char := rule[i]; {
		case quote != 0 && char == '\\':
			i++
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '"' || char == '\'':
			quote = char
		case char == '(' || char == '[' || char == '{':
			depth++
		case char == ')' || char == ']' || char == '}':
			depth--
		case depth == 0 && char == '?':
			// Only ?: binds more loosely than ||, and would make the cases before it a condition.
			return []string{rule}
		case depth == 0 && strings.HasPrefix(rule[i:], " || "):
			cases, start = append(cases, rule[start:i]), i+len(" || ")
		}
	}
	return append(cases, rule[start:])
}

// hasField takes a rule's fieldPath, such as .spec.name.
func hasField(s *schema, fieldPath string) bool {
	for _, name := range strings.Split(fieldPath, ".")[1:] {
		field, exists := s.Properties[name]
		if !exists {
			return false
		}
		s = &field
	}
	return true
}

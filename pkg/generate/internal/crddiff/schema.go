package crddiff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

type schema = apiextensionsv1.JSONSchemaProps

const (
	anyType     = "any"
	intOrString = "integer or string"
)

func typeOf(s *schema) string {
	if s.XIntOrString {
		return intOrString
	}
	return cmp.Or(s.Type, anyType)
}

func widens(from, to string) bool {
	return to == anyType || from == "integer" && to == "number" || to == intOrString && (from == "integer" || from == "string")
}

func keepsUnknown(s *schema) bool { return ptr.Deref(s.XPreserveUnknownFields, false) }

func compareSchema(r reporter, before, after *schema) {
	// A wider type takes every manifest, but would surprise those who read status.
	inStatus := strings.HasPrefix(r.path+".", "status.")
	if from, to := typeOf(before), typeOf(after); from != to && (inStatus || !widens(from, to)) {
		r.changed("type", from, to)
		return
	}
	compareLimits(r, before, after)
	compareRules(r, before, after)
	compareFields(r, before, after)
	compareElements(r.at("[]"), items(before), items(after), after)
	compareElements(r.at("{}"), values(before), values(after), after)
}

func compareFields(r reporter, before, after *schema) {
	if keepsUnknown(before) && !keepsUnknown(after) && !after.XIntOrString {
		r.addf("unknown fields are no longer kept")
	}
	for _, name := range after.Required {
		if !slices.Contains(before.Required, name) && after.Properties[name].Default == nil {
			r.at("." + name).addf("the field is newly required")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before.Properties)) {
		if field, exists := after.Properties[name]; exists {
			compareSchema(r.at("."+name), new(before.Properties[name]), &field)
		} else if !keepsUnknown(after) {
			r.at("." + name).addf("the field was removed")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after.Properties)) {
		if _, existed := before.Properties[name]; !existed && keepsUnknown(before) {
			compareSchema(r.at("."+name), anything, new(after.Properties[name]))
		}
	}
}

var anything = &schema{XPreserveUnknownFields: new(true)}

// compareElements compares the items of a list, or the values of a map, that is now holder.
func compareElements(r reporter, before, after, holder *schema) {
	switch {
	case before == nil:
	case after != nil:
		compareSchema(r, before, after)
	case !keepsUnknown(holder):
		r.addf("the entries were removed")
	}
}

func items(s *schema) *schema {
	if s.Items == nil {
		return nil
	}
	return s.Items.Schema
}

func values(s *schema) *schema {
	if s.AdditionalProperties == nil || !s.AdditionalProperties.Allows {
		return nil
	}
	return cmp.Or(s.AdditionalProperties.Schema, anything)
}

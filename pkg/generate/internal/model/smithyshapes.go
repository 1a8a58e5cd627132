package model

import (
	"cmp"
	"encoding/json"
	"slices"
)

const unitShape = "smithy.api#Unit"

// preludeTypes gives the type of each shape that every Smithy model may use without defining it.
var preludeTypes = map[string]string{
	unitShape:           "structure",
	"smithy.api#String": "string", "smithy.api#Blob": "blob", "smithy.api#Timestamp": "timestamp", "smithy.api#Document": "document",
	"smithy.api#Boolean": "boolean", "smithy.api#PrimitiveBoolean": "boolean",
	"smithy.api#Byte": "byte", "smithy.api#PrimitiveByte": "byte",
	"smithy.api#Short": "short", "smithy.api#PrimitiveShort": "short",
	"smithy.api#Integer": "integer", "smithy.api#PrimitiveInteger": "integer",
	"smithy.api#Long": "long", "smithy.api#PrimitiveLong": "long",
	"smithy.api#Float": "float", "smithy.api#PrimitiveFloat": "float",
	"smithy.api#Double": "double", "smithy.api#PrimitiveDouble": "double",
}

// restatedTypes gives api-2.json's word for the types that it lacks.
var restatedTypes = map[string]string{"enum": "string", "intEnum": "integer", "set": "list", "union": "structure"}

func (s *smithyShape) namedInGo() bool {
	return slices.Contains([]string{"structure", "union", "enum", "operation", "resource"}, s.Type) || len(s.Traits.Enum) > 0
}

func (r *smithyReader) readShape(id string) {
	from := r.Shapes[id]
	traits := from.Traits
	shape := apiShape{
		Type:          cmp.Or(restatedTypes[from.Type], from.Type),
		Member:        r.member(id, from.Member),
		Key:           r.member(id, from.Key),
		Value:         r.member(id, from.Value),
		bounds:        traits.Length.or(traits.Range),
		Error:         apiError{Code: traits.QueryError.Code, HTTPStatusCode: cmp.Or(traits.QueryError.Status, traits.HTTPError)},
		Pattern:       traits.Pattern,
		Sensitive:     traits.Sensitive != nil,
		Deprecated:    traits.Deprecated != nil,
		Union:         from.Type == "union",
		Streaming:     traits.Streaming != nil,
		EventStream:   traits.Streaming != nil && from.Type == "union",
		Documentation: traits.Documentation,
	}
	for _, entry := range traits.Enum {
		shape.Enum = append(shape.Enum, entry.Value)
	}
	if from.Type == "enum" {
		for _, name := range r.order.Shapes[id].Members {
			value := name
			_ = json.Unmarshal(from.Members[name].traits().EnumValue, &value) // Without the trait, the name is the value.
			shape.Enum = append(shape.Enum, value)
		}
	}
	if shape.Type == "structure" {
		shape.Members = map[string]apiRef{}
		for _, name := range sortedKeys(from.Members) {
			shape.Members[name] = r.member(id, from.Members[name])
			if from.Members[name].traits().Required != nil {
				shape.Required = append(shape.Required, name)
			}
		}
	}
	r.api.Shapes[r.names[id]] = shape
}

func (r *smithyReader) member(owner string, from smithyRef) apiRef {
	traits := from.traits()
	return apiRef{
		Shape:            r.name(owner, from, ""),
		bounds:           traits.Length.or(traits.Range),
		Sensitive:        traits.Sensitive != nil,
		IdempotencyToken: traits.IdempotencyToken != nil,
		Deprecated:       traits.Deprecated != nil,
		Documentation:    traits.Documentation,
	}
}

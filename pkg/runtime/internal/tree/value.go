// Package tree is an immutable JSON value with paths. It lets one planner serve every kind,
// and keeps untyped data out of the rest of the runtime.
package tree

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"
)

// Value is a JSON value. The zero Value is absent; JSON's null is absent too.
type Value struct{ raw any }

// String returns a text value.
func String(text string) Value { return Value{text} }

// List returns a list of items, which exists even when empty.
func List(items ...Value) Value {
	raw := make([]any, len(items))
	for i, item := range items {
		raw[i] = item.raw
	}
	return Value{raw}
}

// Object returns an object with no fields.
func Object() Value { return Value{map[string]any{}} }

// ObjectOf returns an object with the fields.
func ObjectOf(fields map[string]Value) Value {
	raw := make(map[string]any, len(fields))
	for key, field := range fields {
		raw[key] = field.raw
	}
	return Value{raw}
}

// Of views a Kubernetes object. The object must not change while the view is in use.
func Of(object *unstructured.Unstructured) Value { return Value{object.Object} }

// Parse reads JSON text, keeping integers exact.
func Parse(text string) (Value, error) {
	var v Value
	err := kjson.UnmarshalCaseSensitivePreserveInts([]byte(text), &v.raw)
	return v, err
}

// MustParse is Parse for text that the program itself holds.
func MustParse(text string) Value {
	v, err := Parse(text)
	if err != nil {
		panic(fmt.Sprintf("parsing %q: %v", text, err))
	}
	return v
}

// Encode converts a typed value.
func Encode[T any](typed T) (Value, error) {
	text, err := json.Marshal(typed)
	if err != nil {
		return Value{}, err
	}
	return Parse(string(text))
}

// Decode converts to a typed value, passing over fields that T lacks.
func Decode[T any](v Value) (*T, error) {
	typed := new(T)
	return typed, kjson.UnmarshalCaseSensitivePreserveInts([]byte(v.JSON()), typed)
}

// DecodeStrict converts to a typed value, and refuses fields that T lacks.
func DecodeStrict[T any](v Value) (*T, error) {
	typed := new(T)
	unknown, err := kjson.UnmarshalStrict([]byte(v.JSON()), typed, kjson.DisallowUnknownFields)
	return typed, errors.Join(append(unknown, err)...)
}

// Exists reports whether there is a value.
func (v Value) Exists() bool { return v.raw != nil }

// IsObject reports whether v is a JSON object.
func (v Value) IsObject() bool { _, ok := v.raw.(map[string]any); return ok }

// IsList reports whether v is a JSON array.
func (v Value) IsList() bool { _, ok := v.raw.([]any); return ok }

// IsString reports whether v is a JSON string.
func (v Value) IsString() bool { _, ok := v.raw.(string); return ok }

// IsZero reports whether v is absent, false, 0, "", an empty list, or an object of such values.
// AWS leaves these out of replies freely.
func (v Value) IsZero() bool {
	switch raw := v.raw.(type) {
	case nil:
		return true
	case []any:
		return len(raw) == 0
	case map[string]any:
		for _, field := range raw {
			if !(Value{field}).IsZero() {
				return false
			}
		}
		return true
	default:
		return reflect.ValueOf(raw).IsZero()
	}
}

// Text returns a string as it is, "" if absent, and anything else as JSON.
func (v Value) Text() string {
	if text, ok := v.raw.(string); ok || v.raw == nil {
		return text
	}
	return v.JSON()
}

// JSON returns compact JSON with sorted keys.
func (v Value) JSON() string {
	text, _ := json.Marshal(v.raw) // A Value only ever holds what JSON decoded to.
	return string(text)
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.raw) }

// Digest returns a short hash of the value.
func (v Value) Digest() string {
	sum := sha256.Sum256([]byte(v.JSON()))
	return hex.EncodeToString(sum[:8])
}

// Equal reports whether two values are exactly the same.
func (v Value) Equal(other Value) bool { return reflect.DeepEqual(v.raw, other.raw) }

// Items returns a list's items; nil for anything else.
func (v Value) Items() []Value {
	raw, _ := v.raw.([]any)
	var items []Value
	for _, item := range raw {
		items = append(items, Value{item})
	}
	return items
}

// Keys returns an object's keys, sorted; nil for anything else.
func (v Value) Keys() []string {
	raw, _ := v.raw.(map[string]any)
	return slices.Sorted(maps.Keys(raw))
}

// Field returns the value under one key, which may hold dots.
func (v Value) Field(key string) Value {
	raw, _ := v.raw.(map[string]any)
	return Value{raw[key]}
}

// WithField returns a copy with one key set, or removed if the value is absent.
func (v Value) WithField(key string, value Value) Value {
	old, _ := v.raw.(map[string]any)
	if _, has := old[key]; !has && !value.Exists() {
		return v
	}
	raw := make(map[string]any, len(old)+1)
	maps.Copy(raw, old)
	if value.Exists() {
		raw[key] = value.raw
	} else {
		delete(raw, key)
	}
	return Value{raw}
}

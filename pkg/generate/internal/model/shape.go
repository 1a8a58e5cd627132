package model

import "strconv"

// Kind is the sort of value that a shape holds.
type Kind int

// The kinds of shape. Stream covers io.Reader and event streams.
const (
	String Kind = iota
	Enum
	Bool
	Int8
	Int16
	Int32
	Int64
	Float32
	Float64
	Time
	Blob
	Document
	List
	Map
	Struct
	Union
	Stream
)

var kindNames = [...]string{
	String: "string", Enum: "enum", Bool: "bool",
	Int8: "int8", Int16: "int16", Int32: "int32", Int64: "int64",
	Float32: "float32", Float64: "float64",
	Time: "time", Blob: "blob", Document: "document",
	List: "list", Map: "map", Struct: "struct", Union: "union", Stream: "stream",
}

// String returns the kind in lower case. For strings, booleans and numbers that is the Go type.
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// Shape is a type of the API. Named shapes are shared and may be recursive;
// every other shape belongs to one member.
type Shape struct {
	Kind Kind
	// Name is the SDK's Go type name for an Enum, Struct or Union.
	Name string
	// TopLevel says that the type is in the service package, not in types.
	TopLevel bool
	Doc      string
	// Members of a Struct or Union, sorted by name.
	Members []*Member
	// Elem is the element of a List or the value of a Map.
	Elem *Shape
	// ElemPointer says that the Go type is []*T or map[string]*T.
	ElemPointer bool
	// Values of an Enum, in the SDK's order.
	Values []string
	// Keys of a Map whose key is an enum.
	Keys []string
}

// Member returns the member with exactly this SDK name, or nil.
func (s *Shape) Member(name string) *Member {
	if s == nil {
		return nil
	}
	for _, m := range s.Members {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// Member is a field of a struct or a variant of a union.
type Member struct {
	// Name is the SDK's field name; for a union, the X of <Union>Member<X>.
	Name  string
	Shape *Shape
	// Pointer says that the SDK's field, or a variant's Value, is *T.
	Pointer  bool
	Required bool
	// Sensitive says that the model so marks the member, its type, or the
	// elements or keys of its list or map.
	Sensitive        bool
	IdempotencyToken bool
	Deprecated       bool
	// OnlyARN says that the pattern of its type admits nothing but an ARN.
	OnlyARN bool
	// Doc is plain text, with a blank line between paragraphs.
	Doc string
	// Limits describes the model's minimum and maximum, if it has any.
	Limits string
	// Most is that maximum; 0 if the model gives none.
	Most int
}

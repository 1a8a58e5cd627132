package model

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

var kindsByGoType = map[string]Kind{
	"string": String, "bool": Bool,
	"int8": Int8, "int16": Int16, "int32": Int32, "int64": Int64,
	"float32": Float32, "float64": Float64,
	"time.Time": Time, "document.Interface": Document,
	"io.Reader": Stream, "io.ReadCloser": Stream,
}

// typeReader turns the SDK's Go types into shapes. It keeps the first error.
type typeReader struct {
	src    *sdkSource
	shapes map[string]*Shape
	// variants lists the <Union>Member<X> types of each union, and unionOf is its inverse.
	variants map[string][]string
	unionOf  map[string]string
	err      error
}

func newTypeReader(src *sdkSource, shapes map[string]*Shape) *typeReader {
	r := &typeReader{src: src, shapes: shapes, variants: map[string][]string{}, unionOf: map[string]string{}}
	for key := range src.types.funcs {
		if variant, union, ok := strings.Cut(key, ".is"); ok {
			r.unionOf[variant] = union
			if strings.HasPrefix(variant, union+"Member") {
				r.variants[union] = append(r.variants[union], variant)
			}
		}
	}
	return r
}

func (r *typeReader) readTypesPackage() {
	for _, name := range sortedKeys(r.src.types.types) {
		if ast.IsExported(name) && r.unionOf[name] == "" && !r.src.isError(name) {
			r.named(name)
		}
	}
}

func (r *typeReader) topLevel(name string) *Shape {
	decl := r.src.service.types[name]
	shape := &Shape{Kind: Struct, Name: name, TopLevel: true, Doc: readComment(decl.doc).text}
	r.addFields(shape, decl, "ResultMetadata")
	return shape
}

// named returns the shape of a type in the types package, or nil if there is no such type.
func (r *typeReader) named(name string) *Shape {
	if shape := r.shapes[name]; shape != nil {
		return shape
	}
	decl, ok := r.src.types.types[name]
	if !ok {
		return nil
	}
	// An enum of integers is an alias of int32.
	if kind, ok := kindsByGoType[dottedName(decl.expr)]; ok && kind != String {
		return &Shape{Kind: kind}
	}
	shape := &Shape{Name: name, Doc: readComment(decl.doc).text}
	r.shapes[name] = shape
	switch decl.expr.(type) {
	case *ast.StructType:
		shape.Kind = Struct
		r.addFields(shape, decl, "ErrorCodeOverride")
	case *ast.InterfaceType:
		shape.Kind = Union
		r.addVariants(shape)
	default:
		if dottedName(decl.expr) != "string" {
			r.unsupported(decl.expr)
		}
		shape.Kind = Enum
		shape.Values = stringLiterals(r.src.types.body(name + ".Values"))
	}
	return shape
}

// addFields skips one field that belongs to the SDK and not to the API.
func (r *typeReader) addFields(shape *Shape, decl sdkType, skip string) {
	for _, field := range decl.fields() {
		for _, name := range field.Names {
			if name.IsExported() && name.Name != skip {
				shape.Members = append(shape.Members, r.member(name.Name, field.Type, field.Doc))
			}
		}
	}
	sortMembers(shape)
}

func (r *typeReader) addVariants(union *Shape) {
	for _, variant := range r.variants[union.Name] {
		decl := r.src.types.types[variant]
		for _, field := range decl.fields() {
			if len(field.Names) == 1 && field.Names[0].Name == "Value" {
				union.Members = append(union.Members, r.member(strings.TrimPrefix(variant, union.Name+"Member"), field.Type, decl.doc))
			}
		}
	}
	sortMembers(union)
}

func (r *typeReader) member(name string, goType ast.Expr, doc *ast.CommentGroup) *Member {
	comment := readComment(doc)
	m := &Member{Name: name, Doc: comment.text, Required: comment.required, Deprecated: comment.deprecated}
	m.Shape, m.Pointer = r.shape(goType)
	return m
}

func (r *typeReader) shape(goType ast.Expr) (shape *Shape, pointer bool) {
	switch t := goType.(type) {
	case *ast.StarExpr:
		shape, _ = r.shape(t.X)
		return shape, true
	case *ast.ArrayType:
		if dottedName(t.Elt) == "byte" {
			return &Shape{Kind: Blob}, false
		}
		shape = &Shape{Kind: List}
		shape.Elem, shape.ElemPointer = r.shape(t.Elt)
		return shape, false
	case *ast.MapType:
		shape = &Shape{Kind: Map}
		shape.Elem, shape.ElemPointer = r.shape(t.Value)
		return shape, false
	}
	name := dottedName(goType)
	if kind, ok := kindsByGoType[name]; ok {
		return &Shape{Kind: kind}, false
	}
	if shape = r.named(strings.TrimPrefix(name, "types.")); shape != nil {
		return shape, false
	}
	r.unsupported(goType)
	return &Shape{}, false
}

func (r *typeReader) unsupported(goType ast.Expr) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: unsupported Go type %s", r.src.fset.Position(goType.Pos()), types.ExprString(goType))
	}
}

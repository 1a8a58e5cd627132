package model

import (
	"cmp"
	"slices"
	"strings"
)

// deriver builds a service from its model alone, by the SDK's usual rules.
type deriver struct {
	svc  *Service
	api  *apiModel
	docs *apiDocs
	// modelNames maps each Go type name to the shape that took it.
	modelNames map[string]string
	// unfilled queues named shapes, so that a long chain of them costs no stack.
	unfilled []string
	err      error
}

func derive(svc *Service, api *apiModel) error {
	d := &deriver{svc: svc, api: api, docs: &apiDocs{}, modelNames: map[string]string{}}
	if err := readCompanion(api, "docs-2.json", d.docs); err != nil {
		return err
	}
	for _, name := range sortedKeys(api.Operations) {
		op, goName := api.Operations[name], exported(name)
		svc.Operations[goName] = &Operation{
			Name:   goName,
			Doc:    htmlToText(cmp.Or(d.docs.Operations[name], op.Documentation)),
			Input:  d.topLevel(goName+"Input", op.Input),
			Output: d.topLevel(goName+"Output", op.Output),
			Errors: api.errorsOf(op),
		}
		svc.Errors = append(svc.Errors, svc.Operations[goName].Errors...)
	}
	svc.Errors = sortErrors(svc.Errors)
	for len(d.unfilled) > 0 {
		name := d.unfilled[0]
		d.unfilled = d.unfilled[1:]
		d.fill(svc.Shapes[exported(name)], name)
	}
	if d.err != nil {
		return d.err
	}
	return readPaginators(api, svc)
}

func (d *deriver) topLevel(goName string, ref *apiRef) *Shape {
	shape := &Shape{Kind: Struct, Name: goName, TopLevel: true}
	if ref != nil {
		d.fill(shape, ref.Shape)
	}
	return shape
}

func (d *deriver) fill(shape *Shape, name string) {
	from := d.api.Shapes[name]
	shape.Doc = htmlToText(cmp.Or(d.docs.Shapes[name].Base, from.Documentation))
	if shape.Kind == Enum {
		shape.Values = from.Enum
		return
	}
	for _, memberName := range sortedKeys(from.Members) {
		ref := from.Members[memberName]
		docs := d.docs.Shapes[ref.Shape]
		m := &Member{
			Name:       exported(memberName),
			Shape:      d.shape(ref),
			Required:   slices.Contains(from.Required, memberName),
			Deprecated: ref.Deprecated || d.api.Shapes[ref.Shape].Deprecated,
			Doc:        htmlToText(cmp.Or(docs.Refs[name+"$"+memberName], ref.Documentation, docs.Base)),
		}
		m.Pointer = shape.Kind == Struct && isPointerField(m.Shape.Kind)
		d.api.markMember(shape, m, name, ref)
		shape.Members = append(shape.Members, m)
	}
	sortMembers(shape)
}

func (d *deriver) shape(ref apiRef) *Shape {
	from := d.api.Shapes[ref.Shape]
	switch kind := kindOf(ref, from); kind {
	case Enum, Struct, Union:
		return d.named(kind, ref.Shape)
	case List:
		return &Shape{Kind: List, Elem: d.shape(from.Member)}
	case Map:
		shape := &Shape{Kind: Map, Elem: d.shape(from.Value)}
		if key := d.shape(from.Key); key.Kind == Enum {
			shape.Keys = d.api.Shapes[from.Key.Shape].Enum
		}
		return shape
	default:
		return &Shape{Kind: kind}
	}
}

func (d *deriver) named(kind Kind, name string) *Shape {
	goName := exported(name)
	if other, taken := d.modelNames[goName]; !taken {
		d.modelNames[goName] = name
		d.svc.Shapes[goName] = &Shape{Kind: kind, Name: goName}
		d.unfilled = append(d.unfilled, name)
	} else if other != name && d.err == nil {
		d.err = d.api.file.errorAt([]string{"shapes", name}, "shapes %q and %q are both %s in Go", other, name, goName)
	}
	return d.svc.Shapes[goName]
}

func kindOf(ref apiRef, shape apiShape) Kind {
	kind := kindsByModelType[shape.Type]
	switch {
	case shape.EventStream, kind == Blob && (shape.Streaming || ref.Streaming):
		return Stream
	case kind == Struct && shape.Document:
		return Document
	case kind == Struct && shape.Union:
		return Union
	case kind == String && len(shape.Enum) > 0:
		return Enum
	}
	return kind
}

func isPointerField(kind Kind) bool {
	switch kind {
	case Enum, Blob, Document, List, Map, Union, Stream:
		return false
	}
	return true
}

func sortMembers(shape *Shape) {
	slices.SortFunc(shape.Members, func(a, b *Member) int { return strings.Compare(a.Name, b.Name) })
}

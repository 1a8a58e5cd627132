package infer

import (
	"cmp"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// specMember is a field of spec, at any depth, with the member that it was made from.
type specMember struct {
	path   string
	field  *api.Field
	member *model.Member
	// holder is the struct that has the field, and outer the field that holds that; nil at the top.
	holder *api.Struct
	outer  *specMember
}

// specMembers returns the fields of spec that hold a value of AWS's, parents first.
func (g *guess) specMembers() []*specMember {
	var found []*specMember
	var visit func(holder *api.Struct, path string, outer *specMember)
	visit = func(holder *api.Struct, path string, outer *specMember) {
		for _, field := range holder.Fields {
			at := &specMember{path: path + "." + field.JSON, field: field, holder: holder, outer: outer}
			if at.member = g.memberOf(at); at.member == nil || !bind.HoldsValue(field) {
				continue
			}
			found = append(found, at)
			if inner, suffix := field.Type.Innermost(); inner.Struct != nil && !field.Recursive {
				visit(inner.Struct, at.path+suffix, at)
			}
		}
	}
	visit(g.draft.Spec, "spec", nil)
	return found
}

func (g *guess) memberOf(at *specMember) *model.Member {
	if len(at.field.Members) == 0 {
		return nil
	}
	if at.outer != nil {
		return at.holder.Shape.Member(at.field.Members[0])
	}
	operation, _, _ := strings.Cut(g.config.Fields[at.path].From, ".")
	if g.read != nil && operation == g.read.Name && g.choosesFields() {
		return g.resource.Path.Shape().Member(at.field.Members[0])
	}
	return deref.OrZero(cmp.Or(g.service.Operations[operation], g.create)).Input.Member(at.field.Members[0])
}

// property returns the path as CloudFormation would spell it.
func (at *specMember) property() string {
	if at.outer == nil {
		return at.member.Name
	}
	return at.outer.property() + "." + at.member.Name
}

// holdsFreeText reports whether the member is a string that is no enum, or a list of such.
func (at *specMember) holdsFreeText() bool {
	shape := at.member.Shape
	if shape.Kind == model.List {
		shape = shape.Elem
	}
	return shape.Kind == model.String && !at.field.Type.IsSecret()
}

// summary returns the first paragraph of the member's docs.
func (at *specMember) summary() string {
	summary, _, _ := strings.Cut(at.member.Doc, "\n")
	return summary
}

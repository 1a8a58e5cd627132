package resolve

import (
	"cmp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// The members of a write that sets one attribute.
const (
	attributeName  = "AttributeName"
	attributeValue = "AttributeValue"
)

// attributeKeys returns the keys of a member that is the kind's map of attributes; nil for any other.
func (b *builder) attributeKeys(member *model.Member) []string {
	switch {
	case member == nil || !b.isAttributes(member):
		return nil
	case len(member.Shape.Keys) > 0:
		return member.Shape.Keys
	}
	return slices.Concat(b.config.Attributes.Spec, b.config.Attributes.Status)
}

func (b *builder) isAttribute(field *api.Field, member *model.Member) bool {
	return len(field.Members) > 0 && slices.Contains(b.attributeKeys(member), field.Members[0])
}

// describeAttribute takes a key's description from the first operation that has one.
func (b *builder) describeAttribute(member *model.Member, key string) string {
	doc := api.DescribeKey(member.Doc, key)
	var others []*model.Member
	if set := b.firstOperation("Set" + b.noun + "Attributes"); set != nil {
		others = set.Input.Members
	}
	if b.read != nil {
		others = slices.Concat(others, b.read.Output.Members)
	}
	for _, other := range others {
		doc = cmp.Or(doc, api.DescribeKey(other.Doc, key))
	}
	return doc
}

func (b *builder) setsOneAttribute(input *model.Shape, field *api.Field) bool {
	return b.config.Attributes != nil && input.Member(attributeName) != nil && input.Member(attributeValue) != nil &&
		b.isAttribute(field, b.create.Input.Member(b.config.Attributes.Member))
}

// singleAttribute fills the name or the value in the write of a step that has one attribute.
func (b *builder) singleAttribute(input *model.Shape, member *model.Member, what sending) (Place, bool) {
	if len(what.fields) != 1 || !b.setsOneAttribute(input, what.fields[0]) {
		return Place{}, false
	}
	if member.Name == attributeName {
		return Place{Root: Constant, Type: api.Text, Texts: what.fields[0].Members[:1]}, true
	}
	return placeOf(Spec, what.fields[0]), member.Name == attributeValue
}

// inferAttributeSteps gives each attribute a step, if the operation sets one at a time.
func (b *builder) inferAttributeSteps(operation *model.Operation) error {
	for _, field := range b.valueFields() {
		if path := placeOf(Spec, field).Path(); b.lacksUpdate(path) && b.setsOneAttribute(operation.Input, field) {
			update, err := b.step(config.Update{Step: []string{path}, Write: &config.Binding{Operation: operation.Name}}, config.Pos{})
			if err != nil {
				return err
			}
			b.kind.Updates = append(b.kind.Updates, update)
		}
	}
	return nil
}

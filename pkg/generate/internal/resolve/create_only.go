package resolve

import (
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// inferImmutable reports whether config leaves it to the model to say that AWS cannot change a
// field, and the model does say so.
func (b *builder) inferImmutable(field *api.Field) bool {
	if !b.shared.InferImmutable {
		return false
	}
	for _, operation := range b.service.Operations {
		if b.mayChangeResource(operation) && mentions(operation.Input, field) {
			return false
		}
	}
	b.shared.used["inferImmutable"] = true
	return true
}

// mayChangeResource errs towards yes, which leaves the decision on a field to a person.
func (b *builder) mayChangeResource(operation *model.Operation) bool {
	starts := func(verbs ...string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(operation.Name, verb) })
	}
	creates := operation == b.create || slices.ContainsFunc(b.kind.Alternatives, func(a Alternative) bool { return a.Create.Operation == operation })
	if creates || starts("Get", "Describe", "List") || starts("Create", "Copy", "Restore") && !starts("Create"+b.noun+"Version") {
		return false
	}
	return strings.Contains(operation.Name, b.noun) || slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool {
		_, addresses := b.identityFor(member)
		return addresses
	})
}

// neverReported reports whether nothing in the read's output could be a field's value.
func (b *builder) neverReported(field *api.Field) bool {
	return b.read != nil && !mentions(b.read.Output, field)
}

// mentions reports whether a member at any depth has a field's name in its own, as NewPath has
// Path and AddSubnetIds has SubnetId. A field with no member could be anywhere.
func mentions(shape *model.Shape, field *api.Field) bool {
	seen := map[*model.Shape]bool{}
	var search func(shape *model.Shape, name string) bool
	search = func(shape *model.Shape, name string) bool {
		if shape == nil || seen[shape] {
			return false
		}
		seen[shape] = true
		return search(shape.Elem, name) || slices.ContainsFunc(shape.Members, func(member *model.Member) bool {
			return strings.Contains(strings.ToLower(member.Name), name) || search(member.Shape, name)
		})
	}
	for _, member := range field.Members {
		for _, name := range []string{member, flect.Singularize(member)} {
			if clear(seen); search(shape, strings.ToLower(name)) {
				return true
			}
		}
	}
	return len(field.Members) == 0
}

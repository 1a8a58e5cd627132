package infer

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// spreads reports whether an operation is named for an object or for one value in it, and so may take its values one
// by one. The main update does so for the object that is named for the kind.
func (s stepSearch) spreads(field *api.Field, operation *model.Operation) bool {
	if field.Type.Struct == nil || field.Type.Struct.Union {
		return false
	}
	if s.isMain(operation) {
		return s.noun.IsNamedIn(field.Members[0])
	}
	_, subject := naming.SplitVerb(operation.Name)
	part := strings.TrimPrefix(subject, s.noun.Word)
	return s.choosesFields() && (field.Is(subject) || field.Is(part) ||
		s.noun.IsNamedIn(field.Members[0]) && operation.Input.Member(part) != nil &&
			slices.ContainsFunc(field.Type.Struct.Fields, func(inner *api.Field) bool { return inner.Is(part) }))
}

// inputsInBatch maps a field where an operation changes several resources at once, each by an item that has only
// its key and that field; nil if the operation is no such thing.
func (s stepSearch) inputsInBatch(field *api.Field, input *model.Shape) map[string]string {
	key := s.draft.OwnKey()
	if len(input.Members) != 1 || input.Members[0].Shape.Kind != model.List || key == nil || !s.choosesFields() {
		return nil
	}
	list, item := input.Members[0], input.Members[0].Shape.Elem
	value := api.MemberFor(field, item)
	address := slices.IndexFunc(item.Members, func(member *model.Member) bool {
		place, addresses := s.draft.IdentityFor(member)
		return addresses && place.Path() == key.Path()
	})
	if value == nil || address < 0 || len(item.Members) != 2 {
		return nil
	}
	return map[string]string{
		list.Name + "[0]." + item.Members[address].Name: key.String(),
		list.Name + "[0]." + value.Name:                 bind.PlaceOf(bind.Spec, field).Path(),
	}
}

package resolve

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Swap is a list of strings that a write takes as what to add and what to remove.
type Swap struct {
	Field       *api.Field
	Add, Remove *model.Member
}

// inferSwaps pairs the lists that a write has no member for with its members AddX and RemoveX.
// A hook may be filling those, and only exact text shows what is new.
func (b *builder) inferSwaps(write *Binding, fields []*api.Field) {
	if write.hooked() {
		return
	}
	takesStrings := func(member *model.Member) bool {
		return member != nil && member.Shape.Kind == model.List && !member.Shape.ElemPointer && member.Shape.Elem.Kind == model.String && len(member.Shape.Elem.Values) == 0
	}
	for _, field := range fields {
		path := placeOf(Spec, field).Path()
		cfg := b.config.Fields[path]
		if write.sends(path) || cfg.Compare+cfg.Equal != "" || cfg.WriteOnly || !field.Type.IsList() || !field.Type.Elem.IsText() || field.Type.Elem.Form != api.Plain {
			continue
		}
		input := write.Operation.Input
		if i := slices.IndexFunc(field.Members, func(name string) bool {
			return takesStrings(input.Member("Add"+name)) && takesStrings(input.Member("Remove"+name))
		}); i >= 0 {
			write.Swaps = append(write.Swaps, Swap{field, input.Member("Add" + field.Members[i]), input.Member("Remove" + field.Members[i])})
			write.Covers = append(write.Covers, path)
		}
	}
}

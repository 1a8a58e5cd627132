package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// sending says what, besides the identity, an operation's input may be filled from by name.
type sending struct {
	fields []*api.Field
	// collection is the field whose items are sent.
	collection *api.Field
	// adds is set for the write that adds them.
	adds bool
	// tags is Tags, TagKeys or empty; addressed is set for any tagging operation.
	tags      Root
	addressed bool
	create    bool
	// search is set when the identity is what the operation is to find out.
	search bool
}

func (mp *mapper) bindInputs(binding *Binding, cfg config.Binding, what sending, pos config.Pos) error {
	if err := mp.bindConfiguredInputs(binding, cfg, what, pos); err != nil {
		return err
	}
	input := binding.Operation.Input
	// Where one member takes the items whole, the input's other members are not an item's fields.
	whole := what.collection != nil && (api.MemberFor(what.collection, input) != nil ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool {
			return m.Place.Root == Item && len(m.Place.Fields) == 0 || m.Place.Path() == PlaceOf(Spec, what.collection).Path()
		}))
	var matched []Mapping
	for _, member := range input.Members {
		exact := binding.FillsMember(member)
		within := slices.ContainsFunc(binding.Inputs,
			func(m Mapping) bool { return len(m.SDK.Segments) > 0 && m.SDK.Segments[0].Member == member })
		if exact || within && !what.create || what.create && mp.omitted(member.Name) || mp.withholds(cfg, member) {
			continue
		}
		mappings, err := mp.matchInput(input, member, what, whole)
		if err != nil {
			return err
		}
		// The SDK makes up a token where it is given none.
		if len(mappings) == 0 && member.Required && !within && cfg.Before == "" && !member.IdempotencyToken {
			return pos.Errorf("%s needs %s, and no field supplies it; map it under input", binding.Operation.Name, member.Name)
		}
		matched = append(matched, mappings...)
	}
	binding.Inputs = append(matched, binding.Inputs...)
	for _, mapping := range binding.Inputs {
		if root := mapping.Place.Root; root == Item || root == Key || root == Value {
			binding.Item = what.collection
		}
	}
	return cmp.Or(mp.bindFilters(binding, cfg.Filters, pos.In("filters")), trimPrefixes(binding, cfg.TrimPrefix, pos))
}

func trimPrefixes(binding *Binding, prefixes map[string]string, pos config.Pos) error {
	for _, member := range slices.Sorted(maps.Keys(prefixes)) {
		index := slices.IndexFunc(binding.Inputs, func(m Mapping) bool {
			return m.SDK.String() == member && m.Place.Root != Constant && m.Place.Type != nil &&
				m.Place.Type.IsText() && m.Place.Type.Form == api.Plain
		})
		if index < 0 {
			return pos.In("trimPrefix", member).Errorf("%s is sent no field that holds text", member)
		}
		binding.Inputs[index].Place.Prefix = prefixes[member]
	}
	return nil
}

// withholds reports whether omit keeps a part of the identity from a member, so that a list is searched for it.
func (mp *mapper) withholds(cfg config.Binding, member *model.Member) bool {
	_, takesIdentity := mp.IdentityFor(member)
	return takesIdentity && !member.Required && slices.Contains(cfg.Omit, member.Name)
}

func (mp *mapper) bindConfiguredInputs(binding *Binding, cfg config.Binding, what sending, pos config.Pos) error {
	for _, text := range slices.Sorted(maps.Keys(cfg.Input)) {
		mapping, err := mp.configuredInput(binding.Operation.Input, text, cfg.Input[text], what.collection,
			pos.In("input", text))
		if err != nil {
			return err
		}
		binding.Inputs = append(binding.Inputs, mapping)
	}
	for _, text := range slices.Sorted(maps.Keys(cfg.Constants)) {
		path, err := inputPath(binding.Operation.Input, text, pos.In("constants", text))
		if err != nil {
			return err
		}
		t, err := mp.registry.TypeOf(path.Shape())
		if err != nil {
			return err
		}
		literal := cfg.Constants[text]
		simple := t != nil &&
			(t.IsText() || t.Kind == model.Bool || t.Kind == model.Int32 || t.Kind == model.Int64 ||
				t.IsList() && t.Elem.IsText())
		simple = simple || path.Shape().Kind == model.Struct && literal.JSON == "{}"
		if _, fits := api.LiteralJSON(literal, cmp.Or(t, api.Text)); !simple || !fits {
			return pos.In("constants", text).
				Errorf("%s does not fit %s; a constant is a string, a boolean, an integer, a list of strings or {}",
					literal.JSON, text)
		}
		if !t.IsText() && !t.IsList() {
			literal.Texts = []string{literal.JSON}
		}
		binding.Inputs = append(binding.Inputs, Mapping{path, Place{Root: Constant, Type: t, Texts: literal.Texts}})
	}
	return nil
}

func (mp *mapper) configuredInput(
	input *model.Shape, member, source string, collection *api.Field, pos config.Pos,
) (Mapping, error) {
	path, err := inputPath(input, member, pos)
	if err != nil {
		return Mapping{}, err
	}
	place, err := mp.Place(source, collection, pos)
	if err != nil {
		return Mapping{}, err
	}
	if !CanSend(place, path.Shape()) {
		return Mapping{}, pos.Errorf("the type of %s does not fit %s", source, member)
	}
	return Mapping{path, place}, nil
}

// CanSend reports whether the value at a place fits a shape.
func CanSend(place Place, shape *model.Shape) bool {
	switch place.Root {
	case UsedBy:
		return false
	case Tags:
		return TagDialect(shape) != nil
	case TagKeys:
		return shape.Kind == model.List && (shape.Elem.Kind == model.String || TagDialect(shape) != nil)
	}
	return api.Convertible(place.Type, shape) ||
		shape.Kind == model.List && !shape.ElemPointer && place.Type.Elem == nil && api.Convertible(place.Type, shape.Elem)
}

// matchInput fills one member by its name.
func (mp *mapper) matchInput(input *model.Shape, member *model.Member, what sending, whole bool) ([]Mapping, error) {
	if source := mp.config.Input[member.Name]; source != "" {
		mp.used["input/"+member.Name] = true
		mapping, err := mp.configuredInput(input, member.Name, source, nil, mp.pos.In("input", member.Name))
		return []Mapping{mapping}, err
	}
	if mp.isAttributes(member) {
		var mappings []Mapping
		for _, field := range what.fields {
			sent := slices.ContainsFunc(mappings, func(m Mapping) bool { return m.Place.Fields[0] == field })
			if !sent && mp.isAttribute(field, member) && input.Member(field.Members[0]) == nil {
				mappings = append(mappings,
					Mapping{SDKPath{input, []Segment{{Member: member, Key: field.Members[0]}}}, PlaceOf(Spec, field)})
			}
		}
		return mappings, nil
	}
	if place, ok := mp.singleAttribute(input, member, what); ok {
		return []Mapping{{MemberPath(input, member), place}}, nil
	}
	place, ok := mp.sourceOf(member, what, whole)
	if !ok {
		return nil, nil
	}
	mp.useRename(member.Name)
	mappings := []Mapping{{MemberPath(input, member), place}}
	// A token in spec stands in for the runtime's.
	own := slices.IndexFunc(what.fields, func(field *api.Field) bool { return field.Is(member.Name) })
	if place.Root == Token &&
		own >= 0 {
		mappings = append(mappings, Mapping{MemberPath(input, member), PlaceOf(Spec, what.fields[own])})
	}
	return mappings, nil
}

func (mp *mapper) sourceOf(member *model.Member, what sending, whole bool) (Place, bool) {
	if what.create && IsToken(member) {
		return Place{Root: Token, Type: api.Text}, true
	}
	if place, ok := mp.IdentityFor(member); ok && (place.Root == Spec || !what.create && !what.search) {
		return place, true
	}
	// One operation may both add and remove tags, with a member for each.
	opposite := what.tags == TagKeys && strings.HasPrefix(member.Name, "Add")
	if place := (Place{Root: what.tags}); what.tags != "" && !opposite && strings.Contains(member.Name, "Tag") &&
		CanSend(place, member.Shape) {
		return place, true
	}
	for _, field := range what.fields {
		if field.Is(member.Name) && api.Convertible(field.Type, member.Shape) {
			return PlaceOf(Spec, field), true
		}
	}
	if place, ok := itemSource(what.collection, member, whole); ok {
		return place, true
	}
	if !member.Required || what.create {
		return Place{}, false
	}
	if place, ok := mp.AnyPlaceFor(member); ok || !what.addressed {
		return place, ok && (place.Root == Spec || !what.search)
	}
	return mp.tagAddress(member)
}

// tagAddress finds how an operation that tags any kind of resource is told which.
func (mp *mapper) tagAddress(member *model.Member) (Place, bool) {
	place := Place{Root: ARN, Type: api.Text}
	switch member.Name {
	case "Resource", "ResourceName":
		return place, mp.HasARN && CanSend(place, member.Shape)
	case "Resources", "ResourceId", "ResourceIds":
		place = mp.Identity[0]
		return place, len(mp.Identity) == 1 && CanSend(place, member.Shape)
	}
	return Place{}, false
}

// itemSource finds what of a collection's item a member takes.
func itemSource(collection *api.Field, member *model.Member, whole bool) (Place, bool) {
	if collection == nil {
		return Place{}, false
	}
	t := collection.Type
	switch {
	case collection.Is(member.Name) && api.Convertible(t, member.Shape):
		return PlaceOf(Spec, collection), true
	case t.Elem == nil:
		return Place{}, false
	case collection.Is(member.Name) && api.Convertible(t.Elem, member.Shape) && t.IsList():
		return Place{Root: Item, Type: t.Elem}, true
	case collection.Is(member.Name) && api.Convertible(t.Elem, member.Shape):
		return Place{Root: Value, Type: t.Elem}, true
	case t.IsList() && t.Elem.Struct != nil && (!whole || member.Required):
		for _, field := range t.Elem.Struct.Fields {
			if field.Is(member.Name) && api.Convertible(field.Type, member.Shape) {
				return PlaceOf(Item, field), true
			}
		}
	}
	return Place{}, false
}

// bindOmitted finds the members to clear once the input is filled.
func (mp *mapper) bindOmitted(binding *Binding, members []string, pos config.Pos) error {
	for _, text := range members {
		pos := pos.In("omit", text)
		member := binding.Operation.Input.Member(text)
		if member != nil &&
			mp.withholds(config.Binding{Omit: members}, member) {
			continue
		}
		path, err := inputPath(binding.Operation.Input, text, pos)
		if err != nil {
			return err
		}
		first, last := path.Segments[0], path.Segments[len(path.Segments)-1]
		if len(path.Segments) > 2 || first.Index != "" || last.Key != "" || last.Member.Required ||
			!last.Member.Pointer && last.Member.Shape.Kind != model.Enum {
			return pos.Errorf("%s must be a single optional value in the input, or in one of its structs", text)
		}
		if !binding.FillsMember(first.Member) {
			return pos.Errorf("%s is not sent anyway", text)
		}
		binding.Omitted = append(binding.Omitted, path)
	}
	return nil
}

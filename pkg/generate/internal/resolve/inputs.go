package resolve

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
	// tags is Tags, TagKeys or empty; addressed is set for any tagging operation.
	tags      Root
	addressed bool
	create    bool
	// search is set when the identity is what the operation is to find out.
	search bool
}

func (b *builder) bindInputs(binding *Binding, cfg config.Binding, what sending, pos config.Pos) error {
	if err := b.bindConfiguredInputs(binding, cfg, what, pos); err != nil {
		return err
	}
	input := binding.Operation.Input
	// Where one member takes the items whole, the input's other members are not an item's fields.
	whole := what.collection != nil && (api.MemberFor(what.collection, input) != nil ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool {
			return m.Place.Root == Item && len(m.Place.Fields) == 0 || m.Place.Path() == placeOf(Spec, what.collection).Path()
		}))
	var inferred []Mapping
	for _, member := range input.Members {
		exact := binding.fillsMember(member)
		within := slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return len(m.SDK.Segments) > 0 && m.SDK.Segments[0].Member == member })
		if exact || within && !what.create || what.create && b.omitted(member.Name) && (b.configured || !b.isToken(member)) {
			continue
		}
		mappings, err := b.inferInput(input, member, what, whole)
		if err != nil {
			return err
		}
		// The SDK makes up a token where it is given none.
		if len(mappings) == 0 && member.Required && !within && cfg.Before == "" && (b.configured || !member.IdempotencyToken) {
			return pos.Errorf("%s needs %s, and no field supplies it; map it under input", binding.Operation.Name, member.Name)
		}
		inferred = append(inferred, mappings...)
	}
	binding.Inputs = append(inferred, binding.Inputs...)
	for _, mapping := range binding.Inputs {
		if root := mapping.Place.Root; root == Item || root == Key || root == Value {
			binding.Item = what.collection
		}
	}
	return b.bindFilters(binding, cfg.Filters, pos.In("filters"))
}

func (p SDKPath) is(member *model.Member) bool {
	return len(p.Segments) == 1 && p.Segments[0] == Segment{Member: member}
}

func (b *builder) bindConfiguredInputs(binding *Binding, cfg config.Binding, what sending, pos config.Pos) error {
	for _, text := range slices.Sorted(maps.Keys(cfg.Input)) {
		mapping, err := b.configuredInput(binding.Operation.Input, text, cfg.Input[text], what.collection, pos.In("input", text))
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
		t, err := b.registry.TypeOf(path.Shape())
		if err != nil {
			return err
		}
		literal := cfg.Constants[text]
		simple := t != nil && (t.IsText() || t.Kind == model.Bool || t.Kind == model.Int32 || t.Kind == model.Int64 || t.IsList() && t.Elem.IsText())
		simple = simple || path.Shape().Kind == model.Struct && literal.JSON == "{}"
		if _, fits := api.LiteralJSON(literal, cmp.Or(t, api.Text)); !simple || !fits {
			return pos.In("constants", text).Errorf("%s does not fit %s; a constant is a string, a boolean, an integer, a list of strings or {}", literal.JSON, text)
		}
		if !t.IsText() && !t.IsList() {
			literal.Texts = []string{literal.JSON}
		}
		binding.Inputs = append(binding.Inputs, Mapping{path, Place{Root: Constant, Type: t, Texts: literal.Texts}})
	}
	return nil
}

func inputPath(input *model.Shape, text string, pos config.Pos) (SDKPath, error) {
	path, err := sdkPath(input, text, pos)
	if err == nil && (len(path.Segments) == 0 || path.Segments[len(path.Segments)-1].Index != "") {
		err = pos.Errorf("%s must end in a member's name", text)
	}
	return path, err
}

func (b *builder) configuredInput(input *model.Shape, member, source string, collection *api.Field, pos config.Pos) (Mapping, error) {
	path, err := inputPath(input, member, pos)
	if err != nil {
		return Mapping{}, err
	}
	place, err := b.place(source, collection, pos)
	if err != nil {
		return Mapping{}, err
	}
	if !canSend(place, path.Shape()) {
		return Mapping{}, pos.Errorf("the type of %s does not fit %s", source, member)
	}
	return Mapping{path, place}, nil
}

func canSend(place Place, shape *model.Shape) bool {
	switch place.Root {
	case UsedBy:
		return false
	case Tags:
		return TagDialect(shape) != nil
	case TagKeys:
		return shape.Kind == model.List && (shape.Elem.Kind == model.String || TagDialect(shape) != nil)
	}
	return api.Convertible(place.Type, shape) || shape.Kind == model.List && !shape.ElemPointer && place.Type.Elem == nil && api.Convertible(place.Type, shape.Elem)
}

// inferInput fills one member by its name.
func (b *builder) inferInput(input *model.Shape, member *model.Member, what sending, whole bool) ([]Mapping, error) {
	if source := b.config.Input[member.Name]; source != "" {
		b.used["input/"+member.Name] = true
		mapping, err := b.configuredInput(input, member.Name, source, nil, b.pos.In("input", member.Name))
		return []Mapping{mapping}, err
	}
	if b.isAttributes(member) {
		var mappings []Mapping
		for _, field := range what.fields {
			sent := slices.ContainsFunc(mappings, func(m Mapping) bool { return m.Place.Fields[0] == field })
			if !sent && b.isAttribute(field, member) && input.Member(field.Members[0]) == nil {
				mappings = append(mappings, Mapping{SDKPath{input, []Segment{{Member: member, Key: field.Members[0]}}}, placeOf(Spec, field)})
			}
		}
		return mappings, nil
	}
	if place, ok := b.singleAttribute(input, member, what); ok {
		return []Mapping{{memberPath(input, member), place}}, nil
	}
	place, ok := b.sourceOf(member, what, whole)
	if !ok {
		return nil, nil
	}
	b.used["rename/"+member.Name] = true
	mappings := []Mapping{{memberPath(input, member), place}}
	// A token in spec stands in for the runtime's.
	if own := slices.IndexFunc(what.fields, func(field *api.Field) bool { return field.Is(member.Name) }); place.Root == Token && own >= 0 {
		mappings = append(mappings, Mapping{memberPath(input, member), placeOf(Spec, what.fields[own])})
	}
	return mappings, nil
}

func (b *builder) sourceOf(member *model.Member, what sending, whole bool) (Place, bool) {
	if what.create && b.isToken(member) {
		return Place{Root: Token, Type: api.Text}, true
	}
	if place, ok := b.identityFor(member); ok && (place.Root == Spec || !what.create && !what.search) {
		return place, true
	}
	if place := (Place{Root: what.tags}); what.tags != "" && strings.Contains(member.Name, "Tag") && canSend(place, member.Shape) {
		return place, true
	}
	for _, field := range what.fields {
		if field.Is(member.Name) && api.Convertible(field.Type, member.Shape) {
			return placeOf(Spec, field), true
		}
	}
	if place, ok := itemSource(what.collection, member, whole); ok {
		return place, true
	}
	if place, ok := b.lockFor(member); ok && !what.create && !what.search {
		return place, true
	}
	if !member.Required || what.create {
		return Place{}, false
	}
	if place, ok := b.anyPlaceFor(member); ok || !what.addressed {
		return place, ok && (place.Root == Spec || !what.search)
	}
	return b.tagAddress(member)
}

// itemSource finds what of a collection's item a member takes.
func itemSource(collection *api.Field, member *model.Member, whole bool) (Place, bool) {
	if collection == nil {
		return Place{}, false
	}
	t := collection.Type
	switch {
	case collection.Is(member.Name) && api.Convertible(t, member.Shape):
		return placeOf(Spec, collection), true
	case t.Elem == nil:
		return Place{}, false
	case collection.Is(member.Name) && api.Convertible(t.Elem, member.Shape) && t.IsList():
		return Place{Root: Item, Type: t.Elem}, true
	case collection.Is(member.Name) && api.Convertible(t.Elem, member.Shape):
		return Place{Root: Value, Type: t.Elem}, true
	case t.IsList() && t.Elem.Struct != nil && (!whole || member.Required):
		for _, field := range t.Elem.Struct.Fields {
			if field.Is(member.Name) && api.Convertible(field.Type, member.Shape) {
				return placeOf(Item, field), true
			}
		}
	}
	return Place{}, false
}

// filterMember returns the input's list of {Name, Values}; nil if it has none.
func filterMember(input *model.Shape) *model.Member {
	for _, member := range input.Members {
		if item := member.Shape.Elem; strings.HasPrefix(member.Name, "Filter") && member.Shape.Kind == model.List && item.Kind == model.Struct {
			name, values := item.Member("Name"), item.Member("Values")
			if name != nil && values != nil && name.Shape.Kind == model.String && values.Shape.Kind == model.List && values.Shape.Elem.Kind == model.String {
				return member
			}
		}
	}
	return nil
}

func (b *builder) bindFilters(binding *Binding, filters map[string]string, pos config.Pos) error {
	for _, name := range slices.Sorted(maps.Keys(filters)) {
		place, err := b.place(filters[name], nil, pos.In(name))
		if err != nil {
			return err
		}
		member := filterMember(binding.Operation.Input)
		if member == nil || place.Type != api.Text && (place.Type == nil || place.Type.Kind != model.String || place.Type.Form != api.Plain) {
			return pos.In(name).Errorf("%s takes no filters, or %s is not a string", binding.Operation.Name, filters[name])
		}
		binding.Filters = append(binding.Filters, Filter{member, name, place})
	}
	return nil
}

// sends reports whether a binding's input carries a place's top-level field.
func (binding *Binding) sends(path string) bool {
	return slices.Contains(binding.Covers, path) ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return m.Place.Top() == path }) ||
		slices.ContainsFunc(binding.Filters, func(f Filter) bool { return f.Place.Top() == path })
}

func (binding *Binding) hooked() bool { return binding.Hook+binding.Before+binding.After != "" }

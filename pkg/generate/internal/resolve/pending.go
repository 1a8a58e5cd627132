package resolve

import "slices"

// Pending joins a spec field to the place in status that holds its value until AWS applies it.
type Pending struct{ Field, Value string }

func (b *builder) resolvePending() error {
	if b.config.Pending == "" {
		return nil
	}
	pos := b.pos.In("pending")
	place, err := b.place(b.config.Pending, nil, pos)
	if err != nil {
		return err
	}
	if place.Root != Status || place.First || place.Type.Struct == nil {
		return pos.Errorf("%s is not an object in status", b.config.Pending)
	}
	for _, field := range b.valueFields() {
		path := placeOf(Spec, field).Path()
		for _, value := range place.Type.Struct.Fields {
			if b.updateOf(path) != nil && (value.JSON == field.JSON || slices.ContainsFunc(value.Members, field.Is)) {
				b.kind.Pending = append(b.kind.Pending, Pending{path, place.Path() + "." + value.JSON})
			}
		}
	}
	if len(b.kind.Pending) == 0 {
		return pos.Errorf("%s holds no field that can be updated", b.config.Pending)
	}
	return nil
}

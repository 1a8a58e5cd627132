package resolve

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// resolveIdentity takes what the delete needs as what identifies the resource, unless config says.
func (b *builder) resolveIdentity() error {
	pos := b.pos.In("identity")
	for _, text := range b.config.Identity {
		place, err := b.place(text, nil, pos.In(text))
		if err != nil {
			return err
		}
		if place.Root != ARN && (len(place.Fields) == 0 || len(place.Fields) > 1 && place.Root != Spec || place.First) || !place.Type.IsText() {
			return pos.In(text).Errorf("%s cannot identify a resource: it must be arn, a string in spec, or a top-level string in status", text)
		}
		b.identity = append(b.identity, place)
	}
	if len(b.identity) == 0 && b.remove != nil && !b.configured {
		if err := b.inferIdentity(); err != nil {
			return err
		}
	}
	if len(b.identity) == 0 && b.remove != nil && b.configured {
		for _, member := range b.remove.Input.Members {
			if !member.Required {
				continue
			}
			place, ok := b.anyPlaceFor(member)
			if !ok || !place.Type.IsText() {
				return pos.Errorf("%s needs %s, which is no string that the create takes or returns; set identity", b.remove.Name, member.Name)
			}
			b.identity = append(b.identity, place)
		}
	}
	if len(b.identity) == 0 {
		return pos.Errorf("nothing shows what identifies a %s; set identity", b.kind.Name)
	}
	for _, place := range b.identity {
		b.kind.Identity = append(b.kind.Identity, place.Path())
		if place.Root != Spec {
			b.kind.Handles = append(b.kind.Handles, place.Path())
		}
	}
	return b.resolveIncarnation()
}

// named reports whether the user names the resource.
func (b *builder) named() bool {
	return !slices.ContainsFunc(b.identity, func(place Place) bool { return place.Root != Spec })
}

func (b *builder) isIdentity(path string) bool { return slices.Contains(b.kind.Identity, path) }

// anyPlaceFor finds the field, or the ARN, that a member stands for.
func (b *builder) anyPlaceFor(member *model.Member) (Place, bool) {
	for _, side := range []struct {
		root   Root
		fields []*api.Field
	}{{Spec, b.kind.Spec.Fields}, {Status, b.kind.Status.Fields}} {
		for _, field := range side.fields {
			if field.Is(member.Name) && api.Convertible(field.Type, member.Shape) {
				return placeOf(side.root, field), true
			}
		}
	}
	anyARN := b.namesARN(member.Name) || strings.EqualFold(member.Name, "ResourceArn")
	return Place{Root: ARN, Type: api.Text}, b.hasARN && anyARN && member.Shape.Kind == model.String
}

// identityFor finds the part of the identity that a member takes, alone or in a list.
func (b *builder) identityFor(member *model.Member) (Place, bool) {
	shape, candidates := member.Shape, []string{member.Name}
	if shape.Kind == model.List {
		shape, candidates = shape.Elem, []string{strings.TrimSuffix(member.Name, "s"), strings.TrimSuffix(member.Name, "es")}
	}
	for _, place := range b.identity {
		is := b.namesARN
		if members := b.wrapped[place.Path()]; members != nil {
			is = func(name string) bool { return containsFold(members, name) }
		} else if place.Root != ARN {
			is = place.Fields[0].Is
		}
		if slices.ContainsFunc(candidates, is) && api.Convertible(place.Type, shape) {
			return place, true
		}
	}
	return Place{}, false
}

var creationTimes = []string{"CreatedAt", "CreateDate", "CreatedDate", "CreatedTimestamp", "CreationDate", "CreationDateTime", "CreationTime"}

// resolveIncarnation finds what tells a named resource from a later one of the same name.
func (b *builder) resolveIncarnation() error {
	if text := b.config.Incarnation; text != "" {
		place, err := b.place(text, nil, b.pos.In("incarnation"))
		if err == nil && (place.Root != Status && place.Root != ARN || !b.named()) {
			err = b.pos.In("incarnation").Errorf("incarnation is a status field, of a kind that the user names, or its arn")
		}
		b.kind.Incarnation = place.Path()
		return err
	}
	for _, member := range append([]string{b.noun + "Id"}, creationTimes...) {
		for _, field := range b.kind.Status.Fields {
			// What only the create reports would make each read look like another resource.
			if field.Is(member) && b.named() && b.kind.Incarnation == "" && (b.configured || b.describes(b.read, b.resource, placeOf(Status, field))) {
				b.kind.Incarnation = placeOf(Status, field).Path()
			}
		}
	}
	return nil
}

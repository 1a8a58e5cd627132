package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func cutIndex(segment string) (name, index string) {
	for _, index := range []string{"[]", "[0]"} {
		if name, ok := strings.CutSuffix(segment, index); ok {
			return name, index
		}
	}
	return segment, ""
}

// sdkPath parses a path such as Reservations[0].Instances[].InstanceId or Attributes.Policy.
// A lone dot is the root itself.
func sdkPath(root *model.Shape, text string, pos config.Pos) (SDKPath, error) {
	path := SDKPath{Root: root}
	if text == "." {
		return path, nil
	}
	for segment := range strings.SplitSeq(text, ".") {
		name, index := cutIndex(segment)
		shape, last := path.Shape(), len(path.Segments)-1
		if shape.Kind == model.Map && index == "" && path.Segments[last].Member.Shape == shape {
			path.Segments[last].Key = name
			continue
		}
		if shape.Kind != model.Struct {
			return path, pos.Errorf("%s: what comes before %q is a %s, not a struct", text, name, shape.Kind)
		}
		member := shape.Member(name)
		if member == nil {
			return path, pos.Errorf("%s has no member %q%s", shape.Name, name, suggest.Hint(name, api.MemberNames(shape)))
		}
		if index != "" && (member.Shape.Kind != model.List || member.Shape.ElemPointer) {
			return path, pos.Errorf("%s: %s is not a list", text, name)
		}
		path.Segments = append(path.Segments, Segment{Member: member, Index: index})
	}
	return path, nil
}

func memberPath(root *model.Shape, member *model.Member) SDKPath {
	return SDKPath{Root: root, Segments: []Segment{{Member: member}}}
}

// each counts the lists that a path passes through item by item.
func (p SDKPath) each() int {
	count := 0
	for _, segment := range p.Segments {
		if segment.Index == "[]" {
			count++
		}
	}
	return count
}

var requestValues = map[Root]*api.Type{
	ARN: api.Text, Account: api.Text, Region: api.Text, Partition: api.Text, Token: api.Text, Owner: api.Text,
	UsedBy: {Kind: model.List, Elem: api.Text}, ForceDelete: {Kind: model.Bool}, Tags: nil, TagKeys: nil,
}

// place parses a path such as spec.cidrBlocks[0], item.id or arn. collection is the field that
// item, key and value draw on; nil outside a collection's writes.
func (b *builder) place(text string, collection *api.Field, pos config.Pos) (Place, error) {
	first, rest, _ := strings.Cut(text, ".")
	switch {
	case Change(first) == Added, Change(first) == Removed:
		return b.changePlace(Change(first), rest, pos)
	case Root(first) == Annotation:
		return b.annotationPlace(rest, pos)
	}
	roots := maps.Clone(requestValues)
	roots[Spec], roots[Status] = &api.Type{Kind: model.Struct, Struct: b.kind.Spec}, &api.Type{Kind: model.Struct, Struct: b.kind.Status}
	roots[Observed], roots[Desired] = roots[Spec], roots[Spec]
	switch {
	case collection == nil:
	case collection.Type.Kind == model.Map:
		roots[Key], roots[Value] = api.Text, collection.Type.Elem
	case collection.Type.IsList():
		roots[Item] = collection.Type.Elem
	}
	t, known := roots[Root(first)]
	if !known || rest == "" && slices.Contains([]Root{Spec, Status, Observed, Desired}, Root(first)) {
		return Place{}, pos.Errorf("%q is not a field of spec or status, nor one of %q", text, slices.Sorted(maps.Keys(roots)))
	}
	place := Place{Root: Root(first), Type: t}
	if rest == "" {
		return place, nil
	}
	for segment := range strings.SplitSeq(rest, ".") {
		name, index := cutIndex(segment)
		if place.First || place.Type == nil || place.Type.Struct == nil {
			return place, pos.Errorf("%s: %s has no fields that can be named here", text, place.Path())
		}
		field := place.Type.Struct.Field(name)
		if field == nil {
			return place, pos.Errorf("%s has no field %q%s", place.Path(), name, suggest.Hint(name, place.Type.Struct.Names()))
		}
		place.Fields, place.Type = append(place.Fields, field), field.Type
		if index != "" {
			if index != "[0]" || !field.Type.IsList() {
				return place, pos.Errorf("%s: only [0] can follow a field here, and only a list", text)
			}
			place.First, place.Type = true, field.Type.Elem
		}
	}
	return place, nil
}

// specField parses the path of a top-level spec field that holds a value.
func (b *builder) specField(text string, pos config.Pos) (*api.Field, error) {
	place, err := b.place(text, nil, pos)
	if err != nil {
		return nil, err
	}
	if place.Root != Spec || len(place.Fields) != 1 || place.First || place.Change != "" || !holdsValue(place.Fields[0]) {
		return nil, pos.Errorf("%s is not a top-level field of spec that holds a value", text)
	}
	return place.Fields[0], nil
}

// holdsValue leaves out references and tags, which the runtime takes out of spec.
func holdsValue(field *api.Field) bool {
	t := field.Type
	if t.Struct != nil && t.Struct.Shape == nil {
		t = t.Struct.Fields[0].Type
	}
	return field.Reference == nil && t.Form != api.TagsForm
}

// specPaths returns every field under spec by its path.
func (b *builder) specPaths() map[string]*api.Field {
	paths := map[string]*api.Field{}
	api.Walk(b.kind.Spec, "spec", func(path string, field *api.Field) { paths[path] = field })
	return paths
}

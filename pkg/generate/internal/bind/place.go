package bind

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Root says where a place starts.
type Root string

// The roots, as config spells them.
const (
	Spec        Root = "spec"
	Status      Root = "status"
	Observed    Root = "observed"
	Desired     Root = "desired"
	Annotation  Root = "annotation"
	UsedBy      Root = "usedBy"
	Item        Root = "item"
	Key         Root = "key"
	Value       Root = "value"
	ARN         Root = "arn"
	Account     Root = "account"
	Region      Root = "region"
	Partition   Root = "partition"
	Token       Root = "token"
	Owner       Root = "owner"
	ForceDelete Root = "forceDelete"
	Tags        Root = "tags"
	TagKeys     Root = "tagKeys"
	Constant    Root = "constant"
	Parent      Root = "parent"
)

// Place is a value on the Kubernetes side.
type Place struct {
	Root   Root
	Fields []*api.Field
	// First is set when the place is the first item of the last field.
	First bool
	// Type is nil for tags, whose form the SDK's shape decides.
	Type *api.Type
	// Texts holds a constant, or the items of one. For a flag, it holds the texts that mean true.
	// For an annotation, it holds the name.
	Texts []string
	// Change is set when the place stands for how a field differs from AWS, whose texts are compared as Compare says.
	Change  Change
	Compare string
	// Prefix is taken off the start of a text that is sent.
	Prefix string
}

// Path returns the place's path in an object.
func (p Place) Path() string {
	if p.Root == ARN {
		return api.ARNPath
	}
	path := string(p.Root)
	for _, field := range p.Fields {
		path += "." + field.JSON
	}
	return path
}

// String spells a field or the ARN as config does.
func (p Place) String() string {
	if p.Root == ARN {
		return string(ARN)
	}
	return p.Path()
}

// Top returns the path of the top-level field that holds the place.
func (p Place) Top() string {
	return Place{Root: p.Root, Fields: p.Fields[:min(1, len(p.Fields))]}.Path()
}

// PlaceOf returns the place of a top-level field.
func PlaceOf(root Root, field *api.Field) Place {
	return Place{Root: root, Fields: []*api.Field{field}, Type: field.Type}
}

var requestValues = map[Root]*api.Type{
	ARN: api.Text, Account: api.Text, Region: api.Text, Partition: api.Text, Token: api.Text, Owner: api.Text,
	UsedBy: {Kind: model.List, Elem: api.Text}, ForceDelete: {Kind: model.Bool}, Tags: nil, TagKeys: nil,
}

// Place parses a path such as spec.cidrBlocks[0], item.id or arn. collection is the field that
// item, key and value draw on; nil outside a collection's writes.
func (fs *Fields) Place(text string, collection *api.Field, pos config.Pos) (Place, error) {
	first, rest, _ := strings.Cut(text, ".")
	switch {
	case Change(first) == Added, Change(first) == Removed:
		return fs.changePlace(Change(first), rest, pos)
	case Root(first) == Annotation:
		return fs.annotationPlace(rest, pos)
	}
	roots := maps.Clone(requestValues)
	roots[Spec], roots[Status] = &api.Type{
		Kind: model.Struct, Struct: fs.Spec,
	}, &api.Type{
		Kind:   model.Struct,
		Struct: fs.Status,
	}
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
		return Place{}, pos.Errorf("%q is not a field of spec or status, nor one of %q", text,
			slices.Sorted(maps.Keys(roots)))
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
func (fs *Fields) specField(text string, pos config.Pos) (*api.Field, error) {
	place, err := fs.Place(text, nil, pos)
	if err != nil {
		return nil, err
	}
	if place.Root != Spec || len(place.Fields) != 1 || place.First || place.Change != "" || !HoldsValue(place.Fields[0]) {
		return nil, pos.Errorf("%s is not a top-level field of spec that holds a value", text)
	}
	return place.Fields[0], nil
}

func (fs *Fields) specFields(paths []string, pos config.Pos) ([]*api.Field, error) {
	var fields []*api.Field
	for _, path := range paths {
		field, err := fs.specField(path, pos.In(path))
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func (fs *Fields) annotationPlace(name string, pos config.Pos) (Place, error) {
	holds := simpleTypes[fs.config.Annotations[name]]
	if holds == nil {
		return Place{}, pos.Errorf("list %q under annotations, as a boolean or a string%s", name,
			suggest.Hint(name, slices.Collect(maps.Keys(fs.config.Annotations))))
	}
	return Place{Root: Annotation, Type: holds, Texts: []string{name}}, nil
}

package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// Dialect is the form in which an API holds tags. Key and Value are nil for a map.
type Dialect struct{ Key, Value *model.Member }

// TagDialect returns the dialect of a shape; nil if it cannot hold tags.
func TagDialect(shape *model.Shape) *Dialect {
	if shape.Elem == nil || shape.ElemPointer {
		return nil
	}
	if shape.Kind == model.Map && shape.Elem.Kind == model.String {
		return &Dialect{}
	}
	isText := func(member *model.Member) bool {
		return member != nil && member.Pointer && member.Shape.Kind == model.String
	}
	for _, prefix := range []string{"", "Tag"} {
		if key, value := shape.Elem.Member(prefix+"Key"), shape.Elem.Member(prefix+"Value"); shape.Kind == model.List && isText(key) && isText(value) {
			return &Dialect{key, value}
		}
	}
	return nil
}

func isTagsMember(member *model.Member) bool {
	return slices.Contains([]string{"Tags", "TagList", "TagSet"}, member.Name) && TagDialect(member.Shape) != nil
}

func (b *builder) tagOperations() (add, remove, read []string) {
	return []string{"Tag" + b.noun, "TagResource", "AddTagsToResource", "AddTags", "CreateTags"},
		[]string{"Untag" + b.noun, "UntagResource", "RemoveTagsFromResource", "RemoveTags", "DeleteTags"},
		[]string{"List" + b.noun + "Tags", "ListTagsForResource", "ListTagsOfResource", "ListResourceTags", "ListTags", "GetTags"}
}

// mayBeTagged reports whether anything suggests that the kind has tags.
func (b *builder) mayBeTagged() bool {
	if b.config.Tags != nil {
		return !b.config.Tags.None
	}
	return b.createTags != nil || b.noun != "Resource" && b.firstOperation("Tag"+b.noun) != nil || b.suggestsTags()
}

// findCreateTags finds where the create takes tags: a member of its own, or one in a list of
// specifications by resource type.
func (b *builder) findCreateTags() error {
	if b.create == nil || orZero(b.config.Tags).None {
		return nil
	}
	input := b.create.Input
	for _, member := range input.Members {
		if isTagsMember(member) {
			b.createTags = new(memberPath(input, member))
		} else if member.Shape.Kind == model.List && member.Shape.Elem.Member("ResourceType") != nil {
			if tags := member.Shape.Elem.Member("Tags"); tags != nil && isTagsMember(tags) {
				b.createTags = &SDKPath{input, []Segment{{Member: member, Index: "[]"}, {Member: tags}}}
			}
		}
	}
	// Beside other tags, or where a read returns them, these are for the resources that this one selects or makes.
	if member := input.Member("ResourceTags"); member != nil && !b.configured && b.createTags == nil && TagDialect(member.Shape) != nil &&
		!slices.ContainsFunc(b.describing(b.read, b.resource), func(m *model.Member) bool { return m.Name == member.Name }) {
		b.createTags = new(memberPath(input, member))
	}
	for text, source := range orZero(b.config.Create).Input {
		if source == string(Tags) {
			path, err := inputPath(input, text, b.pos.In("create", "input", text))
			b.createTags = &path
			return err
		}
	}
	return nil
}

func (b *builder) sendTagsAtCreate(create *Binding) error {
	create.Inputs = append(create.Inputs, Mapping{*b.createTags, Place{Root: Tags}})
	resourceType, pos := orZero(b.config.Tags).ResourceType, b.pos.In("tags", "resourceType")
	if b.createTags.each() == 0 {
		if resourceType != "" {
			return pos.Errorf("%s takes tags without a resource type", b.create.Name)
		}
		return nil
	}
	list := b.createTags.Segments[0]
	member := list.Member.Shape.Elem.Member("ResourceType")
	resourceType = cmp.Or(resourceType, b.resourceTypeIn(member))
	if !slices.Contains(member.Shape.Values, resourceType) {
		return pos.Errorf("set tags.resourceType to the value of %s that means this kind%s", member.Shape.Name, suggest.Hint(cmp.Or(resourceType, b.noun), member.Shape.Values))
	}
	path := SDKPath{b.create.Input, []Segment{list, {Member: member}}}
	create.Inputs = append(create.Inputs, Mapping{path, Place{Root: Constant, Type: api.Text, Texts: []string{resourceType}}})
	return nil
}

// tagAddress finds how an operation that tags any kind of resource is told which.
func (b *builder) tagAddress(member *model.Member) (Place, bool) {
	place := Place{Root: ARN, Type: api.Text}
	switch member.Name {
	case "Resource", "ResourceName":
		return place, b.hasARN && canSend(place, member.Shape)
	case "Resources", "ResourceId", "ResourceIds":
		place = b.identity[0]
		return place, len(b.identity) == 1 && canSend(place, member.Shape)
	}
	return Place{}, false
}

func (b *builder) resolveTagging() error {
	cfg, pos := orZero(b.config.Tags), b.pos.In("tags")
	if !b.mayBeTagged() {
		return pos.Only("a kind without tags", "none")
	}
	if cfg.ResourceType != "" && (b.createTags == nil || slices.Contains(slices.Collect(maps.Values(orZero(b.config.Create).Input)), string(Tags))) {
		return pos.In("resourceType").Errorf("resourceType has no effect unless the create takes tags by resource type")
	}
	tagging, err := b.bindTagging()
	if err != nil {
		return err
	}
	b.kind.Tagging, tagging.Copied, tagging.NoSlash = tagging, cfg.Copied, cfg.NoSlash
	tags := &api.Type{Kind: model.String, Form: api.TagsForm}
	doc := "Tags, as a map or as a list of {key, value}. Tags that others have set are left alone."
	if err := b.kind.Spec.Add(&api.Field{Go: "Tags", JSON: "tags", Doc: doc, Type: tags}, pos); err != nil || cfg.Also == "" {
		return err
	}
	segments := strings.Split(cfg.Also, ".")
	if len(segments) != 3 || segments[0] != "spec" {
		return pos.In("also").Errorf("also must look like spec.tagging.tagSet")
	}
	tagging.Fields = append(tagging.Fields, cfg.Also)
	doc = "Another place for tags. They are merged with spec.tags."
	holder := &api.Struct{Name: b.kind.Name + "Spec" + names.Go(segments[1]), Doc: doc}
	return cmp.Or(
		holder.Add(&api.Field{Go: names.Go(segments[2]), JSON: segments[2], Doc: doc, Type: tags}, pos.In("also")),
		b.kind.Spec.Add(&api.Field{Go: names.Go(segments[1]), JSON: segments[1], Doc: doc, Type: &api.Type{Kind: model.Struct, Struct: holder}}, pos.In("also")),
	)
}

func (b *builder) bindTagging() (*Tagging, error) {
	cfg, pos := orZero(b.config.Tags), b.pos.In("tags")
	add, remove, read := b.tagOperations()
	tagging := &Tagging{Fields: []string{"spec.tags"}, AtCreate: b.createTags != nil || slices.Contains(orZero(b.config.Create).Covers, string(Tags))}
	var addErr, removeErr error
	tagging.Add, addErr = b.bindWrite("AddTags", cfg.Add, sending{tags: Tags, addressed: true}, pos.In("add"), add...)
	tagging.Remove, removeErr = b.bindWrite("RemoveTags", cfg.Remove, sending{tags: TagKeys, addressed: true}, pos.In("remove"), remove...)
	if err := cmp.Or(addErr, removeErr); err != nil {
		return nil, err
	}
	if len(tagging.Add.NotFound) > 0 {
		return nil, pos.In("add", "notFound").Errorf("notFound has no effect on add")
	}
	if !tagging.Add.hooked() && !tagging.Add.sends(string(Tags)) || !tagging.Remove.hooked() && !tagging.Remove.sends(string(TagKeys)) {
		return nil, pos.Errorf("the tagging operations have no members for tags and tagKeys; map them under input")
	}
	readConfig := orZero(b.config.Read)
	inline := readConfig.Output[string(Tags)] != "" || slices.Contains(readConfig.Covers, string(Tags)) ||
		slices.ContainsFunc(b.describing(b.read, b.resource), isTagsMember)
	if inline && cfg.Read == nil {
		return tagging, nil
	}
	var err error
	tagging.Read, err = b.bindPartRead("ReadTags", cfg.Read, sending{addressed: true}, receiving{tags: true}, pos.In("read"), read...)
	if err == nil && !tagging.Read.hooked() && !tagging.Read.fills(string(Tags)) {
		err = pos.In("read").Errorf("%s returns no tags; map them under output", tagging.Read.Operation.Name)
	}
	return tagging, err
}

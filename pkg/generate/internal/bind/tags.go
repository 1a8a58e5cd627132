package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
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
		key, value := shape.Elem.Member(prefix+"Key"), shape.Elem.Member(prefix+"Value")
		if shape.Kind == model.List && isText(key) && isText(value) {
			return &Dialect{key, value}
		}
	}
	return nil
}

// IsTagsMember reports whether a member holds a resource's own tags.
func IsTagsMember(member *model.Member) bool {
	return slices.Contains([]string{"Tags", "TagList", "TagSet"}, member.Name) && TagDialect(member.Shape) != nil
}

func (d *Draft) isTagged() bool { return d.config.Tags != nil && !d.config.Tags.None }

// findCreateTags finds where the create takes tags: a member of its own, or one in a list of
// specifications by resource type.
func (d *Draft) findCreateTags() error {
	if d.create == nil || !d.isTagged() {
		return nil
	}
	input := d.create.Input
	for _, member := range input.Members {
		if IsTagsMember(member) {
			d.CreateTags = new(MemberPath(input, member))
		} else if member.Shape.Kind == model.List && member.Shape.Elem.Member("ResourceType") != nil &&
			!d.omitted(member.Name) {
			if tags := member.Shape.Elem.Member("Tags"); tags != nil && IsTagsMember(tags) {
				d.CreateTags = &SDKPath{input, []Segment{{Member: member, Index: "[]"}, {Member: tags}}}
			}
		}
	}
	for text, source := range deref.OrZero(d.config.Create).Input {
		if source == string(Tags) {
			path, err := inputPath(input, text, d.pos.In("create", "input", text))
			d.CreateTags = &path
			return err
		}
	}
	return nil
}

func (d *Draft) sendTagsAtCreate(create *Binding) error {
	create.Inputs = append(create.Inputs, Mapping{*d.CreateTags, Place{Root: Tags}})
	resourceType, pos := deref.OrZero(d.config.Tags).ResourceType, d.pos.In("tags", "resourceType")
	if d.CreateTags.Each() == 0 {
		if resourceType != "" {
			return pos.Errorf("%s takes tags without a resource type", d.create.Name)
		}
		return nil
	}
	list := d.CreateTags.Segments[0]
	member := list.Member.Shape.Elem.Member("ResourceType")
	resourceType = cmp.Or(resourceType, d.noun.ValueIn(member))
	if !slices.Contains(member.Shape.Values, resourceType) {
		return pos.Errorf("set tags.resourceType to the value of %s that means this kind%s", member.Shape.Name,
			suggest.Hint(cmp.Or(resourceType, d.noun.Word), member.Shape.Values))
	}
	path := SDKPath{d.create.Input, []Segment{list, {Member: member}}}
	create.Inputs = append(create.Inputs,
		Mapping{path, Place{Root: Constant, Type: api.Text, Texts: []string{resourceType}}})
	return nil
}

func (d *Draft) bindTags() error {
	cfg, pos := deref.OrZero(d.config.Tags), d.pos.In("tags")
	if !d.isTagged() {
		return pos.Only("a kind without tags", "none")
	}
	if cfg.ResourceType != "" &&
		(d.CreateTags == nil ||
			slices.Contains(slices.Collect(maps.Values(deref.OrZero(d.config.Create).Input)), string(Tags))) {
		return pos.In("resourceType").Errorf("resourceType has no effect unless the create takes tags by resource type")
	}
	tagging, err := d.bindTagging()
	if err != nil {
		return err
	}
	d.Kind.Tagging, tagging.Copied, tagging.NoSlash, tagging.Optional = tagging, cfg.Copied, cfg.NoSlash, cfg.Optional
	if cfg.Optional && !d.Named() {
		return pos.In("optional").
			Errorf("optional is for a kind that the user names; any other is found by its owner tag")
	}
	tags := &api.Type{Kind: model.String, Form: api.TagsForm}
	doc := "Tags, as a map or as a list of {key, value}. Tags that others have set are left alone."
	if err := d.Spec.Add(&api.Field{Go: "Tags", JSON: "tags", Doc: doc, Type: tags}, pos); err != nil || cfg.Also == "" {
		return err
	}
	segments := strings.Split(cfg.Also, ".")
	if len(segments) < 2 || len(segments) > 3 || segments[0] != "spec" {
		return pos.In("also").Errorf("also must look like spec.tagging.tagSet or spec.poolTags")
	}
	tagging.Fields = append(tagging.Fields, cfg.Also)
	doc = "Another place for tags. They are merged with spec.tags."
	if len(segments) == 2 {
		return d.Spec.Add(&api.Field{Go: names.Go(segments[1]), JSON: segments[1], Doc: doc, Type: tags}, pos.In("also"))
	}
	holder := &api.Struct{Name: d.name + "Spec" + names.Go(segments[1]), Doc: doc}
	return cmp.Or(
		holder.Add(&api.Field{Go: names.Go(segments[2]), JSON: segments[2], Doc: doc, Type: tags}, pos.In("also")),
		d.Spec.Add(
			&api.Field{
				Go: names.Go(segments[1]), JSON: segments[1], Doc: doc, Type: &api.Type{Kind: model.Struct, Struct: holder},
			},
			pos.In("also"),
		),
	)
}

// TagWrite binds an operation that is sent Tags or TagKeys.
func (d *Draft) TagWrite(role string, cfg *config.Binding, sent Root, pos config.Pos) (*Binding, error) {
	return d.bindWrite(role, cfg, sending{tags: sent, addressed: true}, pos)
}

// TagRead binds an operation that returns tags.
func (d *Draft) TagRead(cfg *config.Binding, pos config.Pos) (*Binding, error) {
	return d.bindPartRead("ReadTags", cfg, sending{addressed: true}, receiving{tags: true}, pos)
}

// ReadsTags reports whether the kind's read returns its tags.
func (d *Draft) ReadsTags() bool {
	read := deref.OrZero(d.config.Read)
	return read.Output[string(Tags)] != "" || slices.Contains(read.Covers, string(Tags)) ||
		slices.ContainsFunc(d.Resource.Members(), IsTagsMember)
}

func (d *Draft) bindTagging() (*Tagging, error) {
	cfg, pos := deref.OrZero(d.config.Tags), d.pos.In("tags")
	tagging := &Tagging{
		Fields:   []string{"spec.tags"},
		AtCreate: d.CreateTags != nil || slices.Contains(deref.OrZero(d.config.Create).Covers, string(Tags)),
	}
	if cfg.Add == nil || cfg.Remove == nil || cfg.Read == nil && !d.ReadsTags() {
		return nil, pos.Errorf("no usual operations add, remove and read the tags; name those that are missing")
	}
	var addErr, removeErr error
	tagging.Add, addErr = d.TagWrite("AddTags", cfg.Add, Tags, pos.In("add"))
	tagging.Remove, removeErr = d.TagWrite("RemoveTags", cfg.Remove, TagKeys, pos.In("remove"))
	if err := cmp.Or(addErr, removeErr); err != nil {
		return nil, err
	}
	if len(tagging.Add.NotFound) > 0 {
		return nil, pos.In("add", "notFound").Errorf("notFound has no effect on add")
	}
	if !tagging.Add.Hooked() && !tagging.Add.Sends(string(Tags)) ||
		!tagging.Remove.Hooked() && !tagging.Remove.Sends(string(TagKeys)) {
		return nil, pos.Errorf("the tagging operations have no members for tags and tagKeys; map them under input")
	}
	if d.ReadsTags() && cfg.Read == nil {
		return tagging, nil
	}
	var err error
	tagging.Read, err = d.TagRead(cfg.Read, pos.In("read"))
	if err == nil && !tagging.Read.SeesReply() && !tagging.Read.Fills(string(Tags)) {
		err = pos.In("read").Errorf("%s returns no tags; map them under output", tagging.Read.Operation.Name)
	}
	return tagging, err
}

// usualTagLimit is what the runtime takes a kind's limit to be.
const usualTagLimit = 50

// Most returns how many tags the model lets a resource have, if that is more than usual; else 0.
func (t *Tagging) Most() int {
	for _, input := range t.Add.Inputs {
		if input.Place.Root != Tags {
			continue
		}
		index := slices.IndexFunc(input.SDK.Segments, func(s Segment) bool {
			return IsTagsMember(s.Member) && s.Member.Most > usualTagLimit
		})
		if index >= 0 {
			return input.SDK.Segments[index].Member.Most
		}
	}
	return 0
}

package resolve

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// inferTagging finds the operations that tag the kind, and writes them down as config would.
func (b *builder) inferTagging() error {
	if b.configured || b.config.Tags != nil || !b.mayBeTagged() {
		return nil
	}
	add, remove, read := b.tagOperations()
	both := []string{"ChangeTagsForResource", "UpdateTagsForResource"}
	tags := &config.Tags{
		Add:    b.firstTagBinding(Tags, slices.Concat(add, spell([]string{"AddTagsTo"}, b.noun), []string{"Tag", "TagResources"}, both)),
		Remove: b.firstTagBinding(TagKeys, slices.Concat(remove, spell([]string{"RemoveTagsFrom"}, b.noun), []string{"Untag", "UnTagResource", "UntagResources"}, both)),
	}
	// A list, or a read that reports some things only on request, may leave out the tags that its items have.
	inline := slices.ContainsFunc(b.describing(b.read, b.resource), isTagsMember)
	if !inline || b.lists(b.read) || slices.ContainsFunc(b.read.Input.Members, func(m *model.Member) bool { return strings.HasPrefix(m.Name, "Include") }) {
		tags.Read = b.firstTagBinding("", slices.Concat(read[:1], spell([]string{"ListTagsFor"}, b.noun), read[1:], []string{"DescribeTags", "GetResourceTags", "ListTagsForResources"}))
	}
	switch {
	case tags.Add == nil || tags.Remove == nil || tags.Read == nil && !inline:
		return b.giveUpTagging()
	case b.createTags != nil && b.createTags.each() > 0 && b.resourceTypeIn(b.createTags.Segments[0].Member.Shape.Elem.Member("ResourceType")) == "":
		b.createTags = nil
	}
	b.config.Tags = tags
	return nil
}

var tagOperation = regexp.MustCompile(`^Tag($|[A-Z])|Tags($|To|For)`)

// giveUpTagging makes a field like any other of tags that have no operations of their own.
func (b *builder) giveUpTagging() error {
	given := b.createTags
	b.createTags, b.config.Tags = nil, &config.Tags{None: true}
	switch {
	case !slices.ContainsFunc(slices.Collect(maps.Keys(b.service.Operations)), tagOperation.MatchString):
		b.explain(TopicTags, "the service has no operations for tags")
	case b.knowsARN():
		b.noteGap(TopicTags, "no operations to add, remove and read them take a key of this kind; set tags")
	default:
		b.noteGap(TopicTags, "the read reports no ARN for the operations that tag; set arn")
	}
	if given == nil {
		return nil
	}
	b.explain(TopicTags, b.reasons[TopicTags]+". Those that the create takes are a field like any other")
	return b.addMember(b.kind.Spec, given.Segments[0].Member)
}

// suggestsTags reports whether a kind whose create takes no tags can have them all the same.
func (b *builder) suggestsTags() bool {
	if b.configured {
		return false
	}
	return slices.ContainsFunc(b.describing(b.read, b.resource), isTagsMember) || b.firstOperation("Create"+b.noun+"WithTags", "AddTagsTo"+b.noun) != nil ||
		slices.ContainsFunc(existing(b.service, []string{"TagResource", "AddTagsToResource", "ChangeTagsForResource", "AddTags"}), func(operation *model.Operation) bool {
			return b.resourceTypeIn(operation.Input.Member("ResourceType")) != ""
		})
}

// resourceTypeIn returns the value of an enum that means this kind; empty if there is none.
func (b *builder) resourceTypeIn(member *model.Member) string {
	for _, value := range orZero(orZero(member).Shape).Values {
		if strings.EqualFold(strings.NewReplacer("-", "", "_", "").Replace(value), b.noun) {
			return value
		}
	}
	return ""
}

// knowsARN reports whether the ARN is at hand whenever the resource has been read. One that only
// the create returns is not, for a resource that is found by its name.
func (b *builder) knowsARN() bool {
	return b.config.ARN != "" || b.hasARN && (!b.named() || b.read == nil || b.config.Find != nil || orZero(b.config.Read).Output[string(ARN)] != "" ||
		b.describes(b.read, b.resource, Place{Root: ARN}))
}

// firstTagBinding returns the first operation that can send Tags or TagKeys or, with neither, read tags.
func (b *builder) firstTagBinding(sends Root, operationNames []string) *config.Binding {
	for _, operation := range existing(b.service, operationNames) {
		cfg := &config.Binding{Operation: operation.Name, Input: map[string]string{}, Constants: map[string]config.Literal{}}
		if !b.addressTags(operation, cfg) {
			continue
		}
		var err error
		if sends == "" {
			path := tagsIn(operation.Output, func(member *model.Member) bool { return TagDialect(member.Shape) != nil })
			if path == "" {
				continue
			}
			cfg.Output = map[string]string{string(Tags): path}
			_, err = b.bindPartRead("", cfg, sending{addressed: true}, receiving{}, config.Pos{})
		} else {
			path := tagsIn(operation.Input, func(member *model.Member) bool {
				removes := strings.Contains(member.Name, "Remove") || !strings.Contains(operation.Name, "TagsForResource")
				return canSend(Place{Root: sends}, member.Shape) && (sends == Tags || removes)
			})
			if path == "" {
				continue
			}
			cfg.Input[path] = string(sends)
			_, err = b.bindWrite("", cfg, sending{addressed: true}, config.Pos{})
		}
		if err == nil {
			return cfg
		}
	}
	return nil
}

var tagsName = regexp.MustCompile(`Tag|^Keys$`)

// tagsIn returns the path of the member that holds tags or their keys, perhaps within a struct or a list's only item.
func tagsIn(shape *model.Shape, fits func(*model.Member) bool) string {
	for _, member := range shape.Members {
		if tagsName.MatchString(member.Name) && fits(member) {
			return member.Name
		}
	}
	for _, member := range shape.Members {
		inner, step := member.Shape, "."
		if inner.Kind == model.List && shape.TopLevel && strings.HasSuffix(shape.Name, "Output") {
			inner, step = inner.Elem, "[0]."
		}
		if index := slices.IndexFunc(inner.Members, fits); index >= 0 && inner.Kind == model.Struct && tagsName.MatchString(member.Name) {
			return member.Name + step + inner.Members[index].Name
		}
	}
	return ""
}

var tagTarget = regexp.MustCompile(`^(Resources?|Resource(Name|Id|Identifier|Arn|ARN)(s|List)?|Arn|ARN|Id|Identifier)$`)

// addressTags maps the members by which an operation that tags any kind is told which resource.
// They are never matched by name, as a ResourceArn in spec is another resource's.
func (b *builder) addressTags(operation *model.Operation, cfg *config.Binding) bool {
	if strings.Contains(operation.Name, b.noun) && b.noun != "Resource" && b.noun != "Tag" {
		return true
	}
	for _, member := range operation.Input.Members {
		switch {
		case member.Name == "ResourceType" && member.Required:
			value := b.resourceTypeIn(member)
			if value == "" {
				return false
			}
			cfg.Constants[member.Name] = config.Literal{Texts: []string{value}, JSON: `"` + value + `"`}
		case tagTarget.MatchString(member.Name) && len(cfg.Input) == 0:
			if source := b.tagTargetFor(member, operation.Input.Member("ResourceType") != nil); source != "" {
				cfg.Input[member.Name] = source
			}
		}
	}
	// An operation may call its target after the one kind that it serves.
	return len(cfg.Input) > 0 || !slices.ContainsFunc(operation.Input.Members, func(m *model.Member) bool { return tagTarget.MatchString(m.Name) })
}

func (b *builder) tagTargetFor(member *model.Member, typed bool) string {
	aspects := documentedAspects(member)
	if member.OnlyARN || strings.Contains(strings.ToLower(member.Name), string(byARN)) {
		aspects = []aspect{byARN}
	} else if len(aspects) == 0 && (strings.Contains(member.Name, "Id") || member.Name == "Resources") {
		aspects = []aspect{byID}
	}
	if slices.Contains(aspects, byARN) && b.knowsARN() && !typed {
		return string(ARN)
	}
	for _, how := range aspects {
		if b.key != nil && len(b.key.Fields) == 1 && how != byARN && (typed || slices.ContainsFunc(b.synonyms[how], b.key.Fields[0].Is) || how == byID && b.key.Root == Status) {
			return b.key.Path()
		}
	}
	return ""
}

package infer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// inferWhetherTagged says whether anything suggests that the kind has tags, which decides what fields it gets.
func inferWhetherTagged(g *guess) error {
	if g.written.Tags != nil || g.draft.CreateTags != nil {
		return nil
	}
	if holder := g.wrappedTags(); holder != "" {
		put(&g.config.Create.Input, holder, string(bind.Tags))
		g.because("the create takes its tags within a struct", "create", "input", holder)
		g.omit("Tags", "spec.tags stands for it")
	} else if member := g.otherTagsMember(); member != "" {
		put(&g.config.Create.Input, member, string(bind.Tags))
		g.because("they are the only tags that it takes, and no read returns them", "create", "input", member)
	} else if !g.suggestsTags() {
		g.config.Tags = nil
		g.because("the create takes none", "tags")
	}
	return nil
}

// wrappedTags returns the path of tags that the create takes as the only member of a struct; empty if it does not.
func (g *guess) wrappedTags() string {
	holder := deref.OrZero(g.create).Input.Member("Tags")
	if holder == nil || len(holder.Shape.Members) != 1 || bind.TagDialect(holder.Shape.Members[0].Shape) == nil {
		return ""
	}
	inner := holder.Shape.Members[0].Name
	if g.had("spec.tags."+names.JSON(inner)) || g.written.Pos.Mentions("spec.tags") || !g.choosesFields() {
		return ""
	}
	return holder.Name + "." + inner
}

// otherTagsMember returns what the create calls the resource's own tags, if not Tags; empty if it takes none.
func (g *guess) otherTagsMember() string {
	own := g.noun.Word + "Tags"
	switch {
	case g.takesTagsAs("ResourceTags"):
		return "ResourceTags"
	case g.takesTagsAs(own) && g.choosesFields() && !g.had("spec."+names.JSON(own)):
		return own
	}
	return ""
}

// takesTagsAs reports whether the create calls the resource's own tags by a name. Beside other tags,
// or where a read returns them, those are for the resources that this one selects or makes.
func (g *guess) takesTagsAs(name string) bool {
	isNamedSo := func(member *model.Member) bool { return member.Name == name }
	index := slices.IndexFunc(inputOf(g.create), isNamedSo)
	return index >= 0 && bind.TagDialect(inputOf(g.create)[index].Shape) != nil &&
		!slices.ContainsFunc(g.resource.Members(), isNamedSo) && !g.written.Pos.Mentions("spec."+names.JSON(name))
}

// suggestsTags reports whether a kind whose create takes no tags can have them all the same.
func (g *guess) suggestsTags() bool {
	// Tags that the create takes in a form of its own are a field, which would fight with ours.
	hasOthers := slices.ContainsFunc(inputOf(g.create),
		func(m *model.Member) bool { return strings.HasSuffix(m.Name, "Tags") })
	if g.facts.Tags != "" && !hasOthers && g.choosesFields() {
		return true
	}
	if g.noun.Word != "Resource" && naming.First(g.service, "Tag"+g.noun.Word) != nil {
		return true
	}
	return slices.ContainsFunc(g.resource.Members(), bind.IsTagsMember) ||
		naming.First(g.service, "Create"+g.noun.Word+"WithTags", "AddTagsTo"+g.noun.Word) != nil ||
		slices.ContainsFunc(
			naming.Existing(g.service, []string{"TagResource", "AddTagsToResource", "ChangeTagsForResource", "AddTags"}),
			func(operation *model.Operation) bool {
				return g.noun.ValueIn(operation.Input.Member("ResourceType")) != ""
			},
		)
}

// inferTags finds the operations that tag the kind.
func inferTags(g *guess) error {
	tags := g.config.Tags
	if tags == nil || tags.None {
		return nil
	}
	search, usual := tagSearch{g}, usualTagOperations(g.noun.Word)
	tags.Add = cmp.Or(tags.Add, search.first(bind.Tags, usual.add, "add"))
	tags.Remove = cmp.Or(tags.Remove, search.first(bind.TagKeys, usual.remove, "remove"))
	inline := g.draft.ReadsTags()
	if !inline || g.written.Tags == nil && g.mayLeaveOutTags() {
		tags.Read = cmp.Or(tags.Read, search.first("", usual.read, "read"))
	}
	if g.written.Tags != nil {
		g.nameTagOperations(usual, inline)
		return nil
	}
	if tags.Add == nil || tags.Remove == nil || tags.Read == nil && !inline {
		g.giveUpTags()
		return nil
	}
	given := g.draft.CreateTags
	if given != nil && given.Each() > 0 &&
		g.noun.ValueIn(given.Segments[0].Member.Shape.Elem.Member("ResourceType")) == "" {
		g.omit(given.Segments[0].Member.Name, "no type of resource that it takes is named for "+g.noun.Word)
		given = nil
	}
	if g.because("the create takes tags", "tags"); given == nil {
		g.because("the create takes no tags, so they are added after it", "tags")
	}
	return nil
}

// mayLeaveOutTags reports whether the read is a list, or reports some things only on request.
// Such a read may leave out the tags that its items have.
func (g *guess) mayLeaveOutTags() bool {
	if g.read == nil || g.config.Read.Output[string(bind.Tags)] != "" ||
		slices.Contains(g.config.Read.Covers, string(bind.Tags)) {
		return false
	}
	return g.noun.Lists(g.read) || slices.ContainsFunc(g.read.Input.Members, func(member *model.Member) bool {
		return strings.HasPrefix(member.Name, "Include")
	})
}

// nameTagOperations gives the usual operations to written tags, whose bindings could not be inferred whole.
func (g *guess) nameTagOperations(usual tagOperations, inline bool) {
	tags := g.config.Tags
	g.nameOperation(&tags.Add, usual.add, "tags", "add")
	g.nameOperation(&tags.Remove, usual.remove, "tags", "remove")
	if !inline || tags.Read != nil {
		g.nameOperation(&tags.Read, usual.read, "tags", "read")
		g.mapUnreadTags(tags.Read)
	}
}

// mapUnreadTags finds the tags in the reply of a written read, where no name, output or hook does.
func (g *guess) mapUnreadTags(read *config.Binding) {
	bound, err := g.draft.TagRead(read, config.Pos{})
	if err == nil && !bound.SeesReply() && !bound.Fills(string(bind.Tags)) && bound.Resource == nil {
		if mapped := (config.Binding{}); mapTags(bound.Operation, &mapped, "") {
			put(&read.Output, string(bind.Tags), mapped.Output[string(bind.Tags)])
			g.because("it holds the tags", "tags", "read", "output")
		}
	}
}

var tagOperation = regexp.MustCompile(`^Tag($|[A-Z])|Tags($|To|For)`)

// giveUpTags makes a field like any other of tags that have no operations of their own.
func (g *guess) giveUpTags() {
	given := g.draft.CreateTags
	g.config.Tags = &config.Tags{None: true}
	maps.DeleteFunc(g.config.Create.Input, func(member, source string) bool {
		return source == string(bind.Tags) && deref.OrZero(g.written.Create).Input[member] == ""
	})
	if g.wrappedTags() != "" {
		g.config.Omit = slices.DeleteFunc(g.config.Omit, func(member string) bool { return member == "Tags" })
	}
	why := "the read reports no ARN for the operations that tag; set arn"
	taggable := slices.ContainsFunc(slices.Collect(maps.Keys(g.service.Operations)), tagOperation.MatchString)
	if !taggable {
		why = "the service has no operations for tags"
	} else if g.knowsARN() {
		why = "no operations to add, remove and read them take a key of this kind; set tags"
	}
	var unsettled error
	if given != nil {
		unsettled = g.config.Pos.Errorf("%s takes tags, but %s", g.create.Name, why)
		why += ". Those that the create takes are a field like any other"
	}
	if g.because(why, "tags"); taggable {
		g.noteGap("tags", why, unsettled)
	}
}

// knowsARN reports whether the ARN is at hand whenever the resource has been read. One that only
// the create returns is not, for a resource that is found by its name.
func (g *guess) knowsARN() bool {
	return g.config.ARN != "" ||
		g.draft.HasARN &&
			(!g.draft.Named() || g.read == nil || g.config.Find != nil || g.config.Read.Output[string(bind.ARN)] != "" ||
				slices.Contains(g.config.Read.Covers, string(bind.ARN)) ||
				g.describes(g.resource, bind.Place{Root: bind.ARN}))
}

package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// inferSearchAfterLostReply gives a kind whose id AWS picks a way to find its resource when the create's reply is
// lost: a list that is searched for the owner tag or, with no tags, for the name. A token needs none,
// unless the create refuses to see it again.
func inferSearchAfterLostReply(g *guess) error {
	kind := g.draft.Kind
	if g.draft.Named() || kind.Find != nil || kind.TokenSearch != nil || kind.Create.Hooked() {
		return nil
	}
	gap := "if the reply of the create is lost, no token, tag or name finds the resource"
	if kind.CreateTakesToken {
		refusal := g.refusalOfRepeat()
		if refusal == "" {
			return nil
		}
		gap = "if the reply of the create is lost, its repeat may get " + refusal + ", and no tag finds the resource"
		// The token suggests that names need not be unique, so a search by name could find someone else's resource.
		if kind.Tagging == nil || !kind.Tagging.AtCreate {
			if !g.tryTokenSearch() {
				g.noteGap("find", gap, nil)
			}
			return nil
		}
	}
	var foundBy []string
	why := "its items can be told by the owner tag"
	if kind.Tagging == nil || !kind.Tagging.AtCreate {
		if foundBy, why = g.written.FoundBy, "its items can be told by their names"; foundBy == nil {
			foundBy = g.ownName()
		}
	}
	for _, list := range naming.Existing(g.service, g.candidates.List) {
		if g.choosesFields() && (foundBy != nil || kind.Tagging != nil && kind.Tagging.AtCreate) &&
			g.trySearch(list, foundBy) {
			g.because(why, "find")
			return nil
		}
	}
	g.noteGap("find", gap, nil)
	return nil
}

var (
	existsAlready = regexp.MustCompile(`^(\w+)Already(Exists|Created)`)
	answersRepeat = regexp.MustCompile(`(?i)\breturns\s[^.]*\b(existing|original)|\bexists?,[^.]*\breturns\sthe\b`)
)

// refusalOfRepeat returns the error that the create may give for a token which it has seen; empty if it has none.
func (g *guess) refusalOfRepeat() string {
	if slices.ContainsFunc(inputOf(g.create), func(m *model.Member) bool {
		return isToken(m) && answersRepeat.MatchString(m.Doc)
	}) {
		return ""
	}
	for _, e := range g.create.Errors {
		if match := existsAlready.FindStringSubmatch(e.Name); match != nil && strings.HasSuffix(g.noun.Word, match[1]) {
			return e.Name
		}
	}
	return ""
}

// ownName returns the field that names the resource, if it must be set.
func (g *guess) ownName() []string {
	for _, field := range g.draft.ValueFields() {
		isName := field.Type.IsText() && slices.ContainsFunc(g.synonyms.keys[naming.ByName], field.Is)
		if isName && g.draft.IsRequired(field) {
			return []string{bind.PlaceOf(bind.Spec, field).Path()}
		}
	}
	return nil
}

// trySearch takes a list as the search if it binds and leaves no new doubt.
func (g *guess) trySearch(list *model.Operation, foundBy []string) bool {
	var err error
	bound := g.attempt(bind.WithFind, func() {
		g.config.Find = &config.Binding{Operation: list.Name}
		g.sendParents(list)
		g.sendPageSize(list)
		if err = inferFind(g); (g.draft.Kind.Tagging == nil || g.mayGetTwin != "") && g.written.FoundBy == nil {
			g.config.FoundBy = foundBy
			g.because("it is the resource's name", "foundBy")
		}
	})
	if bound && err == nil && askForAll(g) == nil && g.bindThrough(bind.WithFind) == nil && g.searchesSurely(foundBy) {
		return true
	}
	g.attempt(bind.WithFind, func() { g.config.Find, g.config.FoundBy = nil, g.written.FoundBy })
	return false
}

// sendParents tells a list where to look. One that may be given a parent often refuses to go without.
func (g *guess) sendParents(list *model.Operation) {
	for _, member := range list.Input.Members {
		if place, _ := g.draft.AnyPlaceFor(member); g.isParentKey(member) && !member.Required {
			put(&g.config.Find.Input, member.Name, place.Path())
			g.because("it says where the resource is", "find", "input", member.Name)
		}
	}
}

// isParentKey reports whether a member takes the id or ARN of another resource, which the create requires.
func (g *guess) isParentKey(member *model.Member) bool {
	_, how := naming.SplitKey(member.Name)
	place, hasField := g.draft.AnyPlaceFor(member)
	return hasField && place.Root == bind.Spec && g.draft.IsRequired(place.Fields[0]) && !g.isOwnKey(member.Name) &&
		(how == naming.ByID || how == naming.ByARN) && member.Shape.Kind == model.String
}

// sendPageSize gives a list that requires the size of a page a modest one.
func (g *guess) sendPageSize(list *model.Operation) {
	if size := list.Input.Member("MaxResults"); size != nil && size.Required {
		put(&g.config.Find.Constants, size.Name, config.Literal{JSON: "20"})
		g.because("it is required, and every page is read", "find", "constants", size.Name)
	}
}

// searchesSurely reports whether the search sees every resource, and goes by the name where it has no tag to go by.
func (g *guess) searchesSurely(foundBy []string) bool {
	find := g.draft.Kind.Find
	return len(check.SearchDoubts(find)) == 0 && !slices.ContainsFunc(foundBy, func(path string) bool {
		return !slices.ContainsFunc(find.Conditions, func(c bind.Condition) bool { return c.Place.Path() == path })
	})
}

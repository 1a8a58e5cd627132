package infer

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

var onlyIfSame = regexp.MustCompile(`(?i)\bthe same (settings|values|parameters)\b`)

// inferSearchForTwin settles a create that answers with an existing resource of the same settings, and has no name
// to look for first. The parent's list is searched for those settings, so the twin is seen before the create, and
// its owner tag says whose it is.
func inferSearchForTwin(g *guess) error {
	if g.mayGetTwin == "" {
		return nil
	}
	tagging := g.draft.Kind.Tagging
	possible := tagging != nil && tagging.AtCreate && onlyIfSame.MatchString(g.create.Doc) && g.choosesFields() &&
		g.config.Find == nil && g.config.FoundBy == nil
	for _, list := range naming.Existing(g.service, g.candidates.List) {
		if !possible {
			break
		}
		if foundBy := g.twinFields(list); foundBy != nil && g.trySearch(list, foundBy) {
			g.because(g.mayGetTwin+", so one with the same settings is looked for first", "find")
			g.because("a twin has the same parent, numbers and choices, which AWS cannot respell", "foundBy")
			return nil
		}
	}
	g.noteDoubt("%s, and there is no list to look it up in by name", g.mayGetTwin)
	return nil
}

// twinFields returns the parents and the plain settings that a list shows; nil unless it shows some of each.
func (g *guess) twinFields(list *model.Operation) []string {
	items, err := (replies{g.noun, g.create}).resourceIn(list)
	if err != nil {
		return nil
	}
	var parents, settings []string
	for _, field := range g.draft.ValueFields() {
		path, listed := bind.PlaceOf(bind.Spec, field).Path(), api.MemberFor(field, items.Shape())
		taken := api.MemberFor(field, list.Input)
		switch {
		case listed == nil:
		case taken != nil && g.isParentKey(taken):
			parents = append(parents, path)
		case slices.Contains([]model.Kind{model.Int32, model.Int64, model.Enum}, listed.Shape.Kind):
			settings = append(settings, path)
		}
	}
	if len(parents) == 0 || len(settings) == 0 {
		return nil
	}
	return append(parents, settings...)
}

// tryTokenSearch looks for a list whose items show the token that made them.
func (g *guess) tryTokenSearch() bool {
	for _, list := range naming.Existing(g.service, g.candidates.List) {
		items, err := (replies{g.noun, g.create}).resourceIn(list)
		if err != nil || !g.choosesFields() {
			continue
		}
		if g.attempt(bind.WithFind, func() {
			g.config.FindByToken = &config.Binding{Operation: list.Name, Resource: items.String()}
			g.because("the create refuses its own token, which this list shows", "findByToken")
		}) {
			return true
		}
	}
	return false
}

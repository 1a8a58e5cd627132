package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

var (
	idempotent      = regexp.MustCompile(`(?i)\bidempotent\b`)
	returnsExisting = regexp.MustCompile(
		`(?i)already exists?[^.]*\b(returns (the|its|information)|is returned|updates|updated|overwrit\w+|replace[sd])\b|` +
			`creates? or (updates?|replaces?)|returns (information about )?the (same|existing)|` +
			`name of an existing[^.]*\breturns\b`,
	)
	replacesAnother = regexp.MustCompile(`(?i)\breplaces? the previous`)
)

// mayReturnExisting reports whether the create can succeed on a resource that is there already.
func (s *identitySearch) mayReturnExisting() bool {
	if s.putsByID {
		return false
	}
	for sentence := range strings.SplitSeq(s.create.Doc, ". ") {
		// With a token, what is returned is what the same object made.
		if returnsExisting.MatchString(sentence) && !strings.Contains(strings.ToLower(sentence), "token") {
			return true
		}
	}
	return !slices.ContainsFunc(s.create.Input.Members, isToken) &&
		(idempotent.MatchString(s.create.Doc) || strings.HasPrefix(s.create.Name, "Put"))
}

// nameIfNeeded goes by the resource's name where AWS's key will not do: the create does not return
// it, or may return that of a resource which someone else made.
func (s *identitySearch) nameIfNeeded() {
	if s.create == nil || s.named() {
		return
	}
	if replacesAnother.MatchString(s.create.Doc) {
		s.noteDoubt("%s may replace a resource that someone else made", s.create.Name)
		return
	}
	why, mayGetTwin := "", false
	if index := slices.IndexFunc(s.identity, func(place bind.Place) bool { return !s.createReturns(place) }); index >= 0 {
		why = fmt.Sprintf("%s does not return %s", s.create.Name, s.identity[index].Path())
	} else if s.mayReturnExisting() {
		why, mayGetTwin = s.create.Name+" may answer with a resource that exists already", true
	} else {
		return
	}
	name := slices.IndexFunc(s.draft.Spec.Fields, func(field *api.Field) bool {
		return field.Type.IsText() && slices.ContainsFunc(s.synonyms.keys[naming.ByName], field.Is)
	})
	lists := slices.DeleteFunc(naming.Existing(s.service, s.candidates.List), func(list *model.Operation) bool {
		return s.config.Find == nil && slices.ContainsFunc(list.Input.Members, func(member *model.Member) bool {
			_, supplied := s.draft.AnyPlaceFor(member)
			return member.Required && !supplied
		})
	})
	if name < 0 && len(lists) > 0 && mayGetTwin {
		s.mayGetTwin = why
		return
	}
	if name < 0 || len(lists) == 0 {
		s.noteDoubt("%s, and there is no list to look it up in by name", why)
		return
	}
	place := bind.PlaceOf(bind.Spec, s.draft.Spec.Fields[name])
	s.identity = slices.DeleteFunc(s.identity, func(place bind.Place) bool { return place.Root != bind.Spec })
	s.identity = slices.Insert(
		slices.DeleteFunc(s.identity, func(other bind.Place) bool { return other.Path() == place.Path() }), 0, place)
	s.key, s.needed = &place, append(s.needed, place.Path())
	// A template gives the ARN with no call, and never lags as a list may.
	needsSearch := s.config.Find == nil && s.config.ARN == ""
	if needsSearch && s.read != nil && slices.ContainsFunc(s.read.Input.Members, func(member *model.Member) bool {
		needs, ok := s.addressFor(member)
		return ok && needs.Root != bind.Spec &&
			(member.Required || !s.noun.Lists(s.read) && s.isOwnKey(naming.KeyName(member)))
	}) {
		s.config.Find = &config.Binding{Operation: lists[0].Name}
		s.because("the read needs a key that only a list gives for a name", "find")
	}
	s.because(why+", so it goes by its name", "identity")
}

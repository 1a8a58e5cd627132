package infer

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var credentialName = regexp.MustCompile(`(?i)password|passphrase|secret|token|credential|key|^value$`)

// inferPlainTexts keeps out of Secrets the fields that the read returns and that are not named like a credential.
// The models mark much as sensitive that is only private, such as a definition. From a Secret, its drift would go
// unseen.
func inferPlainTexts(g *guess) error {
	for _, field := range g.draft.Spec.Fields {
		place := bind.PlaceOf(bind.Spec, field)
		undecided := field.Type.IsSecret() && g.config.Fields[place.Path()].Secret == nil
		if undecided && !credentialName.MatchString(field.JSON) && g.describes(g.resource, place) {
			const why = "the read returns it, and it is not named like a credential"
			g.setField(place.Path(), "secret", why, func(f *config.Field) { f.Secret = new(false) })
		}
	}
	return nil
}

var credentialKey = regexp.MustCompile(`(?i)(password|secret|token)$`)

// inferCredentialMaps keeps out of status the maps that have a key for a credential.
func inferCredentialMaps(g *guess) error {
	holdsOne := func(member *model.Member) bool {
		return g.choosesFields() && slices.ContainsFunc(member.Shape.Keys, credentialKey.MatchString)
	}
	const why = "one of its keys is named like a credential"
	for _, at := range g.specMembers() {
		if holdsOne(at.member) && !at.field.Policy.Sensitive {
			g.setField(at.path, "sensitive", why, func(f *config.Field) { f.Sensitive = true })
		}
	}
	for _, member := range slices.Concat(g.resource.Members(), g.created.Members()) {
		place, hasField := g.draft.AnyPlaceFor(member)
		if holdsOne(member) && hasField && place.Root == bind.Status && !g.isSpokenFor(member.Name) {
			g.omit(member.Name, why)
		}
	}
	return nil
}

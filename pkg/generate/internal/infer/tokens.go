package infer

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// unmarkedTokens lists what else idempotency tokens are called, in models that do not mark them.
var unmarkedTokens = []string{
	"ClientRequestToken", "IdempotencyToken", "AmznClientToken", "CreatorRequestId", "CallerReference",
}

func isToken(member *model.Member) bool {
	return bind.IsToken(member) || member.Shape.Kind == model.String && slices.Contains(unmarkedTokens, member.Name)
}

// omitOverwrite keeps a create from replacing a resource that someone else has just made.
func omitOverwrite(g *guess) {
	member := deref.OrZero(g.create).Input.Member("Overwrite")
	known := g.had("spec.overwrite") || g.written.Pos.Mentions("spec.overwrite")
	if member != nil && member.Shape.Kind == model.Bool && !known && g.choosesFields() {
		g.omit(member.Name, "with it, the create could replace someone else's resource")
	}
}

var unimplemented = regexp.MustCompile(`(?i)^not implemented\b`)

// omitUnimplemented drops the members that AWS has yet to give a meaning.
func omitUnimplemented(g *guess) {
	for _, member := range inputOf(g.create) {
		path := "spec." + names.JSON(member.Name)
		known := g.had(path) || g.written.Pos.Mentions(path) || g.isSpokenFor(member.Name)
		if unimplemented.MatchString(member.Doc) && !member.Required && !known && g.choosesFields() {
			g.omit(member.Name, "its docs say that it is not implemented")
		}
	}
}

// inferTokens has the controller fill the idempotency tokens that would not be matched, and keeps them out of status.
func inferTokens(g *guess) {
	const why = "it is an idempotency token"
	unsettled := func(member *model.Member) bool {
		return isToken(member) && !g.written.Pos.Mentions(member.Name) && !g.written.Pos.Mentions(names.JSON(member.Name))
	}
	for _, member := range slices.Concat(g.resource.Members(), g.created.Members()) {
		if unsettled(member) && !bind.IsToken(member) {
			g.omit(member.Name, why)
		}
	}
	for _, member := range inputOf(g.create) {
		omitted := naming.IsPlumbing(member.Name) || slices.Contains(g.config.Omit, member.Name)
		if unsettled(member) && (omitted || !bind.IsToken(member)) {
			put(&g.config.Create.Input, member.Name, string(bind.Token))
			g.because(why, "create", "input", member.Name)
		}
	}
}

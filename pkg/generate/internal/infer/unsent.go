package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// steersTheWrite matches the members that say how to write, and hold no setting that could be reset.
var steersTheWrite = regexp.MustCompile(`^(New|Force|Skip|Apply|Bypass|Add|Remove|Delete|Reset|Expected|Current)[A-Z]|` +
	`^(Force|Publish|Replace|ResourceIdentifier)$|(Tags|To(Add|Remove|Delete))$`)

// noteUnsentMembers records, as a gap, the settings that a write is never sent, unless it is known to leave those
// alone. It may reset what someone has set in another way.
func noteUnsentMembers(g *guess) error {
	for _, update := range g.draft.Kind.Updates {
		write := update.Write
		if !g.choosesFields() || write == nil || write.Hooked() || g.shared.IsPartial(write.Name()) ||
			isDocumentedAsPartial(write.Operation) || g.sharesWrite(update) {
			continue
		}
		var unsent []string
		for _, member := range write.Operation.Input.Members {
			if g.mayHoldSetting(member) && !slices.ContainsFunc(write.Inputs, func(m bind.Mapping) bool {
				return len(m.SDK.Segments) == 0 || m.SDK.Segments[0].Member == member
			}) {
				unsent = append(unsent, member.Name)
			}
		}
		if len(unsent) > 0 {
			why := "no field supplies this to " + write.Name() + ", and nothing says that it leaves alone what it is not sent"
			g.notes.Gaps = append(g.notes.Gaps, Gap{Key: "unsent", Path: strings.Join(unsent, ", "), Why: why})
		}
	}
	return nil
}

// sharesWrite reports whether another step has the same operation, which then takes a part at a time.
func (g *guess) sharesWrite(step *bind.Update) bool {
	return slices.ContainsFunc(g.draft.Kind.Updates, func(other *bind.Update) bool {
		return other != step && other.Write != nil && other.Write.Operation == step.Write.Operation
	})
}

func (g *guess) mayHoldSetting(member *model.Member) bool {
	_, _, isKey := g.noun.OwnKey(member.Name)
	return !isKey && !member.Deprecated && !isToken(member) && !naming.IsPlumbing(member.Name) &&
		!steersTheWrite.MatchString(member.Name) && !volatileName.MatchString(member.Name) &&
		!slices.Contains(g.config.Omit, member.Name) && !unimplemented.MatchString(member.Doc)
}

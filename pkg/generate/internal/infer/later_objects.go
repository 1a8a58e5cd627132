package infer

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// inferLaterObjects gives spec an object that the read returns, where a write that is named for it takes each of its
// values.
func inferLaterObjects(g *guess) error {
	if len(g.written.Updates) > 0 || g.read == nil {
		return nil
	}
	for _, write := range g.writeCandidates() {
		_, subject := naming.SplitVerb(write.Name)
		for _, name := range slices.Compact([]string{subject, strings.TrimPrefix(subject, g.noun.Word)}) {
			held := g.resource.Path.Shape().Member(name)
			if held == nil || held.Shape.Kind != model.Struct || !g.mayTakeField(held) || !takesEach(write, held.Shape) {
				continue
			}
			reported := g.reportedAs(held)
			if reported == nil {
				continue
			}
			before, path := g.config.Clone(), "spec."+g.laterName(held)
			g.setField(path, "from", "the create lacks it, and "+write.Name+" takes its values",
				func(f *config.Field) { f.From = g.readPath(held.Name) })
			g.keepInStatus(reported)
			if err := g.keepIfStep(path, write, before); err != nil {
				return err
			}
		}
	}
	return nil
}

func takesEach(write *model.Operation, object *model.Shape) bool {
	return len(object.Members) > 0 &&
		!slices.ContainsFunc(object.Members, func(m *model.Member) bool { return write.Input.Member(m.Name) == nil })
}

// inferSwitch gives spec the switch that the main update requires, and that only the state reports. Without it, no
// update could be sent.
func inferSwitch(g *guess) error {
	states := stateSearch{g}.stateCandidates()
	if len(g.written.Updates) > 0 || len(states) == 0 {
		return nil
	}
	values := states[0].SDK.Shape().Values
	on := slices.DeleteFunc(slices.Clone(values), offState.MatchString)
	for _, write := range naming.Existing(g.service, g.candidates.Update) {
		member := write.Input.Member("Enabled")
		if member == nil || !member.Required || member.Shape.Kind != model.Bool || !g.mayTakeField(member) ||
			len(on) == len(values) || api.MemberFor(states[0].Place.Fields[0], g.resource.Path.Shape()) == nil {
			continue
		}
		g.attempt(bind.WithUpdates, func() {
			path := g.addField(member, write, write.Name+" requires it, and the state reports it")
			put(&g.config.Read.Flags, path, config.Flag{Member: states[0].SDK.String(), TrueFor: on})
			g.because("the other states say that it is switched off", "read", "flags", path)
		})
	}
	return nil
}

package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// inferLaterFields gives spec the settings that the create lacks, that a write takes and that the read returns.
// Status keeps its fields for them.
func inferLaterFields(g *guess) error {
	if len(g.written.Updates) > 0 {
		return nil
	}
	for _, write := range g.writeCandidates() {
		for _, member := range write.Input.Members {
			reported := g.reportedAs(member)
			if reported == nil || write == g.create || !g.mayTakeField(member) {
				continue
			}
			before := g.config.Clone()
			path := g.addField(member, write, "the create lacks it, and the read returns it")
			g.keepInStatus(reported)
			if err := g.keepIfStep(path, write, before); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepIfStep goes back to an earlier config unless a write would send the field that was just added.
func (g *guess) keepIfStep(path string, write *model.Operation, before config.Kind) error {
	if g.bindThrough(bind.WithUpdates) != nil || !g.wouldBeStep(path, write) {
		g.config = before
	}
	return g.bindThrough(bind.WithUpdates)
}

// reportedAs returns the field of status that holds the whole of what a member sets; nil if none does.
func (g *guess) reportedAs(member *model.Member) *api.Field {
	for _, field := range g.draft.Status.Fields {
		path := bind.PlaceOf(bind.Status, field).Path()
		isState := strings.HasPrefix(deref.OrZero(g.config.Lifecycle).State+".", path+".") || path == g.config.Incarnation
		if !field.Is(member.Name) || isState || !g.draft.Kind.Read.Fills(path) || field.Type.Kind == model.Time {
			continue
		}
		if held := api.MemberFor(field, g.resource.Path.Shape()); held != nil && g.readsWhole(member, held) {
			return field
		}
	}
	return nil
}

// readsWhole reports whether a reply's member holds all that an input's member can say.
func (g *guess) readsWhole(sent, read *model.Member) bool {
	t, err := g.draft.TypeOf(sent.Shape)
	return err == nil && t != nil && api.Convertible(t, read.Shape) && len(api.Uncovered(t, read.Shape, "")) == 0
}

var volatileName = regexp.MustCompile(`^(Status|State)|(Status|State|Version(Id)?|Revision(Id)?|ETag|Token)$`)

// mayTakeField reports whether a member is a setting that has no field yet, and may be given one.
func (g *guess) mayTakeField(member *model.Member) bool {
	_, addresses := g.draft.IdentityFor(member)
	_, isLock := g.lockFor(member)
	_, _, isKey := g.noun.OwnKey(member.Name)
	hasField := slices.ContainsFunc(g.draft.Spec.Fields, func(field *api.Field) bool { return field.Is(member.Name) })
	name := g.laterName(member)
	return !addresses && !isLock && !isKey && !hasField && !isToken(member) && !member.Deprecated &&
		!naming.IsPlumbing(member.Name) && !bind.IsTagsMember(member) && !volatileName.MatchString(member.Name) &&
		!g.isSpokenFor(member.Name) && g.draft.Spec.Field(name) == nil &&
		!slices.Contains(bind.SharedSpecFields, name) && g.choosesFields()
}

func (g *guess) laterName(member *model.Member) string {
	if g.create == nil {
		return names.JSON(member.Name)
	}
	return g.ackName(member.Name)
}

// addField gives spec a field for a member of a write, and returns its path.
func (g *guess) addField(member *model.Member, write *model.Operation, why string) string {
	path := "spec." + g.laterName(member)
	g.setField(path, "from", why, func(f *config.Field) { f.From = write.Name + "." + member.Name })
	return path
}

func (g *guess) keepInStatus(field *api.Field) {
	from := g.readPath(api.MemberFor(field, g.resource.Path.Shape()).Name)
	const why = "spec has it too, and status would otherwise lose it"
	g.setField(bind.PlaceOf(bind.Status, field).Path(), "from", why, func(f *config.Field) { f.From = from })
}

// wouldBeStep reports whether a write would become a step that sends a field.
func (g *guess) wouldBeStep(path string, write *model.Operation) bool {
	trial := *g
	trial.notes.reasons = map[string]string{}
	cfg, _ := stepSearch{&trial}.stepFor(write)
	return slices.Contains(cfg.Step, path) && stepSearch{&trial}.complete(&cfg, write) == nil
}

// inferSettings gives spec the settings that have a write and a read of their own, such as a policy.
func inferSettings(g *guess) error {
	if len(g.written.Updates) > 0 {
		return nil
	}
	for _, write := range g.writeCandidates() {
		_, subject := naming.SplitVerb(write.Name)
		read := naming.First(g.service, "Get"+subject, "Describe"+subject)
		isUsed := slices.ContainsFunc(g.draft.Kind.Bindings(), func(b *bind.Binding) bool { return b.Operation == write })
		if read == nil || read == g.read || isUsed || g.isMain(write) || strings.HasPrefix(write.Name, "Associate") {
			continue
		}
		settings := slices.DeleteFunc(slices.Clone(write.Input.Members), func(member *model.Member) bool {
			held := read.Output.Member(member.Name)
			// What the read must be told is the key of some other thing.
			isKey := read.Input.Member(member.Name) != nil
			return held == nil || isKey || !g.mayTakeField(member) || !g.readsWhole(member, held) || isAttributeList(member)
		})
		if len(settings) == 1 {
			g.trySetting(settings[0], write, read)
		}
	}
	return nil
}

// isAttributeList reports whether a member is a list of names and values. AWS reports all of those, however few
// were set, so the list would never be equal.
func isAttributeList(member *model.Member) bool {
	item := member.Shape.Elem
	return member.Shape.Kind == model.Map && strings.HasSuffix(member.Name, "Attributes") ||
		member.Shape.Kind == model.List && item.Member("Value") != nil && len(item.Members) == 2
}

// settingName names a setting's field. A bare PolicyDocument would not say which of several policies it is.
func (g *guess) settingName(member *model.Member, write *model.Operation) string {
	_, subject := naming.SplitVerb(write.Name)
	usual := g.laterName(member)
	if member.Name == "PolicyDocument" && g.facts.Updatable.Has(subject) && !g.had("spec."+usual) {
		return names.JSON(subject)
	}
	return usual
}

func (g *guess) trySetting(member *model.Member, write, read *model.Operation) {
	before, s := g.config.Clone(), stepSearch{g}
	path := "spec." + g.settingName(member, write)
	g.setField(path, "from", "the create lacks it, and "+read.Name+" returns it",
		func(f *config.Field) { f.From = write.Name + "." + member.Name })
	cfg := config.Update{
		Step: []string{path}, Read: &config.Binding{Operation: read.Name}, Write: &config.Binding{Operation: write.Name},
	}
	cfg.Read.NotFound = g.settingAbsences(read)
	g.steer(cfg.Read, "updates", strconv.Itoa(len(g.config.Updates)), "read")
	works := g.bindThrough(bind.WithUpdates) == nil && s.complete(&cfg, write) == nil &&
		s.add(cfg, "the setting has a write and a read of its own") == nil &&
		g.draft.Reaches(g.draft.Kind.UpdateOf(path).Read)
	if !works {
		g.attempt(bind.WithUpdates, func() { g.config = before })
	}
}

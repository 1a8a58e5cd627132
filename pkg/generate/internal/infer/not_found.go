package infer

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// inferNotFound lists the errors by which the read says that the resource is missing.
func inferNotFound(g *guess) error {
	if g.read != nil && len(g.config.Read.NotFound) == 0 {
		g.listAbsences(g.read, g.config.Read, "read")
	}
	return nil
}

// doubtUnknownAbsence doubts a read that cannot tell a missing resource from a failure.
func doubtUnknownAbsence(g *guess) error {
	read := g.draft.Kind.Read
	// A person who lists the kind is asked for the code instead.
	_, listed := g.shared.Kinds[g.name]
	switch {
	case g.guessesAbsence && len(read.NotFound) > 0:
		g.noteGap("notFound", "the model lacks the errors of "+read.Name()+", so this is the service's general one; "+
			"if AWS gives another, the read fails", nil)
	case len(read.NotFound)+len(read.AbsentWithout) > 0 || read.Lists() || read.Hooked():
	case check.TellsAbsence(g.draft.Kind):
		g.noteGap("notFound", "only its state tells that it is gone; once AWS forgets it, the read fails", nil)
	case !listed:
		g.noteDoubt("no error of %s is known to mean that the resource is missing", g.read.Name)
		g.observeOnly(g.notes.Doubts[0])
	}
	return nil
}

// inferEmptyDescription takes a description with no key and no state for absence. Where no error is named for the
// kind, AWS may answer so for a name that it does not know.
func inferEmptyDescription(g *guess) error {
	read := g.draft.Kind.Read
	if !g.choosesFields() || !g.draft.Named() || read.Hooked() || read.Resource == nil || read.Lists() ||
		g.config.AbsentWithout != nil || len(read.NotFound) == 0 || g.draft.Kind.Lifecycle == nil ||
		len(errorsOf(g.noun.Absences(g.service.Errors), naming.Itself, naming.Perhaps)) > 0 {
		return nil
	}
	var members []string
	for _, path := range append(slices.Clone(g.draft.Kind.Identity), g.draft.Kind.Lifecycle.State) {
		if mapping, listed := read.ListedAt(g.placeAt(path)); listed && len(mapping.SDK.Segments) == 1 {
			members = append(members, mapping.SDK.Segments[0].Member.Name)
		}
	}
	promised := slices.ContainsFunc(read.Resource.Shape().Members, func(m *model.Member) bool { return m.Required })
	if len(members) > len(g.draft.Identity) && !promised {
		g.attempt(bind.WithRead, func() {
			g.config.AbsentWithout = members
			g.because("a description with no key and no state is of nothing", "absentWithout")
		})
	}
	return nil
}

func (g *guess) placeAt(path string) bind.Place {
	place, _ := g.draft.Place(path, nil, config.Pos{}) // The paths come from the draft itself.
	return place
}

// settingAbsences returns the errors by which the read of a setting says that it is not set, where none is its own.
// The kind's read has just shown the resource, so an error about any resource is about the setting.
func (g *guess) settingAbsences(read *model.Operation) []string {
	errors := read.Errors
	if read.ErrorsUnknown {
		errors = g.service.Errors
	} else if slices.ContainsFunc(g.noun.Absences(errors), func(a naming.Absence) bool { return a.Of == naming.Another }) {
		return nil
	}
	return errorsOf(g.noun.Absences(errors), naming.Anything)
}

// listAbsences lists the errors that mean that the resource is missing, or its parent, without which it cannot be.
// An error that names another thing never counts: taking it for absence would make a duplicate.
func (g *guess) listAbsences(read *model.Operation, cfg *config.Binding, key string) {
	absences := g.noun.Absences(read.Errors)
	own, general := errorsOf(absences, naming.Itself, naming.Perhaps), errorsOf(absences, naming.Anything)
	why := "the error's name says that the resource is missing"
	if len(own)+len(general) == 0 && g.remove != nil && (read == g.read || !g.noun.Lists(read)) {
		// A model may list the error for the delete alone, though the read gives it too.
		forDelete := g.noun.Absences(g.remove.Errors)
		own, general = errorsOf(forDelete, naming.Itself, naming.Perhaps), errorsOf(forDelete, naming.Anything)
		why += "; the model lists it for " + g.remove.Name
	}
	if len(own)+len(general)+len(read.Errors) == 0 {
		forService := g.noun.Absences(g.service.Errors)
		// Where the create lists errors, the read's are not unknown: it has none of the service's general ones.
		own, general = errorsOf(forService, naming.Itself), slices.DeleteFunc(
			errorsOf(forService, naming.Anything),
			func(name string) bool {
				return !g.guessesAbsence && (len(deref.OrZero(g.create).Errors) > 0 || !g.isUsualForReads(name))
			},
		)
		why = "of the service's errors, this one's name says that the resource is missing"
	}
	if len(own) == 0 {
		own = general
	}
	if len(own) == 0 && !g.noun.Lists(read) {
		return
	}
	parents := errorsOf(slices.DeleteFunc(absences, func(a naming.Absence) bool { return !g.isParent(a.Stem) }),
		naming.Another)
	if len(parents) > 0 {
		why += "; with no parent, there is none either"
	}
	if cfg.NotFound = slices.Concat(own, g.twinsOf(own), parents); len(cfg.NotFound) > 0 {
		g.because(why, key, "notFound")
	}
}

// twinsOf returns the service's errors whose names are the codes of others. The SDK may decode a reply as either.
func (g *guess) twinsOf(errorNames []string) []string {
	var twins []string
	for _, e := range g.service.Errors {
		isName := slices.ContainsFunc(g.service.Errors, func(other model.Error) bool { return other.Name == e.Code })
		if isName && slices.Contains(errorNames, e.Name) && !slices.Contains(errorNames, e.Code) {
			twins = append(twins, e.Code)
		}
	}
	return twins
}

func errorsOf(absences []naming.Absence, of ...naming.Missing) []string {
	var errorNames []string
	for _, absence := range absences {
		if slices.Contains(of, absence.Of) {
			errorNames = append(errorNames, absence.Error)
		}
	}
	return errorNames
}

// isParent reports whether a part of the identity is a key of what a stem names.
func (g *guess) isParent(stem string) bool {
	return slices.ContainsFunc(g.draft.Identity, func(place bind.Place) bool {
		return len(place.Fields) == 1 && slices.ContainsFunc(place.Fields[0].Members, func(member string) bool {
			other, _ := naming.SplitKey(member)
			return other == stem
		})
	})
}

// isUsualForReads reports whether most of the service's reads list an error. If no operation does,
// it came with those that are newer than the model, and counts too.
func (g *guess) isUsualForReads(name string) bool {
	reads, listing, anyLists := 0, 0, false
	for _, operation := range g.service.Operations {
		lists := slices.ContainsFunc(operation.Errors, func(e model.Error) bool { return e.Name == name })
		anyLists = anyLists || lists
		if strings.HasPrefix(operation.Name, "Get") || strings.HasPrefix(operation.Name, "Describe") {
			if reads++; lists {
				listing++
			}
		}
	}
	return 2*listing > reads || !anyLists
}

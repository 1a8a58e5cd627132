package infer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/generate/internal/published"
)

// guess is one attempt at the config of one kind.
type guess struct {
	*inference
	name       string
	noun       naming.Noun
	candidates naming.Operations
	// facts is what AWS publishes of the kind for CloudFormation; it is empty if there is nothing.
	facts *published.Resource

	// config starts as written, and the rules add to it. draft is what it has come to so far.
	written, config config.Kind
	draft           *bind.Draft
	notes           Notes

	create, read, remove *model.Operation
	// resource describes the resource in the read's output, and created in the create's.
	resource, created bind.Reply
	synonyms          synonyms
	// guessesAbsence is set for a last attempt, in which a read whose errors are not known has the service's own.
	guessesAbsence bool
	// putsByID is set when the create is a Put that makes a new resource unless it is sent an id.
	putsByID bool
	// mayGetTwin says that the create may answer with a resource that exists, which no name finds first.
	mayGetTwin string
}

// rules run in order. Each sees the config so far, bound through the stage that it needs.
var rules = []struct {
	needs bind.Stage
	apply func(*guess) error
}{
	{bind.CreateFields, inferWhetherTagged},
	{bind.CreateFields, inferACKNames},
	{bind.CreateFields, inferAddedFields},
	{bind.AddedFields, takeFieldSettings},
	{bind.AllFields, inferRenames},
	{bind.AllFields, inferNestedARN},
	{bind.AllFields, inferPlainTexts},
	{bind.AllFields, inferCredentialMaps},
	{bind.AllFields, inferIdentity},
	{bind.WithIdentity, inferIncarnation},
	{bind.WithIdentity, inferARN},
	{bind.WithIdentity, inferTags},
	{bind.WithTags, inferLifecycle},
	{bind.WithCreate, takeAddressing},
	{bind.WithCreate, inferOutputs},
	{bind.WithCreate, inferNotFound},
	{bind.WithRead, doubtUnknownAbsence},
	{bind.WithRead, inferEmptyDescription},
	{bind.WithRead, avoidUnknownErrors},
	{bind.WithRead, inferFind},
	{bind.WithFind, inferSearchForTwin},
	{bind.WithFind, inferSearchAfterLostReply},
	{bind.WithFind, askForAll},
	{bind.WithFind, inferLocks},
	{bind.WithDelete, inferForceDelete},
	{bind.WithUpdates, inferSwitch},
	{bind.WithUpdates, inferLaterFields},
	{bind.WithUpdates, inferLaterObjects},
	{bind.WithUpdates, inferSteps},
	{bind.WithUpdates, inferCollections},
	{bind.WithUpdates, inferSettings},
	{bind.WithUpdates, inferOneAtATime},
	{bind.Whole, inferComparisons},
	{bind.Whole, inferFrozenFields},
	{bind.Whole, noteUnsentMembers},
	{bind.Whole, inferData},
	{bind.Whole, inferProtects},
	{bind.Whole, dropUnused},
}

func (in *inference) newGuess(name string) *guess {
	written := in.shared.Kinds[name]
	word := cmp.Or(written.Noun, in.nouns[name], name)
	g := &guess{
		inference: in, name: name, noun: naming.Of(in.service, word), candidates: naming.OperationsFor(in.service, word),
		written: written, config: written.Clone(), notes: Notes{reasons: map[string]string{}},
	}
	g.facts = cmp.Or(in.published.Find(word), &published.Resource{})
	if written.Noun == "" && word != name {
		g.config.Noun = word
		g.because("AWS spells it so", "noun")
	}
	return g
}

// run completes the config, and fails if that does not bind or pass the checks.
func (g *guess) run() error {
	if err := inferOperations(g); err != nil {
		return err
	}
	inferSynonyms(g)
	inferTokens(g)
	omitOverwrite(g)
	omitUnimplemented(g)
	inferAssignedID(g)
	if g.config.Tags == nil {
		// The first rule needs to see where the create would take them.
		g.config.Tags = &config.Tags{}
	}
	for _, rule := range rules {
		if err := g.bindThrough(rule.needs); err != nil {
			return err
		}
		if err := rule.apply(g); err != nil {
			return err
		}
	}
	if err := g.bindThrough(bind.Whole); err != nil {
		return err
	}
	return check.Kind(g.draft.Kind)
}

// bindThrough brings the draft up to date. Most rules change nothing, and then the last one serves.
func (g *guess) bindThrough(stage bind.Stage) (err error) {
	if g.draft == nil || !g.draft.IsOf(g.config, stage) {
		g.draft, err = g.binder.Draft(g.name, g.config.Clone(), stage)
	}
	return err
}

// doubt returns the first reason not to trust a guess that has run; nil if there is none.
func (g *guess) doubt() error {
	if doubts := slices.Concat(g.notes.Doubts, check.Doubts(g.draft.Kind)); len(doubts) > 0 {
		return errors.New(doubts[0])
	}
	return nil
}

func (g *guess) observeOnly(doubt string) {
	g.config.ObserveOnly = doubt
	g.because("remove this once you have checked that the kind may be managed", "observeOnly")
}

// covers reports whether the kind is the one that a noun would give.
func (g *guess) covers(noun string) bool {
	return g.noun.Word == noun || g.draft.Kind.Create.Name() == "Create"+noun
}

// otherReads returns the reads, such as a list, to try where the likeliest will not do.
func (g *guess) otherReads() []*model.Operation {
	if g.written.Read != nil {
		return nil
	}
	return slices.DeleteFunc(naming.Existing(g.service, g.candidates.Read), func(read *model.Operation) bool {
		return read == g.read
	})
}

// operationOf returns the operation that a binding names; nil if it names none that exists.
func (g *guess) operationOf(cfg *config.Binding) *model.Operation {
	return g.service.Operations[g.noun.Fill(deref.OrZero(cfg).Operation)]
}

// describes reports whether a reply holds a top-level field or the ARN.
func (g *guess) describes(reply bind.Reply, place bind.Place) bool {
	return slices.ContainsFunc(reply.Members(), func(member *model.Member) bool {
		if place.Root == bind.ARN {
			return g.draft.NamesARN(member.Name) && member.Shape.Kind == model.String
		}
		return g.draft.Holds(member, place.Fields[0])
	})
}

// setField sets one key of a field's settings, unless that is written, even as false.
func (g *guess) setField(path, key, why string, set func(*config.Field)) {
	if slices.Contains(g.config.FieldPos(path).Keys(), key) {
		return
	}
	field := g.config.Fields[path]
	set(&field)
	put(&g.config.Fields, path, field)
	g.because(why, "fields", path, key)
}

// omit keeps a member from getting a field.
func (g *guess) omit(member, why string) {
	if !slices.Contains(g.config.Omit, member) {
		g.config.Omit = append(g.config.Omit, member)
		g.because(why, "omit", member)
	}
}

// put sets an entry of a map that may be nil.
func put[V any](entries *map[string]V, key string, value V) {
	if *entries == nil {
		*entries = map[string]V{}
	}
	(*entries)[key] = value
}

// dropUnused takes back the entries that were inferred in case some operation had their members.
func dropUnused(g *guess) error {
	maps.DeleteFunc(g.config.Rename, func(member, _ string) bool {
		return g.written.Rename[member] == "" && !g.draft.Uses("rename", member)
	})
	maps.DeleteFunc(g.config.Input, func(member, _ string) bool {
		return g.written.Input[member] == "" && !g.draft.Uses("input", member)
	})
	g.config.Omit = slices.DeleteFunc(g.config.Omit, func(member string) bool {
		return !slices.Contains(g.written.Omit, member) && !g.draft.Uses("omit", member)
	})
	return nil
}

// inputOf returns the members of an operation's input; none if a hook replaces it.
func inputOf(operation *model.Operation) []*model.Member {
	if operation == nil {
		return nil
	}
	return operation.Input.Members
}

// had reports whether the kind's CRD in the output folder has a path.
func (g *guess) had(path string) bool { return slices.Contains(g.shared.Previous[g.name], path) }

// choosesFields reports whether inference may add, drop and rename fields, and call more than they need.
// A config that chooses its kinds decides that too.
func (g *guess) choosesFields() bool { return g.shared.TakesAllKinds() }

// attempt applies an edit, and takes it back unless the config still binds through a stage.
func (g *guess) attempt(through bind.Stage, edit func()) bool {
	before, reasons, draft := g.config.Clone(), maps.Clone(g.notes.reasons), g.draft
	if edit(); g.bindThrough(through) == nil {
		return true
	}
	g.config, g.notes.reasons, g.draft = before, reasons, draft
	return false
}

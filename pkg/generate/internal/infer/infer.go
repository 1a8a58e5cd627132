// Package infer writes the config that a person would. Its input is a model and a generator.yaml, which may be empty.
// Its output is that config with all that it leaves unsaid filled in, and a reason for each value.
//
// Rules go by names, shapes and docs, never by a service's name. None changes a value that is written.
package infer

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/generate/internal/published"
)

// Result is all that inference has to say of a service.
type Result struct {
	// Config is generator.yaml with all that it leaves unsaid filled in. It lists every kind, and has no short forms.
	Config *config.Config
	// Notes explains it, by kind.
	Notes map[string]Notes
	// Skipped holds the kinds that could not be inferred.
	Skipped []Skip

	// shapeReasons explains what was inferred of nested types, by the keys below shapes.
	shapeReasons map[string]string
}

// Infer completes the kinds that a config lists and, if it lists none or sets infer, all others that it can.
// It fails on the first listed kind that cannot be completed.
func Infer(service *model.Service, written *config.Config) (Result, error) {
	in, err := newInference(service, written)
	if err != nil {
		return Result{}, err
	}
	if err := checkPartial(service, written); err != nil {
		return Result{}, err
	}
	complete := *written
	complete.Kinds, complete.Infer = map[string]config.Kind{}, false
	complete.Fields, complete.ARN, complete.NotFound, complete.InferImmutable = nil, "", nil, false
	result := Result{Config: &complete, Notes: map[string]Notes{}}
	var made []*guess
	for _, name := range in.kindNames() {
		_, listed := written.Kinds[name]
		if !listed && slices.ContainsFunc(made, func(g *guess) bool { return g.covers(in.nouns[name]) }) {
			continue
		}
		taken := slices.Sorted(maps.Keys(complete.Kinds))
		g, err := in.kind(name, taken)
		switch {
		case err == nil:
			complete.Kinds[name], made = g.config, append(made, g)
		case listed:
			return Result{}, err
		default:
			result.Skipped = append(result.Skipped, in.skip(g, err, taken))
		}
	}
	// These rules need to know all the kinds.
	references := inferReferences(in, made)
	complete.Shapes, result.shapeReasons = references.shapes, references.reasons
	noteUnusedWrites(made)
	inferInventories(made)
	for _, g := range made {
		complete.Kinds[g.name], result.Notes[g.name] = g.config, g.notes
	}
	result.Skipped = append(result.Skipped, in.unnamedTypes(made, result.Skipped)...)
	if len(made) == 0 {
		return result, in.binder.ShapeError()
	}
	return result, cmp.Or(in.binder.ShapeError(), in.shared.checkUsed())
}

// YAML returns the config, with the reason for each inferred value in a comment.
func (r Result) YAML() ([]byte, error) {
	return config.Print(r.Config, func(keys []string) string {
		if len(keys) < 3 || keys[0] != "kinds" {
			return r.shapeReasons[strings.Join(keys, " ")]
		}
		return r.Notes[keys[1]].Reason(keys[2:]...)
	})
}

// inference is what the kinds of one service share.
type inference struct {
	service *model.Service
	binder  *bind.Binder
	shared  shared
	// nouns holds AWS's noun for each thing that can be created, by kind name.
	nouns map[string]string
	// published pairs the nouns with CloudFormation's resource types.
	published *published.Index
}

func newInference(service *model.Service, written *config.Config) (*inference, error) {
	binder, err := bind.NewBinder(service, written)
	return &inference{service, binder, shared{written, map[string]bool{}}, naming.All(service), published.Of(service)}, err
}

// kindNames returns the kinds to try: those that are listed first, as they may claim a noun or a name.
func (in *inference) kindNames() []string {
	kinds := slices.Sorted(maps.Keys(in.shared.Kinds))
	for _, name := range slices.Sorted(maps.Keys(in.nouns)) {
		if _, listed := in.shared.Kinds[name]; !listed && in.shared.TakesAllKinds() {
			kinds = append(kinds, name)
		}
	}
	return kinds
}

// kind tries each read in turn, and takes the first that leaves no doubt. Failing that, it takes the first that works
// at all, to observe only unless a person has listed the kind. The likeliest attempt is returned even if all fail.
func (in *inference) kind(name string, taken []string) (*guess, error) {
	written, listed := in.shared.Kinds[name]
	first := in.newGuess(name)
	if in.nouns[name]+written.Noun == "" && written.Create == nil {
		hint := suggest.Hint(name, slices.Collect(maps.Keys(in.nouns)))
		return first, written.Pos.Errorf("no operation creates a %s; set noun or create%s", name, hint)
	}
	if err := bind.CheckKindName(name, taken, written.Pos); err != nil {
		return first, err
	}
	var doubted *guess
	failure := first.run()
	if failure == nil {
		if failure, doubted = first.doubt(), first; failure == nil {
			return first, nil
		}
	}
	for _, read := range first.otherReads() {
		g := in.newGuess(name)
		g.candidates.Read = []string{read.Name}
		if g.run() != nil {
			continue
		}
		g.because("it is the first that will do. Of a likelier one: "+failure.Error(), "read")
		if g.doubt() == nil {
			return g, nil
		}
		doubted = cmp.Or(doubted, g)
	}
	// A read of one resource can miss nothing else. If it gives another error it fails, which does no harm.
	if read := first.read; read != nil && read.ErrorsUnknown && !first.noun.Lists(read) && first.choosesFields() {
		g := in.newGuess(name)
		if g.guessesAbsence = true; g.run() == nil && (g.doubt() == nil || doubted == nil && listed) {
			return g, nil
		}
	}
	if doubted != nil {
		if !listed {
			doubted.observeOnly(doubted.doubt().Error())
		}
		return doubted, nil
	}
	if len(first.notes.Doubts) > 0 && !listed {
		// What failed later often follows from it.
		failure = errors.New(first.notes.Doubts[0])
	}
	return first, failure
}

package infer

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

var (
	updateVerb = regexp.MustCompile(`^(Update|Modify|Put|Set|Change|Associate)`)
	upserts    = regexp.MustCompile(`(?i)^\w+ or updates\b`)
)

// writeCandidates returns the operations that may be the writes of steps, the likeliest first.
func (g *guess) writeCandidates() []*model.Operation {
	operations := slices.Clone(g.candidates.Update)
	if g.putsByID || g.create != nil && g.draft.Named() &&
		(strings.HasPrefix(g.create.Name, "Put") || upserts.MatchString(g.create.Doc)) {
		operations = append(operations, g.create.Name)
	}
	for _, field := range g.draft.ValueFields() {
		for _, member := range field.Members {
			operations = append(operations, "Put"+member, "Update"+member, "Update"+g.noun.Word+member)
		}
	}
	var others []string
	for _, name := range slices.Sorted(maps.Keys(g.service.Operations)) {
		if g.updatesPart(name) {
			operations = append(operations, name)
		} else if updateVerb.MatchString(name) && g.actsOnKind(g.service.Operations[name]) {
			others = append(others, name)
		}
	}
	return naming.Existing(g.service, append(operations, others...))
}

// isMain reports whether an operation is named for updating the whole kind.
func (g *guess) isMain(operation *model.Operation) bool {
	return slices.Contains(g.candidates.Update, operation.Name) || operation == g.create
}

// updatesPart reports whether an operation is named for a part of the kind, and not for a resource within it.
func (g *guess) updatesPart(operation string) bool {
	subject, noun := updateVerb.ReplaceAllString(operation, ""), g.noun.Word
	if subject == operation || subject == noun || !strings.HasPrefix(subject, noun) {
		return false
	}
	if g.isForVariant(subject) {
		return false
	}
	for end := len(noun) + 1; end <= len(subject); end++ {
		if naming.First(g.service, "Create"+subject[:end], "Register"+subject[:end]) != nil {
			return false
		}
	}
	return true
}

// actsOnKind reports whether an operation that is not named for the kind acts on it all the same: it takes the
// resource's own key, and is named for nothing else that can be created.
func (g *guess) actsOnKind(operation *model.Operation) bool {
	key := g.draft.OwnKey()
	_, subject := naming.SplitVerb(operation.Name)
	takesKey := key != nil && slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool {
		place, addresses := g.draft.IdentityFor(member)
		// A bare Name or Id could be anything's.
		stem, _ := naming.SplitKey(member.Name)
		return stem != "" && member.Shape.Kind == model.String &&
			(addresses && place.Path() == key.Path() || g.takesARN(member) || g.takesNameLoosely(member))
	})
	for _, other := range g.nouns {
		isCreated := naming.First(g.service, "Create"+other, "Register"+other) != nil
		isChild := strings.Contains(other, g.noun.Word) && strings.Contains(subject, other)
		isNamed := isChild || strings.Contains(strings.Replace(subject, g.noun.Word, " ", 1), other)
		if isCreated && other != g.noun.Word && isNamed {
			return false
		}
	}
	return takesKey && !strings.Contains(subject, "Tag") && !g.isForVariant(subject)
}

// isForVariant reports whether an operation is for another sort of resource that has the same noun, as one that ends
// in ForY is where there is a CreateXForY.
func (g *guess) isForVariant(subject string) bool {
	_, variant, isFor := strings.Cut(subject, "For")
	return isFor && g.service.Operations["Create"+g.noun.Word+"For"+variant] != nil
}

func (g *guess) takesARN(member *model.Member) bool {
	return member.Shape.Kind == model.String && strings.EqualFold(member.Name, g.noun.Word+"Arn") && g.knowsARN()
}

// takesNameLoosely reports whether a member <Noun>Identifier takes the name, which alone identifies the resource.
func (g *guess) takesNameLoosely(member *model.Member) bool {
	_, hasField := g.draft.AnyPlaceFor(member)
	key := g.draft.OwnKey()
	return member.Name == g.noun.Word+"Identifier" && member.Shape.Kind == model.String && !hasField &&
		key != nil && key.Root == bind.Spec && len(g.draft.Identity) == 1 && g.choosesFields() &&
		!member.OnlyARN && slices.Contains(naming.DocumentedAspects(member), naming.ByName)
}

// steer fills the members of an inferred write that no field does: the ARN, locks, and constants.
func (g *guess) steer(write *config.Binding, keys ...string) {
	operation := g.operationOf(write)
	addressed := slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool {
		_, addresses := g.draft.IdentityFor(member)
		return addresses
	})
	for _, member := range operation.Input.Members {
		if _, hasField := g.draft.AnyPlaceFor(member); !addressed && !member.Required && g.takesARN(member) {
			put(&write.Input, member.Name, string(bind.ARN))
			g.because("it takes no other key", slices.Concat(keys, []string{"input", member.Name})...)
		} else if !addressed && g.takesNameLoosely(member) {
			put(&write.Input, member.Name, g.draft.OwnKey().String())
			g.because("its docs say that it takes the name", slices.Concat(keys, []string{"input", member.Name})...)
		} else if key, isKey := g.currentKey(member); isKey {
			put(&write.Input, member.Name, key.String())
			g.because("it says which resource is meant", slices.Concat(keys, []string{"input", member.Name})...)
		} else if value, why := g.constantFor(member, operation); why != "" && (!hasField || operation == g.create) {
			put(&write.Constants, member.Name, value)
			g.because(why, slices.Concat(keys, []string{"constants", member.Name})...)
		}
	}
	g.sendLocks(write, keys...)
}

// currentKey finds the part of the identity that a write which can rename takes as CurrentX.
func (g *guess) currentKey(member *model.Member) (bind.Place, bool) {
	name, isCurrent := strings.CutPrefix(member.Name, "Current")
	place, addresses := g.draft.IdentityFor(&model.Member{Name: name, Shape: member.Shape})
	return place, isCurrent && addresses && member.Required
}

func (g *guess) constantFor(member *model.Member, write *model.Operation) (value config.Literal, why string) {
	isSwitch := member.Shape.Kind == model.Bool
	switch {
	case isSwitch && member.Name == "Overwrite":
		return config.True, "without it, a resource that exists is refused"
	case write == g.create:
	case isSwitch && member.Name == "ApplyImmediately" && g.choosesFields():
		return config.True, "without it, AWS would show the change only after a maintenance window"
	case member.Required && len(member.Shape.Values) == 1:
		return config.Text(member.Shape.Values[0]), "it is required, and has no other value"
	}
	return config.Literal{}, ""
}

var writeVerb = regexp.MustCompile(`^(Update|Modify|Put|Set|Change|Attach|Associate|Add|Enable|Register|` +
	`Increase)[A-Z]`)

// noteUnusedWrites records, as a gap, the operations that change a kind's resources and that no kind calls.
func noteUnusedWrites(made []*guess) {
	used := map[string]bool{}
	for _, g := range made {
		for _, binding := range g.draft.Kind.Bindings() {
			used[binding.Name()] = true
		}
	}
	for _, g := range made {
		// Hooks may call any.
		if g.hasHooks() {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(g.service.Operations)) {
			operation := g.service.Operations[name]
			if !used[name] && writeVerb.MatchString(name) &&
				(g.isMain(operation) || g.updatesPart(name) || g.actsOnKind(operation)) {
				g.notes.Gaps = append(g.notes.Gaps,
					Gap{Key: "operation", Path: name, Why: "it changes the resource, and nothing calls it"})
			}
		}
	}
}

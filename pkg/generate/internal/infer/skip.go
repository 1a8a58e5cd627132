package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/published"
	"github.com/ackord/ackord/pkg/names"
)

// Skip is a kind that could not be inferred.
type Skip struct {
	// Noun is AWS's word for it, as in Create<Noun>.
	Noun, Reason string
	// Config is a generator.yaml that brings the kind in, beside those that are inferred. Its
	// comments say what a person must check or write. It is empty if nothing would do.
	Config string
}

// Error returns the kind's name and the reason.
func (s Skip) Error() string { return names.Go(s.Noun) + ": " + s.Reason }

// skip finds the least config under which a kind that failed can be completed.
func (in *inference) skip(failed *guess, reason error, taken []string) Skip {
	skip := Skip{Noun: failed.noun.Word, Reason: reason.Error()}
	if t := failed.facts.Type; t != "" && !strings.EqualFold(failed.facts.Name(), failed.noun.Word) {
		skip.Reason += " (AWS publishes it as " + t + ")"
	}
	name, always := failed.name, []string(nil)
	if bind.CheckKindName(name, taken, config.Pos{}) != nil {
		name = name[:min(len(name), bind.MaxKindName-len("Resource"))] + "Resource"
		always = []string{"noun: " + failed.noun.Word}
	}
	for _, lines := range failed.remedies() {
		text := "infer: true\nkinds:\n  " + name + ":\n"
		for _, line := range slices.Concat(always, lines) {
			text += "    " + line + "\n"
		}
		cfg, err := config.Parse("generator.yaml", []byte(text))
		if err != nil {
			continue
		}
		trial := *in
		trial.shared = shared{cfg, map[string]bool{}}
		if _, err := trial.kind(name, taken); err == nil {
			skip.Config = text
			break
		}
	}
	return skip
}

// remedies returns entries for the kind, from those that ask least of a person to those that ask most.
func (g *guess) remedies() [][]string {
	hook := func(role string) string {
		return fmt.Sprintf("%s: {hook: %[1]s%s} # write this in hooks.go", role, g.name)
	}
	remedies := [][]string{{"# Listing the kind accepts what was inferred. Check it first, with ack-generate inspect."}}
	if code := likeliestAbsence(g.read); code != "" {
		remedies = append(
			remedies,
			[]string{
				fmt.Sprintf(
					"read: {operation: %s, notFound: [%s]} # only if AWS gives this code for nothing but a missing resource",
					g.read.Name, code),
			},
		)
	}
	remedies = append(remedies, []string{hook("read")})
	if g.create != nil {
		for _, member := range g.create.Input.Members {
			if member.Required && member.Shape.Kind == model.String &&
				slices.Contains([]string{"Name", g.noun.Word + "Name"}, member.Name) {
				identity := "identity: [spec." + names.JSON(member.Name) + "] # all that tells one from another"
				remedies = append(remedies, []string{identity, hook("delete")}, []string{identity, hook("read"), hook("delete")})
			}
		}
	}
	id := []string{
		"identity: [status.resourceKey]",
		"fields: {status.resourceKey: {type: string, doc: What the hooks know the resource by.}}", "tags: {none: true}",
	}
	if g.create != nil {
		create := fmt.Sprintf(
			"create: {operation: %s, after: note%s, covers: [status.resourceKey]} # write this in hooks.go", g.create.Name,
			g.name)
		remedies = append(remedies, slices.Concat(id, []string{create, hook("read"), hook("delete")}))
	}
	return append(remedies, slices.Concat(id, []string{hook("create"), hook("read"), hook("delete")}))
}

// likeliestAbsence returns the error that a read may give for a missing resource, among other causes.
func likeliestAbsence(read *model.Operation) string {
	for _, hint := range []string{"NotFound", "NoSuch", "Invalid", "BadRequest", "Validation", "Client"} {
		for _, e := range deref.OrZero(read).Errors {
			if strings.Contains(e.Name, hint) {
				return e.Name
			}
		}
	}
	return ""
}

// unnamedTypes returns the resource types that AWS publishes for the service, and that no kind or skip accounts for.
func (in *inference) unnamedTypes(made []*guess, skipped []Skip) []Skip {
	if !in.shared.TakesAllKinds() {
		return nil
	}
	var taken []string
	known := map[*published.Resource]bool{}
	for _, g := range made {
		taken, known[g.facts] = append(taken, g.name), true
	}
	for _, skip := range skipped {
		known[in.published.Find(skip.Noun)] = true
	}
	var unnamed []Skip
	for _, r := range published.All() {
		name := names.Go(r.Name())
		if r.Service == in.service.Package && !known[r] && !slices.Contains(taken, name) {
			reason := fmt.Errorf("AWS publishes the type %s, but no operations are named for its whole life", r.Type)
			unnamed = append(unnamed, in.skip(in.newGuess(name), reason, taken))
		}
	}
	return unnamed
}

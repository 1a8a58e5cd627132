package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// inferFrozenFields makes immutable what no update sends, and write-only what no read returns.
// Where the API seems to offer more, that is a gap.
func inferFrozenFields(g *guess) error {
	writes := g.possibleWrites()
	for _, policy := range g.draft.Kind.Policies {
		if policy.Identity || strings.Count(policy.Path, ".") > 1 {
			continue
		}
		update := g.draft.Kind.UpdateOf(policy.Path)
		if update == nil && policy.AtCreate && !policy.Immutable {
			g.freeze(policy, writes)
		}
		if len(policy.Unread) > 0 && !policy.WriteOnly && deref.OrZero(update).Config.Collection == "" {
			g.hide(policy, update == nil)
		}
	}
	return nil
}

func (g *guess) freeze(policy *bind.Policy, writes []*model.Operation) {
	why := "no operation that may change the resource has a member like it"
	index := slices.IndexFunc(writes, func(write *model.Operation) bool { return mentions(write.Input, policy.Field) })
	if index >= 0 {
		why = writes[index].Name + " may change it, but not as a step that can be inferred"
		g.notes.Gaps = append(g.notes.Gaps, Gap{"immutable", policy.Path, why, check.Unchangeable(policy)})
	} else if g.choosesFields() && slices.ContainsFunc(policy.Field.Members, g.facts.Updatable.Has) {
		why = "AWS publishes that CloudFormation can change it, but no step can be inferred"
		g.notes.Gaps = append(g.notes.Gaps, Gap{Key: "immutable", Path: policy.Path, Why: why})
	}
	g.config.Immutable = append(g.config.Immutable, policy.Path)
	g.because(why, "immutable", policy.Path)
}

// noteFrozenLeaf records a gap for a value that its object's write lacks, if another operation may change it.
func (g *guess) noteFrozenLeaf(path string, lacking *model.Operation) {
	field := g.draft.SpecPaths()[path]
	for _, write := range g.possibleWrites() {
		if field != nil && write != lacking && api.MemberFor(field, write.Input) != nil && g.choosesFields() {
			why := write.Name + " may change it, but not as a step that can be inferred"
			g.notes.Gaps = append(g.notes.Gaps, Gap{Key: "immutable", Path: path, Why: why})
			return
		}
	}
}

func (g *guess) hide(policy *bind.Policy, immutable bool) {
	if !slices.Contains(policy.Unread, policy.Path) {
		g.hideLeaves(policy)
		return
	}
	gap := Gap{
		Key: "writeOnly", Path: policy.Path, Why: "nothing in the read's reply is named like it, so drift goes unseen",
	}
	if !immutable || g.read == nil || mentions(g.read.Output, policy.Field) {
		gap.Why, gap.Unsettled = "no read returns it as it is sent, so drift goes unseen", check.Unread(policy)
	}
	g.notes.Gaps = append(g.notes.Gaps, gap)
	g.setField(policy.Path, "writeOnly", gap.Why, func(f *config.Field) { f.WriteOnly = true })
}

// hideLeaves makes only the unread paths of a field write-only, so that the rest is still compared.
func (g *guess) hideLeaves(policy *bind.Policy) {
	unsettled := check.Unread(policy)
	if policy.Field.ReachesSecret() {
		unsettled = nil // A config need say nothing of a field that holds a secret.
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(policy.Unread))) {
		why := "no read returns it, so its drift goes unseen; the rest of " + policy.Path + " is compared"
		g.notes.Gaps = append(g.notes.Gaps, Gap{"writeOnly", path, why, unsettled})
		g.setField(path, "writeOnly", why, func(f *config.Field) { f.WriteOnly = true })
	}
}

// possibleWrites returns, by name, the operations that may change the resource.
func (g *guess) possibleWrites() []*model.Operation {
	all := naming.Existing(g.service, slices.Sorted(maps.Keys(g.service.Operations)))
	return slices.DeleteFunc(all, func(operation *model.Operation) bool { return !g.mayChangeResource(operation) })
}

// mayChangeResource errs towards yes, which leaves the decision on a field to a person.
func (g *guess) mayChangeResource(operation *model.Operation) bool {
	starts := func(verbs ...string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(operation.Name, verb) })
	}
	creates := operation == g.create ||
		slices.ContainsFunc(g.draft.Kind.Alternatives,
			func(a bind.Alternative) bool { return a.Create.Operation == operation })
	if creates || starts("Get", "Describe", "List") ||
		starts("Create", "Copy", "Restore") && !starts("Create"+g.noun.Word+"Version") {
		return false
	}
	return strings.Contains(operation.Name, g.noun.Word) ||
		slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool {
			_, addresses := g.draft.IdentityFor(member)
			return addresses
		})
}

// mentions reports whether a member at any depth has a field's name in its own, as NewPath has
// Path and AddSubnetIds has SubnetId. A field with no member could be anywhere.
func mentions(shape *model.Shape, field *api.Field) bool {
	seen := map[*model.Shape]bool{}
	var search func(shape *model.Shape, name string) bool
	search = func(shape *model.Shape, name string) bool {
		if shape == nil || seen[shape] {
			return false
		}
		seen[shape] = true
		return search(shape.Elem, name) || slices.ContainsFunc(shape.Members, func(member *model.Member) bool {
			return strings.Contains(strings.ToLower(member.Name), name) || search(member.Shape, name)
		})
	}
	for _, member := range field.Members {
		for _, name := range []string{member, flect.Singularize(member)} {
			if clear(seen); search(shape, strings.ToLower(name)) {
				return true
			}
		}
	}
	return len(field.Members) == 0
}

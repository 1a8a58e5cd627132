package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Creation returns the way to create that spec asks for. It refuses to guess between two.
func (p *Planner) Creation(desired tree.Value) (parts.Alternative, error) {
	chosen := parts.Alternative{Create: p.kind.Create}
	var asking []tree.Path
	for _, alternative := range p.kind.Alternatives {
		index := slices.IndexFunc(alternative.When, func(path tree.Path) bool { return !desired.Get(path).IsZero() })
		if index >= 0 {
			chosen, asking = alternative, append(asking, alternative.When[index])
		}
	}
	if len(asking) > 1 {
		return chosen, parts.Invalidf("%s ask for different ways to create the resource; keep one", tree.Join(asking))
	}
	// An object that was to adopt may lack what AWS never reports.
	for _, field := range p.topFields {
		unseen := field.WriteOnly || field.Sensitive || len(p.policies.WriteOnlyBelow(field.Path)) > 0
		if field.Required && unseen && !desired.Get(field.Path).Exists() {
			return chosen, parts.Invalidf("there is no such %s, and %s must be set to create one", p.kind.Name, field.Path)
		}
	}
	return chosen, nil
}

// SentBy leaves out of an input what a way to create does not take, so that it is not recorded as sent.
func SentBy(way parts.Alternative, in Input) Input {
	for _, path := range way.Unsent {
		in.Desired = in.Desired.Without(path)
	}
	return in
}

// ToCreateWith leaves out an empty value, or an attribute that is off as it would be anyway: some creates refuse those.
func (p *Planner) ToCreateWith(desired tree.Value) tree.Value {
	for _, field := range p.topFields {
		value, initial := desired.Get(field.Path), p.policies.Default(field.Path)
		isOff := value.Equal(tree.String("false")) && value.Equal(initial)
		isBlank := (value.Equal(tree.List()) || value.Equal(tree.String(""))) && initial.IsZero()
		if !field.Required && (isOff || isBlank || isEmpty(value) && p.asksForNone(field.Path, value)) {
			desired = desired.With(field.Path, tree.Value{})
		}
	}
	return desired
}

// CreateChanges lists what a create sends, and the writes that would follow if AWS added nothing of its own.
func (p *Planner) CreateChanges(way parts.Alternative, in Input) []Change {
	sent := SentBy(way, in)
	in.Applied = p.ForCreate(sent)
	var changes []Change
	for _, name := range sent.Desired.Field("spec").Keys() {
		field := tree.Path("spec").Child(name)
		if !p.policies[field].AtCreate && !slices.Contains(p.kind.Identity, field) {
			continue
		}
		in.Observed = in.Observed.With(field, sent.Desired.Get(field))
		for _, path := range p.policies.Leaves(field, sent.Desired.Get(field)) {
			changes = append(changes, p.Change(way.Create.Operation, path, tree.Value{}, sent.Desired.Get(path)))
		}
	}
	if p.kind.TagsAtCreate() {
		tagging := Action{Binding: way.Create, Paths: p.kind.Tagging.Fields[:1], Tags: in.Tags}
		changes = append(changes, p.Changes(in, []Action{tagging})...)
		in.ObservedTags = in.Tags
	}
	if len(changes) == 0 {
		changes = []Change{{Operation: way.Create.Operation}}
	}
	return append(changes, p.Changes(in, p.Plan(in).Actions)...)
}

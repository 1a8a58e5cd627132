package plan

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Fill returns a spec that describes the observed resource, so that enforcing it sends nothing.
// The fields in unread stay as they are.
func (p *Planner) Fill(in Input, unread []tree.Path) (tree.Value, error) {
	in.Observed = p.withoutMasks(in.Observed)
	for _, field := range p.topFields {
		if !p.staysAsWritten(in, field.Path) && !field.WriteOnly && !field.Sensitive && !slices.Contains(unread, field.Path) {
			in.Desired = in.Desired.With(field.Path, p.fillValue(in.Observed, field.Path))
		}
	}
	// A value that would not read back as it was filled in is better left to AWS.
	for _, path := range p.Unmet(in) {
		needed := p.policies[path].Required || slices.Contains(p.kind.Identity, path)
		if !needed && !p.setsBlind(path, in.Desired.Get(path)) {
			in.Desired = in.Desired.With(path, tree.Value{})
		}
	}
	if unmet := p.Unmet(in); len(unmet) > 0 {
		return tree.Value{}, parts.Invalidf(
			"spec cannot describe what AWS has for %s, so adopting would change it; write spec yourself, and use adopt-or-create",
			tree.Join(unmet))
	}
	return in.Desired, nil
}

// staysAsWritten reports whether the user's value is kept. One that says less than AWS does is
// completed, unless that could cost it a reference or a write-only value.
func (p *Planner) staysAsWritten(in Input, path tree.Path) bool {
	set, observed := in.Desired.Get(path), in.Observed.Get(path)
	switch {
	case !set.Exists():
		return false
	case slices.Contains(p.kind.Identity, path), p.setsBlind(path, set):
		return true
	case p.mayHideSecret(in.Observed, path),
		slices.ContainsFunc(p.kind.References, func(reference parts.Reference) bool { return reference.Field.Within(path) }):
		return p.policies.Satisfied(path, set, observed)
	}
	return p.policies.Same(path, set, observed)
}

// fillValue returns what spec should say of a top-level field; absent if nothing.
func (p *Planner) fillValue(observed tree.Value, path tree.Path) tree.Value {
	if p.isOthersToFill(path) {
		return tree.Value{}
	}
	observed = p.withoutSensitiveLists(observed, path)
	// Without its sensitive part, a setting would be sent wrong when it is next edited.
	if p.mayHideSecret(observed, path) || slices.ContainsFunc(p.kind.Fields, func(field parts.Field) bool {
		return field.Sensitive && field.Path.Within(path) && len(observed.Select(field.Path)) > 0
	}) {
		return tree.Value{}
	}
	value := observed.Get(path)
	for _, update := range p.kind.Updates {
		if collection, ok := update.(*parts.Collection); ok && collection.Field == path && value.IsList() {
			value = tree.List(slices.DeleteFunc(value.Items(), newItems(collection, p.policies).kept)...)
		}
	}
	isBlank := slices.ContainsFunc([]tree.Value{tree.List(), tree.Object(), tree.String("")}, value.Equal)
	if isBlank && !p.policies[path].Switch && (!p.policies[path].Required || !value.IsList()) {
		return tree.Value{}
	}
	return value
}

// withoutSensitiveLists takes out the lists within a field that hold a sensitive value. A write that spec gives no
// such list sends back AWS's, so the rest of the field can be filled.
func (p *Planner) withoutSensitiveLists(observed tree.Value, top tree.Path) tree.Value {
	for _, field := range p.kind.Fields {
		outermost, _, inList := strings.Cut(string(field.Path), "[]")
		list := tree.Path(outermost)
		if !field.Sensitive || field.Secret || !inList || list == top || !list.Within(top) {
			continue
		}
		merged := slices.Contains(p.policies.Leaves(top, observed.Get(top)), list)
		if merged && len(observed.Select(field.Path)) > 0 {
			observed = observed.Without(list)
		}
	}
	return observed
}

// Unmet lists the readable top-level fields in which the resource does not match spec. Tags don't count.
func (p *Planner) Unmet(in Input) []tree.Path {
	in.Applied, in.Tags = record.Applied{}, nil
	// The next pass sees spec in normal form.
	if spec, err := p.kind.Schema(in.Desired.Field("spec")); err == nil {
		in.Desired = p.policies.Normalize(in.Desired.WithField("spec", spec))
	}
	in.Applied = p.AssumeSent(in.Applied, in.Desired)
	todo := p.Plan(in)
	paths := slices.Concat(todo.Immutable, todo.Inert, todo.Paths())
	for index, path := range paths {
		paths[index] = path.Top()
	}
	return slices.DeleteFunc(paths, func(path tree.Path) bool { return p.policies[path].WriteOnly })
}

// Misfits lists the immutable fields in which a resource differs from spec. Its parts need not have been read.
func (p *Planner) Misfits(in Input) ([]tree.Path, error) {
	spec, err := p.kind.Schema(in.Observed.Field("spec"))
	if err != nil {
		return nil, err
	}
	in.Observed, in.Applied = p.policies.Normalize(in.Observed.WithField("spec", spec)), record.Applied{}
	return p.Plan(in).Immutable, nil
}

// Chosen returns, in the shape of spec, the values that AWS has and spec leaves out.
func (p *Planner) Chosen(desired, observed tree.Value) tree.Value {
	for _, path := range p.policies.Leaves("spec", desired.Field("spec")) {
		if path != "spec" {
			observed = observed.Without(path)
		}
	}
	for _, field := range p.kind.Fields {
		if field.Sensitive {
			observed = observed.Update(field.Path, func(tree.Value) tree.Value { return tree.Value{} })
		}
	}
	return p.withoutMasks(observed).Field("spec")
}

package importer

import (
	"context"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// target is a resource that a field can name.
type target struct {
	// item is nil for an object that the cluster has already.
	item *survey.Item
	// name is the object's, and value what a reference takes from it.
	name, value     string
	kind            *parts.Kind
	account, region string
	get             func(tree.Path) tree.Value
}

// targets holds resources by each text that names them.
type targets map[string][]target

func (t targets) add(one target, from tree.Path) {
	if one.value = one.get(from).Text(); one.value == "" {
		return
	}
	texts := []string{one.value, one.get(parts.PathARN).Text()}
	for _, path := range one.kind.Identity {
		if path.Within("status") {
			texts = append(texts, one.get(path).Text())
		}
	}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		if text != "" {
			t[text] = append(t[text], one)
		}
	}
}

// meantBy also finds an id that has its type in front, as in type/id.
func (t targets) meantBy(text string) []target {
	if _, id, typed := strings.Cut(text, "/"); typed && len(t[text]) == 0 && !strings.HasPrefix(text, "arn:") {
		return t[id]
	}
	return t[text]
}

func targetOf(item *survey.Item, name string) target {
	resource := item.Existing.Resource()
	return target{
		item: item, name: name, kind: item.Kind.Kind,
		account: resource.Account, region: resource.Region, get: item.Existing.Value,
	}
}

func targetsAmong(items []*survey.Item, from tree.Path) targets {
	found := targets{}
	for _, item := range items {
		if item.Existing != nil {
			found.add(targetOf(item, ""), from)
		}
	}
	return found
}

// linker turns the values of one namespace's manifests into references.
type linker struct {
	*run
	manifests []*Manifest
	known     map[source]targets
}

// source is where references take their values from.
type source struct {
	service, kind string
	from          tree.Path
}

func (r *run) link(ctx context.Context, manifests []*Manifest) {
	l := linker{r, manifests, map[source]targets{}}
	for _, manifest := range manifests {
		manifest.linked = manifest.desired
		for _, reference := range manifest.item.Kind.References {
			if len(manifest.linked.Select(survey.ValueField(reference))) > 0 {
				manifest.link(reference, l.targetsOf(ctx, reference))
			}
		}
	}
}

// targetsOf returns the manifests and the stored objects that a reference can name.
func (l linker) targetsOf(ctx context.Context, reference parts.Reference) targets {
	at := source{reference.Service, reference.Kind, reference.From}
	if found, known := l.known[at]; known {
		return found
	}
	found := targets{}
	l.known[at] = found
	kind, known := l.kindNamed(reference.Service, reference.Kind)
	// Two resources that have the same document, say, are not thereby related.
	if !known || reference.From.Within("spec") && !slices.Contains(kind.Identity, reference.From) {
		return found
	}
	for _, manifest := range l.manifests {
		if manifest.item.Kind.Kind == kind.Kind {
			found.add(targetOf(manifest.item, manifest.Name), reference.From)
		}
	}
	stored, err := l.objects.in(ctx, kind, l.manifests[0].Namespace)
	if err != nil {
		l.Note("Values stay in place of some references, after " + err.Error())
	}
	for _, o := range stored {
		if o.GetDeletionTimestamp() == nil && !o.get("status.ownership.usable").IsZero() {
			found.add(o.asTarget(), reference.From)
		}
	}
	return found
}

func (r *run) kindNamed(service, name string) (survey.Kind, bool) {
	for _, candidate := range r.Services {
		for _, kind := range candidate.Kinds {
			if candidate.Name == service && kind.Name == name {
				return survey.Kind{Service: candidate, Kind: kind}, true
			}
		}
	}
	return survey.Kind{}, false
}

func (o object) asTarget() target {
	found := target{
		name: o.GetName(), kind: o.kind.Kind, account: o.get("status.ackResourceMetadata.ownerAccountID").Text(),
		get: func(path tree.Path) tree.Value {
			// Spec lacks a part of the identity that comes from a reference.
			if pinned := o.get("status.ownership.identity").Field(string(path)); pinned.Exists() {
				return pinned
			} else if path.Within("spec") && !o.get(path).Exists() {
				return o.get(tree.Path("status.observed").Child(string(path.From("spec"))))
			}
			return o.get(path)
		},
	}
	if !o.kind.Service.Global {
		found.region = o.get("status.ackResourceMetadata.region").Text()
	}
	return found
}

// link puts a reference in place of each value that names a target.
func (m *Manifest) link(reference parts.Reference, candidates targets) {
	holder, field := reference.Field.Split()
	m.linked = m.linked.Update(holder, func(parent tree.Value) tree.Value {
		values := parent.Field(reference.Into)
		if !values.IsList() {
			if ref := m.referenceFor(values, reference, candidates); ref.Exists() {
				return parent.WithField(reference.Into, tree.Value{}).WithField(field, ref)
			}
			return parent
		}
		var literals, refs []tree.Value
		for _, value := range values.Items() {
			if ref := m.referenceFor(value, reference, candidates); ref.Exists() {
				refs = append(refs, ref)
			} else if len(refs) > 0 && m.isOrdered(survey.ValueField(reference)) {
				return parent // References follow the literals.
			} else {
				literals = append(literals, value)
			}
		}
		if len(refs) == 0 {
			return parent
		}
		if !m.isOrdered(survey.ValueField(reference)) {
			slices.SortFunc(refs, func(a, b tree.Value) int { return strings.Compare(a.JSON(), b.JSON()) })
		}
		if parent = parent.WithField(field, tree.List(refs...)); len(literals) == 0 {
			return parent.WithField(reference.Into, tree.Value{})
		}
		return parent.WithField(reference.Into, tree.List(literals...))
	})
}

func (m *Manifest) isOrdered(path tree.Path) bool {
	return slices.ContainsFunc(
		m.item.Kind.Fields,
		func(field parts.Field) bool { return field.Path == path && field.Ordered },
	)
}

// referenceFor returns the reference that stands for a value; absent if none does.
func (m *Manifest) referenceFor(value tree.Value, reference parts.Reference, candidates targets) tree.Value {
	field := survey.ValueField(reference)
	for _, candidate := range candidates.meantBy(value.Text()) {
		if m.isBeside(candidate, field, reference.From) && m.accepts(field, value, candidate.value) {
			return tree.Object().With("from.name", tree.String(candidate.name))
		}
	}
	return tree.Value{}
}

// isBeside reports whether a target is where its name alone leads. Two functions may each have a version 1.
func (m *Manifest) isBeside(candidate target, field, from tree.Path) bool {
	own := m.item.Existing.Resource()
	if candidate.item == m.item && field == field.Top() {
		return false // It would wait for itself.
	}
	return from == parts.PathARN || candidate.account == own.Account &&
		(candidate.region == own.Region || candidate.region == "" || own.Region == "") &&
		!slices.ContainsFunc(candidate.kind.Identity, func(path tree.Path) bool {
			isParent := slices.ContainsFunc(candidate.kind.References, func(r parts.Reference) bool {
				return survey.ValueField(r) == path
			})
			mine := m.item.Existing.Value(path)
			return isParent && path != from && mine.Exists() && !mine.Equal(candidate.get(path))
		})
}

// accepts reports whether a field can take a target's spelling of a value, and still change nothing.
func (m *Manifest) accepts(field tree.Path, value tree.Value, spelling string) bool {
	respell := func(have tree.Value) tree.Value {
		if have.Equal(value) {
			return tree.String(spelling)
		}
		return have
	}
	return value.Text() == spelling || !slices.Contains(m.item.Kind.Identity, field) &&
		m.item.Existing.Matches(m.desired.Update(field, respell).Update(field+"[]", respell))
}

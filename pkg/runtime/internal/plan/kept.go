package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Kept is a field that was removed from spec and keeps AWS's value, because it protects.
type Kept struct {
	Path tree.Path
	// Reset is the value to write in spec to give the protection up.
	Reset tree.Value
	// Emptied is set when spec never had it, and writes {} for the setting around it.
	Emptied bool
}

// protecting adds to a kind's protecting fields the switches that they depend on.
func protecting(kind *parts.Kind) []tree.Path {
	paths := slices.Clone(kind.Protects)
	for _, field := range kind.Fields {
		if parent, _ := field.Path.Split(); field.EnabledBy != "" && slices.ContainsFunc(kind.Protects, field.Path.Within) {
			paths = append(paths, parent.Child(field.EnabledBy))
		}
	}
	return paths
}

// protects reports whether removing a path would weaken a protection. A list that grants access is none when omitted.
func (p *Planner) protects(path tree.Path) bool {
	return slices.ContainsFunc(p.protecting, func(field tree.Path) bool { return path.Within(field) || field.Within(path) }) &&
		!slices.ContainsFunc(p.kind.Updates, func(update parts.Update) bool {
			return grantsAccess(update) && path.Within(update.Paths()[0])
		})
}

// keepRemoved finds the removed fields that are not to be reset, and puts AWS's values in their place,
// so that a write of the rest sends those back.
func (d *draft) keepRemoved() {
	filled := d.plan.Applied.Filled.Fields
	candidates := slices.AppendSeq(slices.Clone(d.Applied.Fields), maps.Keys(filled))
	slices.Sort(candidates)
	for _, path := range slices.Compact(candidates) {
		_, isFilled := filled[path]
		writeOnly := d.writeOnly(path)
		switch {
		case d.written.Get(path).Exists(), d.ignored(path), slices.Contains(d.Held, path.Top()):
			continue
		case !writeOnly && d.atDefault(path):
			delete(filled, path)
			continue
		case isFilled:
			d.plan.LeftAsAdopted = append(d.plan.LeftAsAdopted, path.Top())
		case d.protects(path) && !d.immutable(path) && !d.goesWithSwitch(path):
			d.plan.Kept = append(d.plan.Kept, Kept{Path: path, Reset: d.resetValue(path)})
		default:
			continue
		}
		d.kept = append(d.kept, path)
		d.plan.Applied.Fields = append(d.plan.Applied.Fields, path)
		if !writeOnly {
			d.Desired = d.Desired.With(path, d.Observed.Get(path))
		} else if sent, known := d.Applied.Values[path]; known {
			d.plan.Applied.Values[path] = sent
		}
	}
}

// noteEmptied names what AWS has of a protecting setting that spec writes as {}, which weakens nothing.
func (d *draft) noteEmptied() {
	for _, field := range d.kind.Protects {
		value, policy := d.written.Get(field), d.policies[field]
		if field == "spec" || !value.Equal(tree.Object()) || policy.Map || policy.Switch || d.asksForNone(field, value) {
			continue
		}
		for _, path := range d.policies.Leaves(field, d.Observed.Get(field)) {
			if path != field && !d.leftAlone(path) && !d.atDefault(path) && !d.immutable(path) {
				d.plan.Kept = append(d.plan.Kept, Kept{Path: path, Reset: d.resetValue(path), Emptied: true})
			}
		}
	}
}

// resetValue returns the field's default, or else the empty value of its type. It is absent if neither is known.
func (d *draft) resetValue(path tree.Path) tree.Value {
	switch observed := d.Observed.Get(path); {
	case d.policies.Default(path).Exists(), !observed.Exists():
		return d.policies.Default(path)
	case observed.IsList():
		return tree.List()
	case observed.IsObject():
		return tree.Value{} // Server-side apply turns {} into null.
	case observed.Text() == "true":
		return tree.MustParse("false")
	case observed.IsString():
		return tree.String("")
	}
	return tree.MustParse("0")
}

// followFilled carries over what an adoption filled, less what the user has edited and so made their own.
func (d *draft) followFilled() {
	before := d.Applied.Filled
	if before.All {
		keys := slices.DeleteFunc(slices.AppendSeq(slices.Clone(d.Applied.TagKeys), maps.Keys(d.Tags)), tags.IsControllers)
		before = before.With(slices.Concat(d.Applied.Fields, d.SetPaths(d.Desired)), keys)
	}
	after := record.Filled{Fields: maps.Clone(before.Fields), Tags: maps.Clone(before.Tags)}
	for path := range after.Fields {
		if value := d.Desired.Get(path); value.Exists() && !slices.Contains(d.Held, path.Top()) {
			keepIfUnedited(after.Fields, path, value)
		}
	}
	for key := range after.Tags {
		if value, wanted := d.Tags[key]; wanted {
			keepIfUnedited(after.Tags, key, tree.String(value))
		} else if _, present := d.ObservedTags[key]; present {
			d.plan.LeftAsAdopted = append(d.plan.LeftAsAdopted, tree.Path(fmt.Sprintf("spec.tags[%q]", key)))
		} else {
			delete(after.Tags, key)
		}
	}
	d.plan.Applied.Filled = after
}

func keepIfUnedited[K comparable](digests map[K]string, key K, value tree.Value) {
	if digest := value.Digest()[:markLength]; digests[key] == "" || digests[key] == digest {
		digests[key] = digest
	} else {
		delete(digests, key)
	}
}

// SetPaths lists the values that a spec sets, as Applied.Fields does.
func (p *Planner) SetPaths(desired tree.Value) []tree.Path {
	var paths []tree.Path
	for _, field := range p.topFields {
		paths = append(paths, p.policies.Leaves(field.Path, desired.Get(field.Path))...)
	}
	return paths
}

// OmitsAccess reports whether a part is a list that grants access, and that enforcing spec would empty
// though spec does not mention it.
func OmitsAccess(part parts.Update, in Input) bool {
	if !grantsAccess(part) {
		return false
	}
	field := part.Paths()[0]
	return !in.Desired.Get(field).Exists() && !slices.Contains(in.Held, field) && !in.Applied.Filled.Touches(field) &&
		!slices.ContainsFunc(in.IgnoreDrift, field.Within)
}

// NameItems describes the items of a collection that AWS has and spec does not.
func (p *Planner) NameItems(collection *parts.Collection, in Input) []string {
	var names []string
	for _, item := range p.Unlisted(collection, in.Desired, in.Observed) {
		if p.policies[collection.Field].Map {
			names = append(names, item.Keys()...)
		} else {
			names = append(names, p.Show(collection.Field+"[]", item).Text())
		}
	}
	return names
}

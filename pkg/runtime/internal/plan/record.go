package plan

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Record is what the controller has set on a resource. It tells a field that was removed from
// one that was never set.
type Record struct {
	Fields  []tree.Path
	TagKeys []string
	// Applied holds digests of sent values whose edits a read would not reveal: write-only
	// fields, and lists, where AWS may add to an item what the user took out of it.
	Applied map[string]string
}

// unsent stands in Applied for a value that has yet to reach a new resource.
const unsent = "unsent"

// unsure stands in Applied while a write may or may not have replaced the value. Were the old
// digest kept, going back to the old value would look like no edit.
const unsure = "unsure"

// Doubts reports whether the record is unsure of a value that stored is not.
func (r Record) Doubts(stored map[string]string) bool {
	for key, digest := range r.Applied {
		if digest == unsure && stored[key] != unsure {
			return true
		}
	}
	return false
}

// After returns the record once AWS has accepted an action.
func (r Record) After(action Action) Record {
	applied := map[string]string{}
	maps.Copy(applied, r.Applied)
	maps.Copy(applied, action.applied)
	fields := slices.DeleteFunc(slices.Clone(r.Fields), func(path tree.Path) bool { return slices.Contains(action.forgets, path) })
	return Record{Fields: fields, TagKeys: r.TagKeys, Applied: applied}
}

// WithoutUnsent forgets the fields and tags that are new since earlier and never reached AWS.
// Otherwise taking back a refused edit would reset a value that someone else had set.
func (r Record) WithoutUnsent(earlier Record, unsent, sent []Action) Record {
	covers := func(actions []Action, path tree.Path) bool {
		return slices.ContainsFunc(actions, func(action Action) bool { return slices.ContainsFunc(action.Paths, path.Within) })
	}
	r.Fields = slices.DeleteFunc(slices.Clone(r.Fields), func(path tree.Path) bool {
		return !slices.Contains(earlier.Fields, path) && covers(unsent, path) && !covers(sent, path)
	})
	r.TagKeys = slices.DeleteFunc(slices.Clone(r.TagKeys), func(key string) bool {
		return !slices.Contains(earlier.TagKeys, key) && slices.ContainsFunc(unsent, func(action Action) bool {
			_, adds := action.Tags[key]
			return adds
		})
	})
	return r
}

// Touches reports whether the record holds a field at or below path.
func (r Record) Touches(path tree.Path) bool {
	return slices.ContainsFunc(r.Fields, func(field tree.Path) bool { return field.Within(path) })
}

// ForCreate returns the record of a resource that is about to be created.
func (p *Planner) ForCreate(in Input) Record {
	record := Record{TagKeys: slices.Sorted(maps.Keys(in.Tags)), Applied: map[string]string{}}
	for _, field := range p.topFields {
		value := in.Desired.Get(field.Path)
		leaves := p.policies.Leaves(field.Path, value)
		record.Fields = append(record.Fields, leaves...)
		if !field.AtCreate || !value.Exists() {
			continue
		}
		if field.WriteOnly {
			record.Applied[string(field.Path)] = value.Digest()
		}
		for _, path := range leaves {
			if leaf := in.Desired.Get(path); holdsObjects(leaf) {
				record.Applied[string(path)] = leaf.Digest()
			}
		}
	}
	for _, update := range p.kind.Updates {
		if collection, ok := update.(*parts.Collection); ok && p.policies[collection.Field].AtCreate {
			value := in.Desired.Get(collection.Field)
			c := newItems(collection, p.policies, value)
			maps.Copy(record.Applied, c.digests(c.split(value)))
		}
	}
	for _, path := range in.IgnoreDrift {
		if in.Desired.Get(path).Exists() {
			record.Applied[ignoredKey(path)] = unsent
		}
	}
	return record.without(in.Defaulted).sorted()
}

// Either returns the record of a resource that one of two creates has made.
func (p *Planner) Either(a, b Record) Record {
	record := Record{Fields: slices.Concat(a.Fields, b.Fields), TagKeys: slices.Concat(a.TagKeys, b.TagKeys), Applied: map[string]string{}}
	maps.Copy(record.Applied, a.Applied)
	maps.Copy(record.Applied, b.Applied)
	for key := range record.Applied {
		switch {
		case a.Applied[key] == b.Applied[key]:
		case p.policies[tree.Path(key)].Immutable:
			// No write could settle the doubt.
			delete(record.Applied, key)
		default:
			record.Applied[key] = unsure
		}
	}
	return record.sorted()
}

func (r Record) without(paths []tree.Path) Record {
	r.Fields = slices.DeleteFunc(r.Fields, func(field tree.Path) bool { return slices.ContainsFunc(paths, field.Within) })
	return r
}

func (r Record) sorted() Record {
	slices.Sort(r.Fields)
	slices.Sort(r.TagKeys)
	r.Fields, r.TagKeys = slices.Compact(r.Fields), slices.Compact(r.TagKeys)
	return r
}

func ignoredKey(path tree.Path) string { return "ignored:" + string(path) }

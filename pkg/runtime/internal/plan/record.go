package plan

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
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

// After returns the record once AWS has accepted an action.
func (r Record) After(action Action) Record {
	applied := map[string]string{}
	maps.Copy(applied, r.Applied)
	maps.Copy(applied, action.applied)
	fields := slices.DeleteFunc(slices.Clone(r.Fields), func(path tree.Path) bool { return slices.Contains(action.forgets, path) })
	return Record{Fields: fields, TagKeys: r.TagKeys, Applied: applied}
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
		record.Fields = append(record.Fields, p.policies.Leaves(field.Path, value)...)
		if field.WriteOnly && field.AtCreate && value.Exists() {
			record.Applied[string(field.Path)] = value.Digest()
		}
	}
	for _, path := range in.IgnoreDrift {
		if in.Desired.Get(path).Exists() {
			record.Applied[ignoredKey(path)] = unsent
		}
	}
	return record.sorted()
}

func (r Record) sorted() Record {
	slices.Sort(r.Fields)
	slices.Sort(r.TagKeys)
	r.Fields, r.TagKeys = slices.Compact(r.Fields), slices.Compact(r.TagKeys)
	return r
}

func ignoredKey(path tree.Path) string { return "ignored:" + string(path) }

package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Change is one value that a write changes, fit to be shown: sensitive values are hidden.
type Change struct {
	// Field is a path. It ends in [] for one item of a list, and in ["key"] for a tag. It is empty for the whole resource.
	Field     string     `json:"field,omitempty"`
	From      tree.Value `json:"from,omitzero"`
	To        tree.Value `json:"to,omitzero"`
	Operation string     `json:"operation"`
}

// Change describes a write to one field.
func (p *Planner) Change(operation string, path tree.Path, from, to tree.Value) Change {
	return Change{Field: string(path), From: p.Show(path, from), To: p.Show(path, to), Operation: operation}
}

// Changes describes actions that were planned against in. The order in which AWS lists things has no effect on it.
func (p *Planner) Changes(in Input, actions []Action) []Change {
	var changes []Change
	for _, action := range actions {
		switch operation := action.Binding.Operation; {
		case len(action.Tags)+len(action.TagKeys) > 0:
			changes = append(changes, tagChanges(action, in.ObservedTags)...)
		case action.PerItem:
			changes = append(changes, p.itemChanges(action, in.Observed)...)
		default:
			for _, path := range slices.Compact(slices.Sorted(slices.Values(action.Paths))) {
				changes = append(changes, p.Change(operation, path, in.Observed.Get(path), action.Send.Get(path)))
			}
		}
	}
	for rest := changes; len(rest) > 0; {
		alike := slices.IndexFunc(rest, func(c Change) bool { return c.Field != rest[0].Field || c.Operation != rest[0].Operation })
		if alike < 0 {
			alike = len(rest)
		}
		slices.SortStableFunc(rest[:alike], func(a, b Change) int { return byJSON(a.From, b.From) })
		rest = rest[alike:]
	}
	return changes
}

func tagChanges(action Action, observed map[string]string) []Change {
	tag := func(tags map[string]string, key string) tree.Value {
		if value, present := tags[key]; present {
			return tree.String(parts.MaskPasswords(value))
		}
		return tree.Value{}
	}
	var changes []Change
	for _, key := range slices.Concat(action.TagKeys, slices.Sorted(maps.Keys(action.Tags))) {
		changes = append(changes, Change{
			Field: fmt.Sprintf("%s[%q]", action.Paths[0], key), From: tag(observed, key), To: tag(action.Tags, key), Operation: action.Binding.Operation,
		})
	}
	return changes
}

func (p *Planner) itemChanges(action Action, observed tree.Value) []Change {
	var changes []Change
	for _, update := range p.kind.Updates {
		collection, ok := update.(*parts.Collection)
		if !ok || collection.Name != action.Part {
			continue
		}
		sent := action.Send.Get(collection.Field)
		c := newItems(collection, p.policies, sent)
		present := c.split(observed.Get(c.Field))
		for _, item := range c.split(sent) {
			from, to := tree.Value{}, item
			if action.Removes {
				from, to = to, from
			} else if index := slices.IndexFunc(present, func(have tree.Value) bool { return c.sameItem(item, have) }); index >= 0 && c.Change != nil {
				from = present[index]
			}
			changes = append(changes, p.Change(action.Binding.Operation, c.path(), from, to))
		}
	}
	return changes
}

func byJSON(a, b tree.Value) int { return cmp.Compare(a.JSON(), b.JSON()) }

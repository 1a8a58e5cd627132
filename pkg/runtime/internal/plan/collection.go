package plan

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// items views a list, a map or a single value as a list. A map's entry is a map of one key.
type items struct {
	*parts.Collection
	policies diff.Policies
	isList   bool
}

func newItems(collection *parts.Collection, policies diff.Policies, values ...tree.Value) items {
	return items{collection, policies, slices.ContainsFunc(values, tree.Value.IsList)}
}

func (c items) isMap() bool { return c.policies[c.Field].Map }

func (c items) path() tree.Path {
	if c.isList {
		return c.Field + "[]"
	}
	return c.Field
}

func (c items) split(value tree.Value) []tree.Value {
	switch {
	case c.isList:
		return c.policies.Distinct(c.Field, value.Items())
	case c.isMap():
		var entries []tree.Value
		for _, key := range value.Keys() {
			entries = append(entries, tree.Object().WithField(key, value.Field(key)))
		}
		return entries
	case value.IsZero():
		return nil
	}
	return []tree.Value{value}
}

// key returns what identifies an item; absent if the whole item does.
func (c items) key(item tree.Value) tree.Value {
	if c.isMap() {
		return tree.String(item.Keys()[0])
	}
	var key tree.Value
	for _, path := range c.Key {
		key = key.WithField(string(path), tree.List(item.Select(path)...))
	}
	return key
}

func (c items) sameItem(want, have tree.Value) bool {
	switch {
	case c.isMap():
		wanted, present := want.Keys()[0], have.Keys()[0]
		return wanted == present || c.IgnoreKeyCase && strings.EqualFold(wanted, present)
	case len(c.Key) == 0:
		// A single value that can be changed in place is always the same item.
		return !c.isList && c.Change != nil || c.policies.Satisfied(c.path(), want, have)
	}
	return !slices.ContainsFunc(c.Key, func(path tree.Path) bool { return !c.sameKey(path, want, have) })
}

func (c items) sameKey(path tree.Path, want, have tree.Value) bool {
	full, wanted, present := c.path().Child(string(path)), want.Select(path), have.Select(path)
	if len(wanted)+len(present) == 1 {
		// Either side may leave out a default or a zero.
		return c.policies.Satisfied(full, append(wanted, present...)[0], tree.Value{})
	}
	return slices.EqualFunc(wanted, present, func(a, b tree.Value) bool { return c.policies.Satisfied(full, a, b) })
}

// speltAs returns AWS's item under the key that spec has for it.
func (c items) speltAs(want, have tree.Value) tree.Value {
	if !c.isMap() {
		return have
	}
	return tree.Object().WithField(want.Keys()[0], have.Field(have.Keys()[0]))
}

func (c items) kept(item tree.Value) bool {
	return slices.ContainsFunc(c.Keep, func(match parts.Match) bool { return item.Get(match.Field).Text() == match.Value })
}

// actions returns the writes of some items, in batches. adjust, unless it is nil, sees each item's own write.
func (c items) actions(binding *parts.Binding, list []tree.Value, adjust func(*Action)) []Action {
	var pieces, actions []Action
	for _, item := range list {
		piece := Action{
			Part: c.Name, Binding: binding, Removes: binding == c.Remove, PerItem: true, Paths: []tree.Path{c.Field},
			During: c.During, Separable: c.Separable, digests: c.digests([]tree.Value{item}),
		}
		if c.isList {
			item = tree.List(item)
		}
		if piece.Send = tree.Object().With(c.Field, item); adjust != nil {
			adjust(&piece)
		}
		pieces = append(pieces, piece)
	}
	for batch := range slices.Chunk(pieces, max(c.Batch, 1)) {
		actions = append(actions, Join(batch))
	}
	return actions
}

func (c items) digests(list []tree.Value) map[tree.Path]string {
	digests := map[tree.Path]string{}
	for _, item := range list {
		if key := c.digestKey(item); key != "" {
			digests[key] = item.Digest()
		}
	}
	return digests
}

// digestKey names an item in Applied.Values; empty if it has no key to be known by once edited.
func (c items) digestKey(item tree.Value) tree.Path {
	// Only an entry that is an object can lose a member and still be satisfied.
	if len(c.Key) == 0 && (!c.isMap() || !item.Field(item.Keys()[0]).IsObject()) {
		return ""
	}
	return c.Field + tree.Path("["+c.key(item).Digest()+"]")
}

func (d *draft) planCollection(collection *parts.Collection) {
	field := collection.Field
	desired, observed := d.Desired.Get(field), d.Observed.Get(field)
	removed := d.removed(field)
	if !desired.Exists() && !collection.GrantsAccess && len(removed) == 0 {
		return
	}
	c := newItems(collection, d.policies, desired, observed)
	wanted, undecided := d.setAside(c, c.split(desired))
	present := c.split(observed)
	partners := diff.Pair(wanted, present, c.sameItem)
	// Digests are of the user's own items, so that a change to an ignored value is not taken for an edit.
	own := map[tree.Path]tree.Value{}
	for _, item := range c.split(d.ownItems.Get(field)) {
		own[c.digestKey(item)] = item
	}
	recordOwn := func(piece *Action) {
		for key := range piece.digests {
			piece.digests[key] = own[key].Digest()
		}
	}

	var add, change, replace, remove []tree.Value
	for index, want := range wanted {
		if partners[index] < 0 {
			add = append(add, want)
			continue
		}
		have := c.speltAs(want, present[partners[index]])
		key := c.digestKey(want)
		trimmed := key != "" && d.edited(key, own[key]) && !d.policies.Same(c.path(), want, have)
		switch {
		case d.policies.Satisfied(c.path(), want, have) && !trimmed:
			if key != "" {
				d.plan.Applied.Values[key] = own[key].Digest()
			}
		case c.Change != nil:
			change = append(change, want)
		default:
			replace, add = append(replace, present[partners[index]]), append(add, want)
		}
	}
	for index, have := range present {
		awaited := slices.ContainsFunc(undecided, func(want tree.Value) bool { return c.couldBe(want, have) })
		if !slices.Contains(partners, index) && d.mayRemove(c, have, removed) && !awaited {
			remove = append(remove, have)
		}
	}
	if len(remove) > 0 {
		d.plan.Applied.Fields = append(d.plan.Applied.Fields, removed...)
	}
	if c.RemoveFirst {
		replace, remove = append(replace, remove...), nil
	}
	d.plan.Actions = slices.Concat(d.plan.Actions,
		c.actions(c.Remove, replace, nil),
		c.actions(c.Add, add, func(piece *Action) { recordOwn(piece); piece.Adds = true }),
		c.actions(c.Change, change, recordOwn),
		c.actions(c.Remove, remove, func(piece *Action) {
			if !d.protects(field) { // What protects must not go before its successor is there.
				piece.undo = c.Add
			}
		}))
}

// Drain returns the removals that must come before a delete. leaving holds the values that
// references take from objects which are being deleted too.
func (p *Planner) Drain(collection *parts.Collection, observed tree.Value, leaving []string) []Action {
	value := observed.Get(collection.Field)
	c := newItems(collection, p.policies, value)
	return c.actions(c.Remove, slices.DeleteFunc(c.split(value), func(item tree.Value) bool {
		inCycle := slices.ContainsFunc(item.Strings(), func(text string) bool { return slices.Contains(leaving, text) })
		return c.kept(item) || c.Drain == parts.DrainCycles && !inCycle
	}), nil)
}

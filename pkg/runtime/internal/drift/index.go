package drift

import (
	"maps"
	"slices"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Scope is the account and region in which a resource's events arise.
type Scope struct{ Account, Region string }

// Group is the objects of a kind in a scope: all of them, or those under one parent.
type Group struct {
	Scope
	Kind, Parent string
}

// Index says which objects an event is about. It is not safe for concurrent use.
type Index struct {
	service string
	global  bool
	trail   parts.Trail
	// named says of each kind whether users name its resources.
	named   map[string]bool
	entries map[refs.Key]entry
	byName  map[scopedName]keySet
	groups  map[Group]keySet
	// scopes counts the objects in each.
	scopes map[Scope]int
}

type keySet map[refs.Key]bool

type scopedName struct {
	Scope
	name string
}

type entry struct {
	scope Scope
	// aliases lists the ways to name the resource. An event must hold every value of one.
	aliases [][]string
	parents []string
	// since is when the index learnt all this.
	since time.Time
}

func (e entry) equals(other entry) bool {
	return e.scope == other.scope && slices.Equal(e.parents, other.parents) &&
		slices.EqualFunc(e.aliases, other.aliases, slices.Equal)
}

// NewIndex returns an empty index of one service's objects.
func NewIndex(service parts.Service) *Index {
	x := &Index{
		service: service.Name, global: service.Global, named: map[string]bool{}, entries: map[refs.Key]entry{},
		byName: map[scopedName]keySet{}, groups: map[Group]keySet{}, scopes: map[Scope]int{},
	}
	for _, kind := range service.Kinds {
		x.named[kind.Name] = kind.Named()
	}
	if service.Trail != nil {
		x.trail = service.Trail()
	}
	return x
}

// Add notes an object's resource, in place of any earlier one. It reports false if no event could name it.
func (x *Index) Add(key refs.Key, kind *parts.Kind, stored *record.Record, desired tree.Value) (Scope, bool) {
	where := stored.Location
	e := entry{scope: x.scopeOf(where.OwnerAccountID, where.Region), aliases: aliases(x.service, kind, stored)}
	if !stored.Pinned() || len(e.aliases) == 0 {
		x.Remove(key)
		return e.scope, false
	}
	e.parents = []string{""}
	for _, path := range x.trail.Kinds[kind.Name].OfParents {
		if parent := cloudtrail.LastSegment(desired.Get(path).Text()); !slices.Contains(e.parents, parent) {
			e.parents = append(e.parents, parent)
		}
	}
	if e.equals(x.entries[key]) {
		return e.scope, true
	}
	x.Remove(key)
	e.since = time.Now()
	x.entries[key] = e
	x.scopes[e.scope]++
	for _, alias := range e.aliases {
		include(x.byName, scopedName{e.scope, alias[0]}, key)
	}
	for _, parent := range e.parents {
		include(x.groups, Group{e.scope, key.Kind, parent}, key)
	}
	return e.scope, true
}

// Remove forgets an object.
func (x *Index) Remove(key refs.Key) {
	e, known := x.entries[key]
	if !known {
		return
	}
	delete(x.entries, key)
	if x.scopes[e.scope]--; x.scopes[e.scope] == 0 {
		delete(x.scopes, e.scope)
	}
	for _, alias := range e.aliases {
		exclude(x.byName, scopedName{e.scope, alias[0]}, key)
	}
	for _, parent := range e.parents {
		exclude(x.groups, Group{e.scope, key.Kind, parent}, key)
	}
}

func include[K comparable](sets map[K]keySet, under K, key refs.Key) {
	if sets[under] == nil {
		sets[under] = keySet{}
	}
	sets[under][key] = true
}

func exclude[K comparable](sets map[K]keySet, under K, key refs.Key) {
	if delete(sets[under], key); len(sets[under]) == 0 {
		delete(sets, under)
	}
}

// Members returns the objects of a group.
func (x *Index) Members(group Group) []refs.Key { return slices.Collect(maps.Keys(x.groups[group])) }

func (x *Index) objectsIn(scope Scope) (keys []refs.Key) {
	for key, e := range x.entries {
		if e.scope == scope {
			keys = append(keys, key)
		}
	}
	return keys
}

// isProvable is false where no one probe can show that the service's events arrive.
func (x *Index) isProvable(scope Scope) bool { return !x.global || scope.Region != inChina }

// scopeOf puts a global service's resources and events in the region where CloudTrail records those.
func (x *Index) scopeOf(account, region string) Scope {
	if x.global {
		region = homeRegion(region)
	}
	return Scope{account, region}
}

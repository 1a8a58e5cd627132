package refs

import (
	"cmp"
	"maps"
	"slices"
	"sync"
)

// Graph knows which of this controller's objects refer to which targets.
type Graph struct {
	mutex   sync.Mutex
	targets map[Key][]Key
	users   map[Key]map[Key]bool
}

// NewGraph returns an empty graph.
func NewGraph() *Graph {
	return &Graph{targets: map[Key][]Key{}, users: map[Key]map[Key]bool{}}
}

// Add records that user refers to target. Doing so before the target is read loses no change.
func (g *Graph) Add(user, target Key) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.users[target] == nil {
		g.users[target] = map[Key]bool{}
	}
	if !g.users[target][user] {
		g.users[target][user] = true
		g.targets[user] = append(g.targets[user], target)
	}
}

// Retain drops a user's references to all but the given targets, and returns those dropped.
func (g *Graph) Retain(user Key, targets []Key) (dropped []Key) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.targets[user] = slices.DeleteFunc(g.targets[user], func(target Key) bool {
		if slices.Contains(targets, target) {
			return false
		}
		dropped = append(dropped, target)
		if delete(g.users[target], user); len(g.users[target]) == 0 {
			delete(g.users, target)
		}
		return true
	})
	if len(g.targets[user]) == 0 {
		delete(g.targets, user)
	}
	return dropped
}

// Users returns the objects that refer to a target, in a stable order.
func (g *Graph) Users(target Key) []Key {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(g.users[target]), func(a, b Key) int { return cmp.Compare(a.String(), b.String()) })
}

package diagnosis

import "slices"

// Branch is an entry with those that depend on it.
type Branch struct {
	*Entry
	// Repeat is set if the entry has its own branch elsewhere.
	Repeat   bool
	Branches []Branch
}

// Troubles returns a tree for each root cause, of the objects that wait for it.
func (r *Report) Troubles() []Branch {
	return grow(r.RootCauses, func(e *Entry) []*Entry { return e.waiters }, map[*Entry]bool{})
}

// Rest returns the Ready objects, each under one that it refers to. Of several, that is the last to be placed, so that
// an instance comes under its subnet and not under the VPC.
func (r *Report) Rest() []Branch {
	ready := map[Name]*Entry{}
	for _, e := range r.Objects {
		if e.State == Ready {
			ready[e.Name] = e
		}
	}
	var roots []*Entry
	below, depth := map[*Entry][]*Entry{}, map[*Entry]int{}
	var place func(e *Entry) int
	place = func(e *Entry) int {
		if known, visited := depth[e]; visited {
			return known
		}
		depth[e] = 0 // Until it is placed, it takes no children, which breaks a cycle.
		var parent *Entry
		for _, name := range e.RefersTo {
			if target := ready[name]; target != nil && place(target) > depth[parent] {
				parent = target
			}
		}
		if depth[e] = depth[parent] + 1; parent == nil {
			roots = append(roots, e)
		} else {
			below[parent] = append(below[parent], e)
		}
		return depth[e]
	}
	for _, e := range r.Objects {
		if e.State == Ready {
			place(e)
		}
	}
	sortByName(roots)
	return grow(roots, func(e *Entry) []*Entry {
		children := slices.Clone(below[e])
		sortByName(children)
		return children
	}, map[*Entry]bool{})
}

// grow gives each entry one branch of its own, so that the trees are no larger than the graph.
func grow(roots []*Entry, children func(*Entry) []*Entry, placed map[*Entry]bool) []Branch {
	branches := make([]Branch, len(roots))
	for i, e := range roots {
		branches[i], placed[e] = Branch{Entry: e, Repeat: placed[e]}, true
	}
	for i, branch := range branches {
		if !branch.Repeat {
			branches[i].Branches = grow(children(branch.Entry), children, placed)
		}
	}
	return branches
}

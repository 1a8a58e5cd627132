package diagnosis

import (
	"cmp"
	"slices"
	"strings"
)

// rootCauses returns the entries that need attention for their own sake, and one of each cycle that has no such entry.
func (g *graph) rootCauses(shown []*Entry) []*Entry {
	causes, explained := []*Entry{}, map[*Entry]bool{}
	add := func(cause *Entry) {
		reached := map[*Entry]bool{cause: true}
		for next := []*Entry{cause}; len(next) > 0; next = next[1:] {
			explained[next[0]] = true
			for _, waiter := range next[0].waiters {
				if !reached[waiter] {
					reached[waiter], next = true, append(next, waiter)
				}
			}
		}
		cause.HoldsUp, causes = len(reached)-1, append(causes, cause)
	}
	for _, e := range shown {
		sortByName(e.waiters)
		if e.State != Ready && e.State != Waiting {
			add(e)
		}
	}
	for _, e := range shown {
		if e.State == Waiting && !explained[e] {
			add(g.cycleAbove(e))
		}
	}
	slices.SortStableFunc(causes, func(a, b *Entry) int {
		return cmp.Or(slices.Index(byUrgency, a.State)-slices.Index(byUrgency, b.State), b.HoldsUp-a.HoldsUp)
	})
	return causes
}

// cycleAbove follows waits that lead to no cause, and so come round. It makes the first to recur the cause.
func (g *graph) cycleAbove(e *Entry) *Entry {
	var path []string
	for at := map[*Entry]int{}; ; e = g.entries[e.WaitsFor[0]] {
		if start, met := at[e]; met {
			e.set(Failing, reasonCycle,
				"these objects wait for each other: "+some(path[start:])+"\n"+strings.TrimSpace(e.Message))
			return e
		}
		at[e], path = len(path), append(path, e.String())
	}
}

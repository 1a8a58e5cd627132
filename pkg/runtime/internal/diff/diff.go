// Package diff compares what spec asks for with what AWS has, under a kind's field policies.
package diff

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Policies holds a kind's field policies by path.
type Policies map[tree.Path]parts.Field

// NewPolicies indexes field policies.
func NewPolicies(fields []parts.Field) Policies {
	policies := make(Policies, len(fields))
	for _, field := range fields {
		policies[field.Path] = field
	}
	return policies
}

// Default returns AWS's value for a field that is not set; absent if that is not known.
func (p Policies) Default(path tree.Path) tree.Value {
	if text := p[path].Default; text != "" {
		return tree.MustParse(text)
	}
	return tree.Value{}
}

// Leaves returns the paths of the values that are set under path. Lists, maps, atomic objects
// and empty objects count as one value each.
func (p Policies) Leaves(path tree.Path, value tree.Value) []tree.Path {
	if !value.Exists() {
		return nil
	}
	if p[path].Map || p[path].Atomic || len(value.Keys()) == 0 {
		return []tree.Path{path}
	}
	var leaves []tree.Path
	for _, key := range value.Keys() {
		leaves = append(leaves, p.Leaves(path.Child(key), value.Field(key))...)
	}
	return leaves
}

// Satisfied reports whether observed has all that desired asks for. Fields of an object that
// desired leaves out are AWS's to choose, and its write-only ones are not compared.
func (p Policies) Satisfied(path tree.Path, desired, observed tree.Value) bool {
	if !desired.Exists() {
		return true
	}
	if p[path].Switch && !observed.Exists() {
		return false
	}
	if !observed.Exists() {
		if observed = p.Default(path); !observed.Exists() && !desired.IsObject() {
			return desired.IsZero()
		}
	}
	switch {
	case desired.IsList():
		return p.listSatisfied(path, desired.Items(), observed.Items())
	case desired.IsObject() && p[path].Map:
		return slices.Equal(desired.Keys(), observed.Keys()) && !slices.ContainsFunc(desired.Keys(), func(key string) bool {
			return !p.Satisfied(path+"{}", desired.Field(key), observed.Field(key))
		})
	case desired.IsObject():
		added := slices.ContainsFunc(observed.Keys(), func(key string) bool {
			field := p[path.Child(key)]
			return field.OmittedIsNone && !field.WriteOnly && !desired.Field(key).Exists() && !observed.Field(key).IsZero()
		})
		return !added && !slices.ContainsFunc(desired.Keys(), func(key string) bool {
			return !p[path.Child(key)].WriteOnly && !p.Satisfied(path.Child(key), desired.Field(key), observed.Field(key))
		})
	case p[path].Compare == parts.CompareAtLeast:
		return atLeast(desired, observed)
	case desired.IsString():
		return p.sameText(path, desired.Text(), observed.Text())
	}
	return desired.Equal(observed)
}

// Same reports whether each side has all that the other has.
func (p Policies) Same(path tree.Path, a, b tree.Value) bool {
	return p.Satisfied(path, a, b) && p.Satisfied(path, b, a)
}

func (p Policies) listSatisfied(path tree.Path, desired, observed []tree.Value) bool {
	fits := func(want, have tree.Value) bool { return p.Satisfied(path+"[]", want, have) }
	if p[path].Ordered {
		return slices.EqualFunc(desired, observed, fits)
	}
	if len(desired)+len(observed) > 2 && slices.ContainsFunc(desired, tree.Value.IsObject) {
		// Items that differ only in what is write-only look like repeats in a read.
		writeOnly := p.WriteOnlyBelow(path)
		desired = Without(path, tree.List(desired...), writeOnly).Items()
		observed = Without(path, tree.List(observed...), writeOnly).Items()
	}
	desired, observed = p.Distinct(path, desired), p.Distinct(path, observed)
	if len(desired) == len(observed) && p.canSort(path, slices.Concat(desired, observed)) {
		return slices.Equal(p.sorted(path, desired), p.sorted(path, observed))
	}
	return len(desired) == len(observed) && !slices.Contains(Pair(desired, observed, fits), -1)
}

// canSort reports whether a list is of address blocks. There may be thousands, which would take minutes to pair.
func (p Policies) canSort(list tree.Path, items []tree.Value) bool {
	return p[list].Compare == parts.CompareCIDR &&
		!slices.ContainsFunc(items, func(item tree.Value) bool { return !item.IsString() })
}

func (p Policies) sorted(list tree.Path, items []tree.Value) (texts []string) {
	for _, item := range items {
		texts = append(texts, p[list].Compare.Canonical(item.Text()))
	}
	slices.Sort(texts)
	return texts
}

// Distinct drops the repeated items of a list, however they are spelt, as AWS does.
func (p Policies) Distinct(list tree.Path, items []tree.Value) []tree.Value {
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item tree.Value) bool {
		text := item.JSON()
		if item.IsString() {
			text = tree.String(p[list].Compare.Canonical(item.Text())).JSON()
		}
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// Pair gives as many desired items as possible an observed item of their own that fits, and
// returns its index for each, or -1. First come, first served would let a vague item take the
// only match of a precise one.
func Pair(desired, observed []tree.Value, fits func(want, have tree.Value) bool) []int {
	partner := slices.Repeat([]int{-1}, len(desired))
	holder := slices.Repeat([]int{-1}, len(observed))
	var place func(want int, tried []bool) bool
	place = func(want int, tried []bool) bool {
		for offset := range observed {
			// Starting at the same index makes lists that are in order cheap.
			have := (want + offset) % len(observed)
			if tried[have] || !fits(desired[want], observed[have]) {
				continue
			}
			tried[have] = true
			if holder[have] < 0 || place(holder[have], tried) {
				holder[have], partner[want] = want, have
				return true
			}
		}
		return false
	}
	for want := range desired {
		place(want, make([]bool, len(observed)))
	}
	return partner
}
